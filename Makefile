# Needs only Python 3.11 or later. uv is installed into .uv/ when it is not on PATH.
PYTHON ?= $(shell command -v python3 || command -v python)
UV ?= $(shell command -v uv || echo .uv/bin/uv)
RUN = $(UV) run --locked

.PHONY: run test test-services check bench screenshots translations uv

run: uv
	$(RUN) --no-dev uno

# Two passes, because Playwright's event loop cannot share a process with pytest-asyncio's.
test: uv
	$(RUN) python -m e2e.chromium
	$(RUN) pytest -n 2 tests
	$(RUN) pytest -n 2 e2e

check: uv
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) djlint templates --lint

screenshots: uv
	$(RUN) python -m scripts.screenshots

uv: $(filter .uv/bin/uv,$(UV))

.uv/bin/uv:
	$(PYTHON) -m pip install --quiet --target .uv uv \
	|| { $(PYTHON) -m venv --clear .uv && .uv/bin/python -m pip install --quiet uv; } \
	|| { echo "This Python has neither pip nor venv. Install python3-venv, or uv itself."; exit 1; }
