# Each target sets up .venv from the pinned versions. PYTHON may be any of 3.11 to 3.13.
PYTHON ?= python3
BIN := .venv/bin
BIGARTM := bigartm10 'protobuf<3.21' six scipy

.PHONY: demo reproduce test benchmark

demo: .venv/installed
	$(BIN)/topicweave reproduce demo --out demo

reproduce: .venv/installed
ifeq ($(wildcard .git),)
	$(BIN)/dvc config --local core.no_scm true
	test -e .venv/released-metrics.json || cp results/metrics.json .venv/released-metrics.json
	$(BIN)/dvc repro
	@echo "Changes from the released results:"
	@diff .venv/released-metrics.json results/metrics.json && echo none || true
else
	$(BIN)/dvc repro
	@echo "Changes from the committed results:"
	@git diff --quiet HEAD -- results/metrics.json && echo none || $(BIN)/dvc metrics diff
endif

test: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -n auto

benchmark: .venv/installed
	-$(BIN)/python -m pip install --quiet -c requirements.lock -e '.[benchmark]'
	-$(PYTHON) -m venv .venv/bigartm && .venv/bigartm/bin/pip install --quiet $(BIGARTM)
	$(BIN)/python -m experiments.benchmark

.venv/installed: requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-deps -r requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation -e .
	touch $@
