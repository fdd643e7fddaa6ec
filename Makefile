PYTHON ?= python3
# With SAMPLE=TEXT, the slowest targets run only some of their cases, which the text chooses.
export TICTACSPEC_SAMPLE := $(SAMPLE)
export PATH := $(CURDIR)/.venv/bin:$(PATH)
BIN := .venv/bin
PYTEST := $(BIN)/pytest -q
PARALLEL := -n auto --dist loadgroup
RULE_TESTS := tests/games tests/records tests/protocol

.PHONY: demo test engines zoo prove chromium firefox lint wheel lowest starters docs site bench mutate soak pins

demo: .venv/with-core  ## test the example engine, then catch a broken one
	$(BIN)/tictacspec conform -- python examples/python/adapter.py
	@printf '\nNow the same engine with a mistake in it:\n\n'
	$(BIN)/tictacspec conform -- python examples/python/broken.py; test $$? -eq 1

test: .venv/with-test  ## the tests, with full branch coverage of the rule code
	$(PYTEST) $(PARALLEL) $(RULE_TESTS) --cov
	$(PYTEST) $(PARALLEL) $(addprefix --ignore=,$(RULE_TESTS) tests/site tests/starters)

engines: .venv/with-engines  ## the examples for OpenSpiel and PettingZoo
	$(PYTEST) -m 'engines and not soak' tests/test_real_engines.py

zoo: .venv/with-test  ## run the kit on every broken engine, alone and in pairs
	$(PYTEST) -n auto -m zoo tests/zoo

chromium: .venv/with-test  ## build the site and test it, in Chromium
	$(PYTEST) tests/site

firefox: .venv/with-test  ## the play page and the search again, in Firefox; SAMPLE=1 for a few
	TICTACSPEC_BROWSER=firefox $(PYTEST) -m 'not chromium $(if $(SAMPLE),and firefox_sample)' \
		$(patsubst %,tests/site/test_%.py,play_input play_records play_saving search)

prove: .venv/with-test  ## check every theorem, then see each one fail on broken code
	$(BIN)/tictacspec prove
	$(PYTEST) -n auto -m proofs tests/proofs

lint: .venv/with-lint  ## ruff, mypy and import-linter
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: .venv/with-test  ## build the wheel, and run every command from a clean install of it
	$(PYTEST) -n auto -m wheel

lowest: .venv/with-test  ## install the lowest versions that pyproject.toml allows, and run every part
	$(PYTEST) -m lowest tests/test_lowest_versions.py

starters: .venv/with-test  ## fill in, build and run the starter of every language
	MAKEFLAGS= $(PYTEST) -n auto -m 'not soak' tests/starters  # or rustc looks for make's job server

docs: .venv/with-docs  ## serve the site
	$(BIN)/mkdocs serve

site: .venv/with-docs  ## build the site into site/, with its downloads
	$(BIN)/mkdocs build --strict
	$(BIN)/python -m docs.tictacspec_site.downloads site

bench: .venv/with-engines  ## speed, as ratios within one run
	$(BIN)/python benchmarks/playouts.py
	$(BIN)/python benchmarks/commands.py

mutate: .venv/with-soak  ## make small changes to the rule code, and see that tests notice them
	$(BIN)/python -m tests.mutation.mutate

SEED := $(shell date +%s)
soak: .venv/with-soak firefox lowest  ## the long checks, with a fresh seed unless SEED is given
	TICTACSPEC_SOAK=100 TICTACSPEC_SEED=$(SEED) $(PYTEST) -n auto \
		tests/games/test_*_machine.py tests/conformance/test_javascript.py \
		tests/conformance/test_readings.py
	MAKEFLAGS= TICTACSPEC_SOAK=100 TICTACSPEC_SEED=$(SEED) $(PYTEST) -n auto -m 'soak or zoo'
	$(BIN)/zensical build --clean --strict

pins: .venv/with-test  ## write the generated files, and record the vectors and public names
	$(BIN)/python -m tests.spec.generate
	$(BIN)/python -m tests.releases.pin
	$(BIN)/python -m tests.site.generate

# --prefer-binary takes an older wheel, where the newest release would have to be compiled.
INSTALL := $(BIN)/pip install --quiet --prefer-binary

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/with-core: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/with-%: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable '.[$*]'
	@touch $@
