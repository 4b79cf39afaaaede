#!/usr/bin/env bash
# Packs the release binary, with its docs and licences, into target/dist.
set -euo pipefail
cd "$(dirname "$0")/.."

name=$(target/release/ieum --version | tr ' ' -)-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
folder=target/dist/$name
rm -rf "$folder"
mkdir -p "$folder"
cp -R target/release/ieum README*.md LICENSE-* docs "$folder"
cp deploy/{ieum.service,Caddyfile,nginx.conf} "$folder"
tar -czf "$folder.tar.gz" -C target/dist "$name"
rm -r "$folder"
echo "$folder.tar.gz"
