name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 30
    env:
      HOME: /root # Firefox won't start as root in GitHub's HOME, which root doesn't own
    steps:
      - uses: actions/checkout@v7
      - name: Trust the checkout, which the container doesn't own
        run: git config --system --add safe.directory '*'
      - run: bash .ci/run

  # The runner has .NET, Maven and Gradle, which are too heavy for .ci/run to install.
  projects:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install ".[test]"
      - run: python -m pytest -m soak tests/starters

  systems:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --prefer-binary . pytest
      - run: tictacspec conform -- python examples/python/adapter.py
      - run: python -m pytest tests/systems/test_commands.py

  # The prover models Python, so it is tested on the oldest and the newest that conda-forge has.
  pythons:
    strategy:
      fail-fast: false
      matrix:
        python: ["python=3.11", "python"]
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - run: >-
          "$CONDA/bin/conda" create -y -q -p "$RUNNER_TEMP/python"
          --override-channels -c conda-forge ${{ matrix.python }} pip
      - run: echo "$RUNNER_TEMP/python/bin" >> "$GITHUB_PATH"
      - run: python -m pip install --prefer-binary --editable . pytest jsonschema
      - run: python -m pytest tests/claims tests/proofs
      - run: tictacspec prove

  # Every library at the lowest version that pyproject.toml allows.
  lowest:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make lowest

  # This needs Settings > Pages > Source to be set to "GitHub Actions".
  publish:
    needs: check
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
