# Run it with `sdk/go/tasks.sh generate`, which also deletes the old code: `clean` would take go.mod with it.
version: v2
managed:
  enabled: true
  override:
    - file_option: go_package_prefix
      value: sideflow/gen/go
inputs:
  - directory: proto
    paths:
      - proto/sideflow
plugins:
  - local: .tools/go/protoc-gen-go
    out: gen/go
    opt: paths=source_relative
  - local: .tools/go/protoc-gen-go-grpc
    out: gen/go
    opt: paths=source_relative
