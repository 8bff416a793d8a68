name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest images, since a binary needs the C library that it was linked with, or a later one.
          - {os: ubuntu-22.04, target: x86_64-unknown-linux-gnu}
          - {os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu}
          - {os: macos-15, target: aarch64-apple-darwin}
          - {os: macos-15-intel, target: x86_64-apple-darwin}
          - {os: windows-latest, target: x86_64-pc-windows-msvc}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build and try the binary
        env:
          NAME: cardnim-${{ github.ref_name }}-${{ matrix.target }}
        run: |
          cargo install --locked --path . --no-track --root "$NAME" --target-dir binary
          test "$("$NAME/bin/cardnim" --version)" = "cardnim ${GITHUB_REF_NAME#v}"
          "$NAME/bin/cardnim" check fixtures --quiet
          cp LICENSE-APACHE LICENSE-MIT "$NAME"
          mkdir dist
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$NAME.zip" "$NAME"; else tar czf "dist/$NAME.tar.gz" "$NAME"; fi
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out dist
      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl pytest
          python -m pytest
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum cardnim-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes cardnim-* SHA256SUMS
