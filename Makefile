PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: run up test benchmark

# Convert the examples, and show one of them before and after.
run: .venv/base-installed
	$(BIN)/nangdok run examples
	@echo
	@$(BIN)/nangdok show exports

# Start Redis and everything in the Procfile. Ctrl-C stops them.
up: .venv/base-installed
	@deploy/system-packages redis-server
	@$(BIN)/nangdok up

test: .venv/dev-installed
	@deploy/system-packages redis-server postgresql promtool minio espeak-ng chromium
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses 2

# Time nangdok beside its peers: make benchmark ARTICLES=articles.jsonl
benchmark: .venv/base-installed
	@deploy/system-packages redis-server
	$(BIN)/pip install --quiet --editable '.[benchmarks]'
	PYTHONPATH=tests/support $(BIN)/python benchmarks/compare.py "$(ARTICLES)"

.venv/base-installed: pyproject.toml
	@echo "Installing nangdok and its Python libraries into .venv (about 500 MB)"
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/dev-installed: .venv/base-installed
	@echo "Installing the test tools and every extra, PyTorch among them, into .venv"
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@
