version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
    - COMMENT_SERVICE
    - COMMENT_RPC
    - COMMENT_MESSAGE
    - COMMENT_ENUM
  ignore:
    # Its names are gRPC's, and older than these rules.
    - proto/grpc/health
breaking:
  use:
    - FILE
