#!/usr/bin/env bash
# Builds the binary for other machines, and packs it with its docs and licences into target/dist.
set -euo pipefail
cd "$(dirname "$0")/.."

# That of RHEL 8 and Debian 10.
oldest_glibc=2.28

target=$(rustc --print host-tuple)
binary=target/$target/release/ieum
if [[ $target == *-linux-gnu ]]; then
  # Zig links against the named version of the C library, whichever this machine has.
  PATH=$PWD/target/tools/zig/bin:$PATH cargo zigbuild --release --locked --package ieum --target "$target.$oldest_glibc"
  needed=$(objdump --dynamic-syms "$binary" | sed -n 's/.*GLIBC_\([0-9.]*\).*/\1/p' | sort --version-sort | tail -1)
  if ! printf '%s\n' "$needed" "$oldest_glibc" | sort --version-sort --check=quiet; then
    echo "The binary needs glibc $needed, and has to run on $oldest_glibc." >&2
    exit 1
  fi
else
  cargo build --release --locked --package ieum --target "$target"
fi

name=$("$binary" --version | tr ' ' -)-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
mkdir -p target/dist
rm -rf "target/dist/$name"
mkdir "target/dist/$name"
cp -R "$binary" ./*.md LICENSE-* docs deploy/{ieum.service,Caddyfile,nginx.conf} "target/dist/$name"
cd target/dist
tar -czf "$name.tar.gz" "$name"
rm -r "$name"
echo "target/dist/$name.tar.gz"
