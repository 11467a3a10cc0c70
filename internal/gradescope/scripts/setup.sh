#!/usr/bin/env bash
# Gradescope runs this once, as root and with the network, when it builds the autograder's image.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
if [ -d "$here/source" ]; then root=$here; else root=$(dirname "$here"); fi
. "$root/source/settings.sh"

# The race detector needs the C compiler, and a student may upload a git bundle.
if ! { command -v gcc && command -v git && command -v curl; } >/dev/null; then
	apt-get update -qq
	DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
		gcc libc6-dev git curl ca-certificates
fi

case $(go env GOVERSION 2>/dev/null || true) in
go1.2[6-9]* | go1.[3-9][0-9]*) [ -e "$root/go" ] || ln -s "$(go env GOROOT)" "$root/go" ;;
*) curl -fsSL "https://go.dev/dl/$go_version.linux-amd64.tar.gz" | tar -xzf - -C "$root" ;;
esac
hash -r

chmod +x "$root/source/kata"
cd "$root"
source/kata doctor --warm "$kata"
