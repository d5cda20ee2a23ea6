# Each command does its own set-up. To choose the interpreter: make run PYTHON=python3.12
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --constraint constraints.txt --editable

.PHONY: run test bench pictures constraints installs system

run: .venv/installed
	$(BIN)/artsim $(ARGS)

test: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

bench: .venv/installed-bench
	$(BIN)/python -m tests.benchmarks $(SEED)

pictures: .venv/installed
	$(BIN)/python -m docs.pictures

# Pins the newest versions. Use Python 3.11: a later one picks versions that 3.11 cannot install.
constraints: system
	$(PYTHON) -m venv --clear .venv/newest
	.venv/newest/bin/pip install --editable '.[test,bench]'
	.venv/newest/bin/pip freeze --exclude-editable | $(PYTHON) tools/write_pins.py > .venv/newest/pins
	mv .venv/newest/pins constraints.txt
	rm -r .venv/newest

installs: $(BIN)/pip
	$(BIN)/python -m pip install uv
	$(BIN)/python tools/check_installs.py

system:
	@$(PYTHON) tools/prepare_system.py

# pip comes last into an environment, so one left half made is made again.
$(BIN)/pip: | system
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt $(BIN)/pip
	$(INSTALL) '.[video]'
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt $(BIN)/pip
	$(INSTALL) '.[$*]'
	@touch $@ .venv/installed
