# Run it with `sdk/java/tasks.sh generate`, which fetches the two plugins.
version: v2
clean: true
managed:
  enabled: true
  override:
    - file_option: java_package_prefix
      value: dev
inputs:
  - directory: proto
    paths:
      - proto/sideflow
plugins:
  - protoc_builtin: java
    protoc_path: .tools/java/protoc.exe
    out: gen/java/src/main/java
    opt: lite
  - local: .tools/java/protoc-gen-grpc-java.exe
    out: gen/java/src/main/java
    opt: lite
