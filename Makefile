# Each target sets up .venv first, on the newest working Python. PYTHON=/path/to/python picks another.
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := echo "Installing into $(VENV). The first time takes about a minute." && \
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: run site test lint bench

run: $(VENV)/.run
	$(BIN)/occurrence-lab $(ARGS)

site: $(VENV)/.run
	$(BIN)/occurrence-lab site site $(ARGS)

test: $(VENV)/.test
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: $(VENV)/.lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy app occurrence

bench: $(VENV)/.test
	$(BIN)/python -m benchmarks $(ARGS)

$(VENV)/.run: pyproject.toml | $(VENV)/.made
	@$(INSTALL) .
	@touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: pyproject.toml | $(VENV)/.made
	@$(INSTALL) ".[$*]"
	@touch $@ $(VENV)/.run

$(VENV)/.made:
	@sh scripts/make-venv.sh "$(VENV)" "$(PYTHON)"
	@touch $@
