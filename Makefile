# make report DATA=tennis.csv [ARGS="--criterion gini"]   writes reports/tennis.pdf and .html
# make test | lint | conformance | bench | gallery | lock

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

# The shell reads DATA from the environment, so any file name is safe, "$" and quotes included.
unexport DATA
export DTVIZ_DATA := $(value DATA)

.PHONY: report test lint conformance bench gallery lock pango

report: $(VENV)/run.installed pango
	@test -n "$$DTVIZ_DATA" || { echo 'Name a table: make report DATA=tennis.csv' >&2; exit 2; }
	@data=$$DTVIZ_DATA; case $$data in "~/"*) data=$$HOME/$${data#"~/"};; esac; \
	name=$${data##*[/\\]}; name=reports/$${name%.*}; \
	$(BIN)/dtviz report -o "$$name.pdf" -o "$$name.html" $(ARGS) -- "$$data" && \
	printf 'Wrote %s.pdf and %s.html\n' "$$name" "$$name"

test: $(VENV)/dev.installed pango
	$(BIN)/python -m pytest -q -n auto $(ARGS)

lint: $(VENV)/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

conformance: $(VENV)/dev.installed pango
	$(BIN)/python -m pytest -q -n auto conformance $(ARGS)

bench: $(VENV)/dev.installed pango
	$(BIN)/python -m bench $(ARGS)

gallery: $(VENV)/dev.installed pango
	$(BIN)/python scripts/gallery.py

# Needs uv.
LOCK := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
lock:
	$(LOCK) pyproject.toml -o requirements/run.txt
	$(LOCK) pyproject.toml --group dev -c requirements/run.txt -o requirements/dev.txt

pango: $(VENV)/run.installed
	@test -f $(VENV)/pango.found || sh scripts/pango.sh $(BIN)/python $(VENV)/pango.found

$(VENV)/run.installed: requirements/run.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	{ echo 'dtviz needs Python 3.11 or later. Name it: make PYTHON=python3.12 ...' >&2; exit 2; }
	@echo 'Setting up $(VENV). This takes about a minute, once.' >&2
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps -r $< -e .
	@touch $@

$(VENV)/dev.installed: requirements/dev.txt $(VENV)/run.installed
	@echo 'Adding the development tools to $(VENV).' >&2
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps -r $<
	@touch $@
