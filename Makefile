PYTHON ?= python3
BIN := .venv/bin
BIOME := node_modules/.bin/biome
# --inexact keeps uv itself, and the test tools once they are installed. Where Python may not write
# bytecode, each process would otherwise spend seconds compiling Django.
# Where autobahn has no wheel, the variable lets it build without a C compiler.
SYNC := AUTOBAHN_USE_NVX=0 $(BIN)/uv sync --frozen --inexact --compile-bytecode --quiet
# A file's tests stay in one process, so that the servers they share start once. Files keep
# pytest-django's order, in which the tests that empty every table follow the other database tests.
# Tests start Python hundreds of times, so it keeps its bytecode whatever the environment says.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder
EXTRACT := $(BIN)/python manage.py makemessages --all --no-obsolete --no-wrap --add-location file \
	$(addprefix --ignore ,node_modules tests benchmarks docs)

.PHONY: run admin test test-system test-postgres bench bench-bystanders bench-clubs bench-cpu bench-daily bench-engine bench-export bench-lag bench-local bench-memory bench-notices bench-pages bench-presence bench-profiles bench-race bench-solo bench-teams bench-upgrade lint messages format install

run: $(BIN)/uv  ## Serve the site. ARGS="--host 0.0.0.0" opens it to your network.
	@$(SYNC) --no-dev
	@$(BIN)/setwithfriends serve $(ARGS)

admin: $(BIN)/uv  ## Make an administrator.
	@$(SYNC) --no-dev
	@$(BIN)/setwithfriends createsuperuser $(ARGS)

test: install  ## Run the quick tests. ARGS goes to pytest.
	$(PYTEST) -m "not system" $(ARGS)

test-system: install  ## Run the slow tests: browsers, faults, installs and upgrades.
	$(PYTEST) -m system $(ARGS)

test-postgres: install  ## Run the database and socket tests on PostgreSQL and Redis.
	$(PYTEST) -p tests.on_postgres -m "not once" $(ARGS)

bench: install  ## Time claims against a bare relay, and with 2,000 sockets.
	$(BIN)/python -m benchmarks.claims $(ARGS)

bench-bystanders: install  ## Time claims beside a stuck room, bursts of log-ins and long jobs.
	$(BIN)/python -m benchmarks.bystanders $(ARGS)

bench-clubs: install  ## Time a class's pages, with a long history and a tenth of it.
	$(BIN)/python -m benchmarks.clubs $(ARGS)

bench-cpu: install  ## Compare the CPU of a claim, an arrival and the home page with a release's.
	$(BIN)/python -m benchmarks.cpu $(ARGS)

bench-daily: install  ## Time the daily's page and a profile, with 5,000 solvers and with 500.
	$(BIN)/python -m benchmarks.daily $(ARGS)

bench-engine: install  ## Time dealing and judging in every mode.
	$(BIN)/python -m benchmarks.engine

bench-export: install  ## Watch a worker's memory and its claims while 10,000 games are exported.
	$(BIN)/python -m benchmarks.export $(ARGS)

bench-lag: install  ## Race a slow line against a fast one, through a delaying proxy.
	$(BIN)/python -m benchmarks.lag $(ARGS)

bench-memory: install  ## Watch a worker's memory through ten minutes of coming and going.
	$(BIN)/python -m benchmarks.churn $(ARGS)

bench-notices: install  ## Measure what 2,000 people on other pages cost a worker.
	$(BIN)/python -m benchmarks.notices $(ARGS)

bench-pages: install  ## Time the pages that read history, with 200,000 games.
	$(BIN)/python -m benchmarks.pages $(ARGS)

bench-presence: install  ## Count what an idle socket costs PostgreSQL.
	$(BIN)/python -m benchmarks.presence $(ARGS)

bench-profiles: install  ## Time a profile with 10,000 solo games against one with 1,000.
	$(BIN)/python -m benchmarks.profiles $(ARGS)

bench-race: install  ## Time a racer's own board, in a race of 100.
	$(BIN)/python -m benchmarks.race $(ARGS)

bench-local: install  ## Time each deal of the game on one device, with the CPU slowed four times.
	$(BIN)/python -m benchmarks.local $(ARGS)

bench-solo: install  ## Time the first board and each deal, in a browser on a slow line.
	$(BIN)/python -m benchmarks.solo $(ARGS)

bench-teams: install  ## Compare a claim in a race of 100 in teams with one in a plain race.
	$(BIN)/python -m benchmarks.teams $(ARGS)

bench-upgrade: install  ## Time the migration of 200,000 games, and kill it along the way.
	$(BIN)/python -m benchmarks.upgrade $(ARGS)

lint: export DATA_DIR := .venv/data
lint: install $(BIOME)  ## Run the static checks. It needs Node and gettext.
	$(BIN)/uv lock --check
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(BIN)/python manage.py makemigrations --check --dry-run
	$(EXTRACT)
	git diff --exit-code --ignore-matching-lines POT-Creation-Date setwithfriends/locale
	$(BIOME) lint --error-on-warnings

messages: export DATA_DIR := .venv/data
messages: install  ## Bring the catalogues up to date with the source, and compile them.
	$(EXTRACT)
	$(BIN)/python manage.py compilemessages --ignore .venv --ignore node_modules

format: install  ## Fix what ruff can fix.
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format

install: $(BIN)/uv
	@$(SYNC)

$(BIOME): package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv
