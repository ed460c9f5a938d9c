name: Packages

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
  native:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux, since a library needs the glibc that it was built on or a later one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo xtask package --only c,csharp,godot
      - name: Use the C package as a game would
        run: |
          cp -r agents/engines/c/tests ../tests
          mkdir ../unpacked
          tar -xzf target/packages/breachwork-c-*.tar.gz -C ../unpacked --strip-components 1
          cmake -S ../tests -B ../build -DCMAKE_PREFIX_PATH="$PWD/../unpacked" \
            -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE="$PWD/../unpacked/bin" -DCMAKE_BUILD_TYPE=Release
          cmake --build ../build --config Release
          ../unpacked/bin/misuse
          ../unpacked/bin/tour
          ../unpacked/bin/game siege | tr -d '\r' > "hash-$RUNNER_OS.txt"
      - uses: actions/upload-artifact@v4
        with:
          name: native-${{ runner.os }}
          path: |
            hash-*.txt
            target/packages/breachwork-*
            target/engines/plugins

  all:
    needs: native
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/download-artifact@v4
        with:
          pattern: native-*
          merge-multiple: true
      - name: Every system came to the same hash
        run: cmp hash-Linux.txt hash-Windows.txt && cmp hash-Linux.txt hash-macOS.txt
      - run: rustup default 1.95
      - run: cargo xtask package
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: target/packages
