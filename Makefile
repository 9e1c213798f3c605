PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run listen up test lint pytest test-programs test-litellm benchmark

# Convert the examples, and show one of them before and after.
run: .venv/base-installed
	$(BIN)/nangdok run examples
	@echo
	@$(BIN)/nangdok show exports

# Convert a file or folder and voice it as MP3, with espeak-ng unless an engine is configured: make listen ARTICLES=story.txt
listen: .venv/base-installed
	$(BIN)/nangdok run -- "$${ARTICLES:-examples}"
	@if ! $(BIN)/python -c 'from workers.settings import Settings; exit(not Settings().voice_engine)'; then \
	  deploy/system-packages espeak-ng && export NANGDOK_VOICE_ENGINE=espeak-ng; \
	fi && NANGDOK_VOICE_FORMAT=mp3 $(BIN)/nangdok voice latest

# Start Redis and everything in the Procfile. Ctrl-C stops them.
up: .venv/base-installed
	@deploy/system-packages redis-server
	@$(BIN)/nangdok up

# The two installs go side by side, and so do the linters and the tests.
test:
	@$(MAKE) --no-print-directory --jobs=2 lint pytest

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: .venv/dev-installed test-programs
	$(BIN)/pytest --numprocesses 3 --dist worksteal

test-programs:
	@deploy/system-packages redis-server postgresql promtool minio espeak-ng chromium

# Check Google, Polly and Azure through LiteLLM's real proxy, against stand-ins on this machine.
test-litellm: .venv/dev-installed
	test -x .venv/litellm/bin/python || $(PYTHON) -m venv .venv/litellm
	.venv/litellm/bin/pip install --quiet 'litellm[proxy]==1.108.22' google-auth
	LITELLM=$(CURDIR)/.venv/litellm/bin/litellm $(BIN)/pytest tests/workers/voice/test_litellm.py

# Time nangdok beside its peers: make benchmark ARTICLES=articles.jsonl
benchmark: .venv/base-installed
	@deploy/system-packages redis-server
	$(BIN)/pip install --quiet --editable '.[benchmarks]'
	PYTHONPATH=tests/support $(BIN)/python benchmarks/compare.py "$(ARTICLES)"

.venv/base-installed: pyproject.toml
	@echo "Installing nangdok and its Python libraries into .venv (about 600 MB)"
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q pipeline training workers
	@touch $@

# Few of these libraries' modules are ever imported, and Python compiles those then.
.venv/dev-installed: .venv/base-installed
	@echo "Installing the test tools and every extra, PyTorch among them, into .venv"
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	@touch $@
