name: Conformance

on: [push, pull_request]

permissions:
  contents: read

jobs:
  conform:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest] # keep those that you ship to
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install tictacspec-*.whl # the wheel, kept at the top of your repository
        shell: bash # which fills in the * on Windows too
      # Set up and build your engine here, such as with `uses: actions/setup-node`.
      # If you keep a list of known failures, add `--known-failures known.txt` after `conform`.
      - run: tictacspec conform --junit conformance.xml --html conformance.html -- python adapter.py
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: conformance-${{ matrix.system }}
          path: conformance.*ml
