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
        # Each runner must be of its platform: the binary and the extension are for the machine that builds them.
        include:
          - { os: ubuntu-24.04, platform: linux-x64 }
          - { os: ubuntu-24.04-arm, platform: linux-arm64 }
          - { os: macos-26-intel, platform: darwin-x64 }
          - { os: macos-latest, platform: darwin-arm64 }
          - { os: windows-latest, platform: win32-x64 }
    runs-on: ${{ matrix.os }}
    env:
      NAME: sudoku-lsp-${{ matrix.platform }}
      # Without this, the Windows binary needs the Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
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
      # A binary needs only the glibc of the newest symbol it uses, which can be older than the runner's.
      # musl would need none, but its allocator makes threads wait for each other.
      - name: Check that the binary needs glibc 2.34, as in RHEL 9, and no later one
        if: runner.os == 'Linux'
        run: |
          needed=$(objdump -p editors/vscode/server/sudoku-lsp | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
          echo "The binary needs $needed."
          test "$needed" = GLIBC_2.34
      - name: Try the binary, and pack it
        run: |
          editors/vscode/server/sudoku-lsp check examples/classic.sudoku
          mkdir dist "$NAME"
          cp editors/vscode/server/* LICENSE README.md "$NAME"
          tar -czf "dist/$NAME.tar.gz" "$NAME"
          cp editors/vscode/sudoku-lsp.vsix "dist/$NAME.vsix"
      - uses: actions/upload-artifact@v7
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
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
