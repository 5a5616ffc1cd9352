PYTHON ?= python3
BIN := .venv/bin
# An idle core takes tests from a busy one.
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal
STUBS := micropython-rp2-rpi-pico-stubs==1.25.0.*

.PHONY: play web site test test-all lint hardware animation chances bench clean

play: .venv/ready  ## play a simulated robot in the terminal
	@$(BIN)/oxobot play

web: .venv/ready  ## play it in a browser
	@$(BIN)/oxobot web

site: .venv/ready-manual  ## serve the page that needs no install, with the manual; needs npm
	@$(BIN)/mkdocs build
	@$(BIN)/oxobot site site --listen 127.0.0.1:8910

test: lint  ## quick checks; needs PyPI only
	$(PYTEST) -m "not slow"

test-all: .venv/ready-all  ## slow checks, and those that need system programs
	$(BIN)/mypy --explicit-package-bases hardware firmware/tables firmware/training docs/manual
	$(PYTEST) -m slow

lint: .venv/ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini

hardware: .venv/ready-all  ## redraw the boards' exports, the parts' tables, the wiring, the printed parts and the card
	$(BIN)/python -m hardware.board
	$(BIN)/python -m hardware.parts
	$(BIN)/python -m hardware.wiring
	$(BIN)/python -m hardware.cad
	$(BIN)/python -m hardware.card

animation: .venv/ready-all  ## record the two films again; needs Chromium and OSMesa
	$(BIN)/python -m tests.web.record docs/pictures/game.gif
	MUJOCO_GL=osmesa $(BIN)/python -m tests.physics.film docs/pictures/physics.gif

chances: .venv/ready-all  ## train Ultimate's tables again; needs MicroPython's unix port
	$(BIN)/python -m firmware.training.learn

bench: .venv/ready-all  ## print the measured figures
	$(BIN)/python -m tests.bench

clean:
	rm -rf .venv .mypy_cache .pytest_cache .ruff_cache

.venv/ready: pyproject.toml
	@echo "Setting up .venv" >&2
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install -q --disable-pip-version-check -e . >&2
	@touch $@

.venv/ready-dev: .venv/ready
	$(BIN)/pip install -q --disable-pip-version-check -e ".[dev]"
	$(BIN)/pip install -q --disable-pip-version-check --upgrade --target .venv/typings "$(STUBS)"
	@touch $@

.venv/ready-manual: .venv/ready
	$(BIN)/pip install -q --disable-pip-version-check -e ".[manual]"
	@touch $@

.venv/ready-all: .venv/ready-dev .venv/ready-manual tests/requirements.txt $(wildcard hardware/*/requirements.txt firmware/*/requirements.txt)
	$(BIN)/pip install -q --disable-pip-version-check $(addprefix -r ,$(filter %.txt,$^))
	$(BIN)/pip install -q --disable-pip-version-check --no-deps InteractiveHtmlBom==2.12.0
	@touch $@
