#!/usr/bin/env bash
# What `npm run test:hosts` needs of the TypeScript kit. The root's own scripts generate, lint and test it.
set -euo pipefail

readonly caller="$PWD"
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
export PATH="$PWD/node_modules/.bin:$PATH"

build() {
  npm run --silent build
  tsc --project test/hosts/ts
}

# Packs the kit, and installs it with a copy of the example in a folder that has no tie to the checkout.
package() {
  local target types="$PWD/node_modules/@types"
  target="$(cd "$caller" && mkdir -p "$1" && cd "$1" && pwd)"
  npm pack --silent --workspace sdk/ts --pack-destination "$target"
  cp examples/order-payout/ts/*.ts "$target"
  cd "$target"
  echo '{ "private": true, "type": "module" }' >package.json
  npm install --silent --prefer-offline --no-audit --no-fund ./*.tgz
  tsc --strict --skipLibCheck --module nodenext --typeRoots "$types" --types node ./*.ts
  printf '#!/usr/bin/env bash\nexec node %q "$@"\n' "$target/host.js" >run-host
  printf '#!/usr/bin/env bash\nexec node %q "$@"\n' "$target/consumer.js" >run-events
  chmod +x run-host run-events
}

case "${1:-} $#" in
  "build 1" | "package 2") "$@" ;;
  *) echo "Usage: $0 build | package DIR" >&2; exit 2 ;;
esac
