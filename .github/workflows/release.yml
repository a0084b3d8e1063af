# Tests and builds on each platform. A version tag also gets a draft release with what was built.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary runs on the glibc that it was built with, and on later ones.
          - { os: ubuntu-22.04, platform: linux-x64 }
          - { os: macos-latest, platform: darwin-arm64 }
          - { os: windows-latest, platform: win32-x64 }
    runs-on: ${{ matrix.os }}
    env:
      NAME: sudoku-lsp-${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: cargo test --locked
      - name: Build the binary and the extension around it
        working-directory: editors/vscode
        run: npm ci --no-audit --no-fund && npm run package
      - name: Try the binary, and pack it
        run: |
          editors/vscode/server/sudoku-lsp check examples/classic.sudoku
          mkdir dist "$NAME"
          cp editors/vscode/server/* LICENSE README.md "$NAME"
          tar -czf "dist/$NAME.tar.gz" "$NAME"
          cp editors/vscode/sudoku-lsp.vsix "dist/$NAME.vsix"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
