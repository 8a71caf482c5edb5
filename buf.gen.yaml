version: v2
clean: true
plugins:
  - local: protoc-gen-es
    out: gen/ts
    opt:
      - target=ts
      - import_extension=js
