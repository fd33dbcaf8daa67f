PYTHON ?= python3
DIR ?= .
BIN := .venv/bin

.PHONY: run install test coverage speed lint format typecheck check snapshots docs

run: install
	@$(BIN)/groundrules -C "$(DIR)"

install: .venv/installed

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'from groundrules.__main__ import refuse_unsupported; refuse_unsupported()'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

test: install
	$(BIN)/pytest -n auto

coverage: install
	$(BIN)/pytest -n auto --cov

speed: install
	benchmarks/from-wheel $(REPOSITORIES)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports

format: install
	$(BIN)/ruff format
	$(BIN)/ruff check --fix

typecheck: install
	$(BIN)/mypy

check: lint typecheck test

snapshots: install
	$(BIN)/pytest tests/screens/test_screens.py --snapshot-update

docs: install
	$(BIN)/python docs/reference.py > docs/reference.md
