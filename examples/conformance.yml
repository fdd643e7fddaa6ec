name: Conformance

on: [push, pull_request]

permissions:
  contents: read

jobs:
  conform:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true # vendor/tictacspec, whose commit pins the kit and the spec
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install ./vendor/tictacspec
      - run: tictacspec conform --junit conformance.xml --html conformance.html -- python adapter.py
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: conformance
          path: conformance.*ml
