# A tag such as v0.2.0 makes a draft release, and pushes the image. See docs/installation.md.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version of the binary and of the desktop app
        run: |
          for folder in . desktop; do
            grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" "$folder/Cargo.toml"
            cargo update --workspace --locked --manifest-path "$folder/Cargo.toml"
          done

  archive:
    needs: version
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: make dist
      - uses: actions/upload-artifact@v6
        with:
          name: archive-${{ matrix.runner }}
          path: target/dist/*.tar.gz
          if-no-files-found: error

  desktop:
    needs: version
    runs-on: ubuntu-24.04
    # The package runs on no system older than the one that built it.
    container: buildpack-deps:bookworm
    steps:
      - uses: actions/checkout@v5
      - run: make desktop
      - uses: actions/upload-artifact@v6
        with:
          name: desktop
          path: desktop/target/release/bundle/deb/*.deb
          if-no-files-found: error

  image:
    needs: version
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, arch: amd64 }
          - { runner: ubuntu-24.04-arm, arch: arm64 }
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - name: Build, try and push
        env:
          ARCH: ${{ matrix.arch }}
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME-$ARCH
          docker build --tag "$image" .
          docker run --rm "$image" --version
          docker push "$image"

  publish:
    needs: [archive, desktop, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - name: Join the images, and draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME
          docker buildx imagetools create --tag "$image" "$image-amd64" "$image-arm64"
          digest=$(docker buildx imagetools inspect "$image" --format '{{json .Manifest}}' | jq --raw-output .digest)
          sha256sum -- *.tar.gz *.deb > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag \
            --notes "CHANGELOG.md says what changed and how to upgrade. The image is \`$image@$digest\`." \
            -- *.tar.gz *.deb SHA256SUMS
