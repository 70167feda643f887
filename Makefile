PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test ui lint docs test-slow test-services

run: .venv/.installed
	$(BIN)/addm refresh
	$(BIN)/addm profile
	$(BIN)/addm policy explain G1_allergy_V2 e3
	$(BIN)/addm query "SELECT sum(total_eur) AS revenue_eur FROM orders"
	$(BIN)/addm query "SELECT sum(amount) FROM invoices" || test $$? -eq 4

test: .venv/.installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m 'not service and not slow'

# The docs' examples, and the tests that start and kill whole processes.
test-slow: .venv/.installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m 'slow and not service'

# Rewrites the generated pages, and the output that the examples show.
docs: .venv/.installed
	$(BIN)/pytest tests/test_docs.py --renew-docs

ui: .venv/.installed
	$(BIN)/addm ui

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs PostgreSQL, Trino (see tests/servers.py), Redis and Chromium on this machine, dbt in .venv-dbt (see .ci/run), and the embedding model or a way to download it.
test-services: .venv/.installed-dev
	$(BIN)/pytest -m service

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("ADDM needs Python 3.11 or later: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv"
	@$(INSTALL) --editable '.[test]'
	@$(BIN)/python -m compileall -q addm_pipeline
	@touch $@

.venv/.installed-dev: .venv/.installed
	@$(INSTALL) --editable '.[dev]'
	@touch $@
