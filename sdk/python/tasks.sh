#!/usr/bin/env bash
# Builds and checks the Python kit. Needs Python 3.10 or later, and for `generate` and `check` also `npm ci`.
set -euo pipefail

readonly caller="$PWD"
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
readonly venv="$PWD/.tools/python"
readonly pins=sdk/python/requirements-dev.txt
readonly example=examples/order-payout/python

# Makes the virtual environment, with both packages linked into it, unless it is up to date.
build() {
  local wanted
  wanted="$venv $(cat "$pins" gen/python/pyproject.toml sdk/python/pyproject.toml | cksum)"
  if [[ ! -f "$venv/stamp" || "$(<"$venv/stamp")" != "$wanted" ]]; then
    python3 -m venv --clear "$venv"
    install "$venv" --requirement "$pins"
    install "$venv" --no-build-isolation --no-deps --editable gen/python --editable sdk/python
    echo "$wanted" >"$venv/stamp"
  fi
  export PATH="$venv/bin:$PATH"
}

install() {
  "$venv/bin/pip" --python "$1" install --quiet --disable-pip-version-check "${@:2}"
}

generate() {
  local package=gen/python/src/sideflow/v1
  rm -rf "$package"
  node_modules/.bin/buf generate --template buf.gen.python.yaml
  # This plugin exists only inside grpcio-tools' protoc, where buf cannot reach it.
  python -m grpc_tools.protoc --proto_path=proto --grpc_python_out=gen/python/src proto/sideflow/v1/*.proto
  # The gRPC plugins also write a module for each file that has no service.
  for stub in "$package"/*_pb2_grpc.py; do
    grep --quiet '^class ' "$stub" || rm "$stub" "${stub}i"
  done
  touch "$package/__init__.py" "$package/py.typed"
}

check() {
  local config=sdk/python/pyproject.toml
  local programs=("$example" test/hosts/python bench/kits/python)
  ruff format --config "$config" --no-cache --check sdk/python "${programs[@]}"
  ruff check --config "$config" --no-cache sdk/python "${programs[@]}"
  mypy --config-file "$config" --cache-dir .tools/mypy --package sideflow.sdk
  # Two of the folders have a host.py, which one run of mypy would take for the same module.
  for folder in "${programs[@]}"; do mypy --config-file "$config" --cache-dir .tools/mypy "$folder"; done
  # Some tests start the real sidecar.
  npm run --silent build
  pytest --quiet -p no:cacheprovider sdk/python
}

# Builds both wheels, and installs them with a copy of the example in a folder that has no tie to the checkout.
package() {
  local target
  target="$(cd "$caller" && mkdir -p "$1" && cd "$1" && pwd)"
  pip wheel --quiet --disable-pip-version-check --no-build-isolation --no-deps --wheel-dir "$target/wheels" \
    gen/python sdk/python
  python -m venv --without-pip "$target/venv"
  install "$target/venv" --constraint "$pins" "$target"/wheels/*.whl
  cp "$example"/*.py "$target"
  printf '#!/usr/bin/env bash\nexec %q %q "$@"\n' "$target/venv/bin/python" "$target/host.py" >"$target/run-host"
  printf '#!/usr/bin/env bash\nexec %q %q "$@"\n' "$target/venv/bin/python" "$target/consumer.py" >"$target/run-events"
  chmod +x "$target/run-host" "$target/run-events"
}

case "${1:-} $#" in
  "build 1") build ;;
  "generate 1" | "check 1" | "package 2") build; "$@" ;;
  *) echo "Usage: $0 generate | check | build | package DIR" >&2; exit 2 ;;
esac
