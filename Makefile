PYTHON ?= python3
BIN := .venv/bin
VENV := .venv/.installed

# The tests start hundreds of processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play serve test test-windows check-wheels lint bench pictures verify-book clean

play: $(VENV)
	@$(BIN)/parlour

serve: $(VENV)
	@$(BIN)/parlour-server run --config config.toml

# Four workers even on two cores: many tests wait on a socket or a process.
test: lint
	$(BIN)/pytest -q -n 4 --dist worksteal

test-windows: $(VENV)
	$(BIN)/python -m tests.platforms.wine $(ONLY)

check-wheels: $(VENV)
	$(BIN)/python -m tests.platforms.wheels

lint: $(VENV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: $(VENV)
	$(BIN)/python -m tests.benchmarks $(ONLY)

pictures: $(VENV)
	$(BIN)/python -m tests.pictures

verify-book: $(VENV)
	$(BIN)/python -m server.games.cube.book.verifier

clean:
	rm -rf .venv .mypy_cache .ruff_cache .pytest_cache .import_linter_cache .hypothesis

$(VENV): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Parlour needs Python 3.11 or newer; try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
