# Each target installs what it needs into .venv. All it takes is Python 3.15 or later.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: lab test lint notebooks benchmark

lab: .venv/has-lab  ## Copy the course to hcteach-course/ and open it in JupyterLab
	$(BIN)/hcteach lab $(ARGS)

test: .venv/has-test $(if $(shell command -v npm),node_modules)  ## Tests, doctests, and nbval on every notebook
	$(BIN)/pytest --numprocesses=2 $(ARGS)

lint: .venv/has-test .venv/has-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

notebooks: .venv/has-test  ## Execute the notebooks again, in place
	$(BIN)/python scripts/refresh_notebooks.py $(ARGS)

benchmark: .venv/has-test .venv/has-benchmark
	$(BIN)/python -m benchmarks $(ARGS)

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "hcteach needs Python 3.15 or later. Try: make PYTHON=python3.15")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | .venv/pyvenv.cfg
	@echo "Installing into .venv. The first time takes a few minutes."
	$(BIN)/python -m pip install --quiet --editable ".$(if $(filter lab,$*),,[$*])"
	@touch $@

node_modules: package.json
	npm install --no-audit --no-fund --no-package-lock
	@touch $@
