PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal

.PHONY: run share online test test-quick test-postgres lint bench messages screenshots

run: .venv/ready ## Serve on this computer. Options go in ARGS: make run ARGS="--port 8001"
	@exec $(BIN)/python manage.py serve $(ARGS)

share: .venv/ready ## Serve to this network
	@exec $(BIN)/python manage.py serve --lan $(ARGS)

online: .venv/ready ## Serve to friends anywhere, through Tailscale Funnel or cloudflared
	@exec $(BIN)/python manage.py serve --tunnel $(ARGS)

test: .venv/ready-dev
	$(PYTEST) $(ARGS)

test-quick: .venv/ready-dev ## No browser, server process or long run
	$(PYTEST) --quiet -m "not slow" $(ARGS)

test-postgres: export POSTGRES_OPTIONS = -c fsync=off
test-postgres: .venv/ready-dev ## The tests that depend on the database, on a private PostgreSQL
	$(BIN)/python -m tests.postgres $(PYTEST) -m postgres $(ARGS)

bench: .venv/ready-dev ## See docs/measurements.md
	$(BIN)/python -m tests.benchmarks.load $(ARGS)

lint: export BLACKJACK_SECRET_KEY = lint
lint: export BLACKJACK_DATA_DIR = $(CURDIR)/.venv
lint: .venv/ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/djlint templates --lint --check --quiet
	$(BIN)/lint-imports --no-cache
	$(BIN)/python manage.py makemigrations --check --dry-run

messages: export BLACKJACK_SECRET_KEY = messages
messages: export BLACKJACK_DATA_DIR = $(CURDIR)/.venv
messages: .venv/ready ## Update the catalogues, and compile them. Needs GNU gettext
	$(BIN)/python manage.py makemessages --all --no-obsolete --no-wrap --add-location=file --ignore=tests $(ARGS)
	cd tables && ../$(BIN)/python ../manage.py compilemessages

screenshots: .venv/ready-dev ## Redraw the manual's pictures, the link preview and the icons
	@$(INSTALL) pillow
	$(BIN)/pytest --quiet tests/browser/pictures.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Blackjack needs Python 3.11 or later. Try: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/ready: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv ..."
	@$(INSTALL) --editable .
	@touch $@

.venv/ready-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv ..."
	@$(INSTALL) --editable ".[dev]"
	@touch $@ .venv/ready
