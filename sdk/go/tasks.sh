#!/usr/bin/env bash
# Usage: tasks.sh generate | check | build | package DIR
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
kit=$root/sdk/go
example=$root/examples/order-payout/go
scenarios=$root/test/hosts/go
bench=$root/bench/kits/go
tools=$root/.tools/go

# The versions are pinned in tools/go.mod. A tool that is up to date is not built again.
install_tools() { GOBIN=$tools go -C "$kit/tools" install "$@"; }

generate() {
  install_tools google.golang.org/protobuf/cmd/protoc-gen-go google.golang.org/grpc/cmd/protoc-gen-go-grpc
  cd "$root"
  rm -rf gen/go/sideflow
  npx --no-install buf generate --template buf.gen.go.yaml
}

check() {
  install_tools honnef.co/go/tools/cmd/staticcheck
  local unformatted module
  unformatted=$(gofmt -l "$kit" "$example" "$scenarios" "$bench")
  [ -z "$unformatted" ] || { printf 'Run gofmt -w on:\n%s\n' "$unformatted" >&2; return 1; }
  go -C "$root/gen/go" mod tidy -diff
  for module in "$kit" "$example" "$scenarios" "$bench"; do
    cd "$module"
    go mod tidy -diff
    go vet ./...
    "$tools/staticcheck" -checks all ./...
  done
  go -C "$kit" test -race ./...
}

build() {
  go -C "$scenarios" build -o "$kit/build/" ./...
  go -C "$example" build -o "$kit/build/" ./...
  go -C "$bench" build -o "$kit/build/" ./...
}

# A Go package is its module's source, so installing is copying that and pointing `replace` at it.
package() {
  mkdir -p "${1:?Give the folder to install into}"
  cd "$1"
  mkdir sideflow-sdk
  cp -R "$kit"/*.go "$kit"/go.{mod,sum} "$kit/sideflowtest" "$root/LICENSE" sideflow-sdk
  find sideflow-sdk -name '*_test.go' -delete
  cp -R "$root/gen/go" sideflow-client
  cp -R "$example" example
  go -C sideflow-sdk mod edit -dropreplace sideflow/gen/go
  go -C example mod edit -replace sideflow/sdk/go=../sideflow-sdk -replace sideflow/gen/go=../sideflow-client
  go -C example build -o ../run-host ./host
  go -C example build -o ../run-events ./consumer
}

case ${1:-} in
  generate | check | build | package) "$@" ;;
  *) echo "Usage: $0 generate | check | build | package DIR" >&2; exit 2 ;;
esac
