# The first of these that is Python 3.11 or later. Choose your own with `make PYTHON=...`.
PYTHON ?= $(shell for each in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$each -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$each && break; done)
BIN := .venv/bin
READY := .venv/.installed

.PHONY: demo test test-slow compiled bench soak lint format docs requirements clean

demo: $(READY)
	$(BIN)/pytest tasks/ -m smoke --agent=oracle -n 2

test: compiled
	$(BIN)/pytest tests/ -n auto --maxprocesses=4 --dist=worksteal -m "not slow"

test-slow: compiled
	$(BIN)/pytest tests/ -n auto --maxprocesses=4 --dist=worksteal -m slow

# Where PYTHONDONTWRITEBYTECODE is set, each pytest that a test starts would compile all of this
# again, and rewrite the assertions of every plugin.
compiled: $(READY)
	$(BIN)/python -m compileall -q pytest_cowork servers fixtures db
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest tasks/sales/overdue-invoices --agent=noop --setup-only -qq >/dev/null

# ONLY="wait cpu" measures just those figures, and ONLY=--quick tries all at small sizes.
bench: $(READY)
	@$(BIN)/python -m benchmarks.speed $(ONLY)

# SOAK="--episodes=100 --strays=3 --seed=2" is a shorter one.
soak: $(READY)
	@$(BIN)/python -m benchmarks.soak $(SOAK)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python .ci/tool_reference.py --check
	$(BIN)/python .ci/catalogue.py --check

format: $(READY)
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

docs: $(READY)
	$(BIN)/python .ci/tool_reference.py
	$(BIN)/python .ci/catalogue.py

# Keeps the pins that still fit. Add UPGRADE=--upgrade to renew them all.
requirements: $(READY)
	$(BIN)/uv pip compile pyproject.toml --all-extras --group dev --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make requirements" --quiet $(UPGRADE) \
		-o requirements.txt

clean:
	rm -rf .venv dist .pytest_cache .mypy_cache .ruff_cache .import_linter_cache .hypothesis

$(READY): pyproject.toml requirements.txt
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later is needed: make PYTHON=/path/to/it"; exit 1; }
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check $$(grep '^uv==' requirements.txt)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -r requirements.txt -e .
	touch $@
