name: Test and build

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A build needs the C library of the system that made it, so Linux builds in an older one.
          - { os: ubuntu-latest, container: "python:3.13-bookworm" }
          - { os: windows-latest }
          - { os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        if: ${{ !matrix.container }}
        with:
          python-version: "3.13"
      - run: python -m pip install -e ".[test,build]"
      - run: python -m pytest -q -n auto
      - run: python packaging/build.py
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: base-contact-${{ runner.os }}
          path: dist/base-contact-*
          if-no-files-found: error
