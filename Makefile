# Each target sets up .venv when it is missing or out of date.
PYTHON ?= python3
SCENARIO ?= stockade
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: play test lint wheel bench docs

play: .venv/.play
	@$(BIN)/drypull play $(SCENARIO)

test: .venv/.dev
	$(BIN)/pytest -q -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: .venv/.dev
	$(BIN)/python -m tests.install_check

bench: .venv/.bench
	$(BIN)/python -m tests.bench $(ONLY)

docs: .venv/.dev
	$(BIN)/python -m drypull_core.reference docs
	$(BIN)/python -m drypull_core.addons.reference docs/addons.md

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("drypull needs Python 3.11 or later; try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.play: Makefile pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing drypull in .venv. This happens once, and takes about a minute."
	@$(INSTALL) -e '.[lua,mysql]' pytest
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[dev,lua,cluster,mysql]'
	@touch $@ .venv/.play

.venv/.bench: .venv/.dev
	$(INSTALL) -e '.[bench]'
	@touch $@
