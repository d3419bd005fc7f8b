# Needs only Python 3.11 or later. uv is installed into .uv/ when it is not on PATH.
PYTHON ?= $(shell command -v python3 || command -v python)
UV ?= $(shell command -v uv || echo .uv/bin/uv)
RUN = $(UV) run --locked
EXPORT = $(UV) export --quiet --locked --no-dev --no-emit-project --no-hashes --no-header --no-annotate

# .python-version is for hosts. Here neither uv nor pyenv may insist on it: any 3.11+ will do.
export UV_PYTHON ?= >=3.11
PYENV_VERSION := $(or $(PYENV_VERSION),$(shell cd / && pyenv version-name 2>/dev/null))
export PYENV_VERSION
# The tests start many servers, and each would compile every library afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-browsers test-services test-kills test-installs check bench requirements screenshots translations uv

run: uv
	$(RUN) --no-dev uno

# Two passes, because Playwright's event loop cannot share a process with pytest-asyncio's.
# Browser tests spend part of their time waiting, so three of them keep two cores busy.
test: uv
	$(RUN) python -m e2e.support.chromium
	$(RUN) pytest -n 2 tests
	$(RUN) pytest -n 3 e2e

# Needs Firefox, WebKitGTK's driver and xvfb: on Debian, firefox-esr, webkit2gtk-driver, xvfb and xauth.
test-browsers: uv
	$(RUN) python -m scripts.firefox
	xvfb-run --auto-servernum $(RUN) python -m scripts.webkit

# These start PostgreSQL and nginx for themselves, so both must be installed.
test-services: uv
	$(RUN) python -m e2e.support.chromium
	TEST_DATABASE=postgresql $(RUN) pytest -n 2 tests/storage tests/live tests/services \
		$(addprefix tests/web/,routes/test_accounts.py routes/test_leaderboard.py routes/test_replays.py routes/test_one_room.py routes/clubs routes/tournaments http/test_repeats.py) \
		$(addprefix tests/web/,routes/admin routes/daily routes/own_account routes/strangers routes/test_reviews.py security/abuse)
	$(RUN) pytest -n 3 e2e/services

# Short runs of the benchmarks that kill servers and then audit the database. Needs PostgreSQL.
test-kills: uv
	$(RUN) python -m bench.crash --kills 3 --tables 4
	$(RUN) python -m bench.tournament --entrants 13 --kills 5 --heats 1 --seconds-apart 0.5

# Python 3.13 gets Quart 0.23, which handles requests and hang-ups in its own way.
test-installs: uv
	UV=$(abspath $(UV)) UV_PYTHON=$(abspath .venv/bin/python) $(RUN) python -m scripts.check_install
	PYENV_VERSION=3.13 $(RUN) --isolated --python 3.13 pytest -n 2 tests/server tests/web/http \
		$(addprefix tests/web/,security/test_costs.py security/test_guards.py security/test_limits.py routes/test_streams.py)

check: uv
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) djlint templates --lint
	$(EXPORT) | diff deploy/requirements.txt - || { echo "Run: make requirements"; exit 1; }

requirements: uv
	$(EXPORT) --output-file deploy/requirements.txt

translations: uv
	$(RUN) python -m scripts.translations $(ADD)

# Over an hour. `make bench PARTS="cpu latency"` runs only those parts of the load.
bench: uv
	$(RUN) --group bench python -m bench.load $(PARTS)
	$(if $(PARTS),,$(RUN) python -m bench.leaderboard)
	$(if $(PARTS),,$(RUN) python -m bench.pages)
	$(if $(PARTS),,$(RUN) python -m bench.pace)
	$(if $(PARTS),,$(RUN) python -m bench.strangers)

screenshots: uv
	$(RUN) python -m scripts.screenshots

uv: $(filter .uv/bin/uv,$(UV))

.uv/bin/uv:
	$(PYTHON) -m pip install --quiet --target .uv uv \
	|| { $(PYTHON) -m venv --clear .uv && .uv/bin/python -m pip install --quiet uv; } \
	|| { echo "This Python has neither pip nor venv. Install python3-venv, or uv itself."; exit 1; }
