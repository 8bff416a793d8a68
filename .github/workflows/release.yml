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
          - {os: ubuntu-24.04, target: x86_64-unknown-linux-gnu}
          - {os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu}
          - {os: macos-15, target: aarch64-apple-darwin}
          - {os: macos-15-intel, target: x86_64-apple-darwin}
          - {os: windows-2025, target: x86_64-pc-windows-msvc}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.12"
      - run: mkdir dist
      - uses: PyO3/maturin-action@e83996d129638aa358a18fbd1dfb82f0b0fb5d3b # v1.51.0
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out dist
          # In the wheel's container, since a binary needs the C library that it was linked with, or a later one.
          before-script-linux: cargo build --release --locked --target-dir binary
      - if: runner.os != 'Linux'
        run: cargo build --release --locked --target-dir binary
      - name: Try and pack the binary
        env:
          NAME: cardnim-${{ github.ref_name }}-${{ matrix.target }}
        run: |
          mkdir -p "$NAME/bin"
          if [ "$RUNNER_OS" = Windows ]; then ending=.exe; fi
          cp "binary/release/cardnim${ending:-}" "$NAME/bin"
          test "$("$NAME/bin/cardnim" --version)" = "cardnim ${GITHUB_REF_NAME#v}"
          "$NAME/bin/cardnim" check fixtures --quiet
          "$NAME/bin/cardnim" check fixtures/article --verified --quiet
          cp LICENSE-APACHE LICENSE-MIT spec/lean/wasm/NOTICE "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$NAME.zip" "$NAME"; else tar czf "dist/$NAME.tar.gz" "$NAME"; fi
      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl numpy pytest pytest-timeout
          python -m pytest
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum cardnim-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes cardnim-* SHA256SUMS
