# Each target sets up what it needs in .venv, at the versions in constraints.txt.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --constraint constraints.txt --editable

.PHONY: gloss demo test lint
.SILENT:

# The text reaches rulse through the environment, so that neither make nor the shell reads it as code.
unexport TEXT
gloss: export RULSE_TEXT := $(value TEXT)
gloss: $(VENV)/gloss.installed
	$(BIN)/rulse gloss -- "$${RULSE_TEXT:?write it like: make gloss TEXT='Tengo hambre.'}"

demo: $(VENV)/demo.installed
	$(BIN)/synlse-demo $(ARGS)

test: $(VENV)/dev.installed
	PATH="$(abspath $(BIN)):$$PATH" OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=2 --dist=loadfile $(ARGS)

lint: $(VENV)/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

EXTRAS_gloss := [parquet]
EXTRAS_demo := [demo]
EXTRAS_dev := [all,ray,dev]

$(VENV)/%.installed: pyproject.toml constraints.txt | $(BIN)/python
	echo "Installing synLSE$(EXTRAS_$*) in $(VENV)..." >&2
	$(INSTALL) '.$(EXTRAS_$*)' --quiet >&2
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)
