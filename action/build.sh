#!/usr/bin/env bash
# Builds the command from the source that came with the action, so that any ref will do and no release is needed.
#
#   build.sh name            prints name=NAME, which changes whenever the program would
#   build.sh into DIRECTORY  puts the program there, unless the cache has done so
set -euo pipefail
cd "$(dirname "$0")/.."

# The job's settings for Go are meant for the project. If its Go is too old for us, the go command fetches a newer one.
export GOFLAGS=-mod=readonly GOWORK=off GOTOOLCHAIN=auto CGO_ENABLED=0
unset GOOS GOARCH

case $1 in
name)
	sum=$({ go version; find go.mod go.sum analyzers cmd internal -type f -print0 | LC_ALL=C sort -z | xargs -0 cat; } | git hash-object --stdin)
	echo "name=conflictlint-$sum"
	;;
into)
	# Without -buildvcs=false the go command runs git, which may reject the owner of a repository around the source.
	[[ -x $2/conflictlint ]] || go build -buildvcs=false -trimpath -ldflags=-s -o "$2/" ./cmd/conflictlint
	"$2/conflictlint" version
	;;
esac
