#!/usr/bin/env bash
# Checks the judge's source, and builds it.
set -euo pipefail
cd "$(dirname "$0")"

# The ledger rules need a newer Go than the kit does. This lets Go fetch the one that go.mod names.
export GOTOOLCHAIN=auto

unformatted=$(gofmt -l .)
[ -z "$unformatted" ] || { printf 'Run gofmt -w on:\n%s\n' "$unformatted" >&2; exit 1; }
go mod tidy -diff
go build -o ../../../.tools/judge .
go vet .
