# Run by `sdk/python/tasks.sh generate`, which puts the pinned plugins on the PATH.
version: v2
inputs:
  - directory: proto
    paths:
      - proto/sideflow
plugins:
  - protoc_builtin: python
    protoc_path: [python, -m, grpc_tools.protoc]
    out: gen/python/src
  - protoc_builtin: pyi
    protoc_path: [python, -m, grpc_tools.protoc]
    out: gen/python/src
  - local: protoc-gen-mypy_grpc
    out: gen/python/src
    opt: quiet
