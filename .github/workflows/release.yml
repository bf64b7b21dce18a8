name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  app:
    name: App on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        # The Linux app needs a C library at least as new as its builder's, so that one is fixed.
        os: [windows-latest, macos-latest, ubuntu-24.04]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install uv
      - name: Build, check and pack the app
        run: uv run --locked --isolated --no-dev --group app python -m tools.app
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/skirmish-table-*
          if-no-files-found: error

  release:
    name: Draft the release
    if: github.ref_type == 'tag'
    needs: app
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" skirmish-table-* --draft --verify-tag --title "$GITHUB_REF_NAME" --notes "CHANGELOG.md lists the changes."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
