# Needs Python 3.11+. book/reference/editing.md gives the same commands for use without make.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALLED := .venv/installed

# The build and the tests start hundreds of processes, two or more at a time. None should compile
# the library afresh, start a thread for every core, or hand back memory that it will soon need.
unexport PYTHONDONTWRITEBYTECODE
book test: export OPENBLAS_NUM_THREADS ?= 1
book test: export MALLOC_MMAP_THRESHOLD_ ?= 33554432
book test: export MALLOC_TOP_PAD_ ?= 268435456

.PHONY: book test lab refresh tidy lint bench install clean

book: install
	$(BIN)/jupyter-book build . --all -W --keep-going

test: install
	$(BIN)/python -m pytest $(if $(PAGE),tests/book tests/expected --page $(PAGE),-n auto --maxprocesses 4) $(ARGS)

lab: install
	$(BIN)/jupyter-lab --config .jupyter/lab.py $(ARGS)

refresh: install
	$(BIN)/python -m tests.tools.refresh $(PAGE)

tidy: install
	$(if $(PAGE),,$(BIN)/ruff check --fix-only . && $(BIN)/ruff format .)
	$(BIN)/python -m tests.tools.tidy $(PAGE)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m tests.tools.tidy --check
	$(BIN)/mypy

bench: install
	$(BIN)/python -m tests.tools.bench $(ARGS)

install: $(INSTALLED)

$(INSTALLED): requirements.txt pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or later is needed: try make PYTHON=python3.11')"
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt
	touch $@

clean:
	rm -rf _build out
