# On a tag such as v1.2.3: a wheel, an archive and an npm package for each platform, and the VS Code extension, as a
# GitHub release. Run by hand, it only builds.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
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
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # On Linux it builds in a manylinux container, so the binary runs on old systems too.
      - uses: PyO3/maturin-action@v1
        with:
          args: --profile dist --out wheels
          manylinux: auto
          target: ${{ runner.arch == 'ARM64' && 'aarch64' || 'x86_64' }}
          rust-toolchain: stable
      - name: Try the wheel
        run: |
          python -m pip install --no-index wheels/*.whl
          toolvet lint fixtures/library.json
          [ "$GITHUB_REF_TYPE" != tag ] || [ "$(toolvet --version)" = "toolvet ${GITHUB_REF_NAME#v}" ]
      - name: Pack the wheel's binary
        run: |
          mkdir dist archive
          cp wheels/*.whl dist
          python -m zipfile --extract wheels/*.whl unpacked
          install -m 755 unpacked/*.data/scripts/toolvet* archive
          cp LICENSE-APACHE LICENSE-MIT NOTICE archive
          tar -czf "dist/toolvet-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C archive .
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: dist

  npm:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          path: built
          merge-multiple: true
      - name: Pack the archives' binaries
        run: |
          for archive in built/*.tar.gz; do
            mkdir "${archive%.tar.gz}"
            tar -xzf "$archive" -C "${archive%.tar.gz}"
          done
          release=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME
          node npm/pack.mjs --out dist --url "$release" \
            linux-x64=built/toolvet-Linux-X64/toolvet \
            linux-arm64=built/toolvet-Linux-ARM64/toolvet \
            darwin-x64=built/toolvet-macOS-X64/toolvet \
            darwin-arm64=built/toolvet-macOS-ARM64/toolvet \
            win32-x64=built/toolvet-Windows-X64/toolvet.exe
      - name: Try the packages
        run: |
          npm install --offline --prefix "$RUNNER_TEMP/try" ./dist/toolvet-[0-9]*.tgz ./dist/toolvet-linux-x64-*.tgz
          "$RUNNER_TEMP/try/node_modules/.bin/toolvet" lint fixtures/library.json
      - uses: actions/upload-artifact@v6
        with:
          name: npm
          path: dist

  extension:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: npm ci && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v6
        with:
          name: extension
          path: editors/vscode/toolvet-*.vsix

  publish:
    if: github.ref_type == 'tag'
    needs: [build, npm, extension]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      # The hooks and the Action use the release only for the commit that COMMIT names.
      - name: Make the release
        run: |
          echo "$GITHUB_SHA" >COMMIT
          sha256sum toolvet-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --prerelease="$PRERELEASE" \
            toolvet-* SHA256SUMS COMMIT
        env:
          PRERELEASE: ${{ contains(github.ref_name, '-') }}
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
