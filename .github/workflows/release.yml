name: release
on:
  push: {tags: ['v*']}
  workflow_dispatch:

permissions: {contents: read}

jobs:
  wheel:
    runs-on: ubuntu-24.04
    # It has LLVM 22, and is what the scripts are tested on.
    container: debian:12
    strategy: {matrix: {processor: [x86_64, aarch64]}}
    steps:
      - uses: actions/checkout@v4
      - run: scripts/build-wheel --manylinux=${{ matrix.processor }}
      - run: scripts/test-wheel dist/*.whl
      - uses: actions/upload-artifact@v4
        with: {name: "wheel-${{ matrix.processor }}", path: "dist/*.whl"}

  draft:
    needs: wheel
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions: {contents: write}
    steps:
      - uses: actions/download-artifact@v4
        with: {pattern: wheel-*, merge-multiple: true}
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag ./*.whl
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
