PYTHON_VERSION := $(shell cat .python-version)
PYTHON ?= python$(PYTHON_VERSION)
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
GLOVE := $(if $(VECTORS),,$(VENV)/.vectors)
RESULTS ?= results

# Every experiments/<table>_<row>.py is a target.
SCRIPTS := $(wildcard experiments/table1[_-]*.py experiments/sfgram[_-]task[12][_-]*.py)
target = $(subst _,-,$(basename $(notdir $(1))))
ROWS := $(call target,$(SCRIPTS))
ANALYSES := $(call target,$(wildcard experiments/analyses/[a-z]*.py))

option = $(if $(2),--$(1) "$(2)")
RUN = $(BIN)/python -m experiments $(call option,results,$(RESULTS)) $(call option,folds,$(FOLDS)) \
	$(call option,seed,$(SEED)) $(call option,epochs,$(EPOCHS)) $(call option,corpus,$(CORPUS)) \
	$(call option,split,$(SPLIT)) $(call option,labels,$(LABELS)) $(call option,vectors,$(VECTORS)) \
	$(call option,jobs,$(JOBS)) $(call option,scheduler,$(SCHEDULER)) $(if $(filter-out 0,$(FORCE)),--force)

.PHONY: help demo test lint data bench bench-commands publish report table1 sfgram-task1 sfgram-task2 beyond $(ROWS) $(ANALYSES)

help:
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  %-18s%s\n", $$1, $$2}' Makefile
	@echo; echo "Single rows:"; echo $(sort $(ROWS)) | fold -s -w 96 | sed 's/^/  /'
	@echo; echo "Variables: FOLDS=0,1 SEED= EPOCHS= RESULTS=dir CORPUS=demo|PATH SPLIT=disjoint|random|story"
	@echo "           LABELS=published|corrected VECTORS= JOBS= SCHEDULER=tcp://... FORCE=1"

demo: CORPUS = demo
demo: EPOCHS = 2
demo: FOLDS = 0
demo: $(INSTALLED) $(GLOVE) ## All three tables in miniature, with no corpus to download
	@$(RUN) table1 sfgram-task1 sfgram-task2

test: $(INSTALLED) ## The tests
	$(BIN)/python -m pytest -q

lint: $(INSTALLED) ## ruff and mypy
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

data: $(INSTALLED) ## Download and verify every corpus
	@$(BIN)/python -m experiments.download

table1: ## The HRSN paper's table: four rows, ten folds
sfgram-task1: ## The ESN paper's task 1: which tokens are the author's?
sfgram-task2: ## The ESN paper's task 2: which issues hold the author's work?
beyond: ## The rows that the papers do not have
table1 sfgram-task1 sfgram-task2 beyond $(ROWS): $(INSTALLED)
	@$(RUN) $@
table1 sfgram-task1 sfgram-task2 beyond: $(GLOVE)
$(call target,$(shell grep -l en_core_web_lg $(SCRIPTS))): $(GLOVE)

model: ## Rebuild the English model that ships in the package
model-evaluation: ## Measure it on authors and genres that it has not seen
other-languages: ## Train and test on PAN 2013's Greek and Spanish
pseudonyms: ## Look for Randall Garrett behind his pen names
table1-questions: ## Table 1 by source and by split, and paired intervals between its rows
table1-lengths: ## The accuracy of table1-best from 50 words to 2,000
table1-topic: ## Train on blogs alone, and test on Reuters and PAN
table1-trials: ## Try LambdaG and other further parts of table1-best, on folds 0 and 1
sfgram-questions: ## What labels, names, seeds and the threshold's source change
sfgram-traces: ## Save the outputs behind the ESN paper's figure 4
sfgram-passages: ## Print each author's highest-scoring passage
esn-settings: ## Try the settings that the ESN paper leaves open, on folds 0 and 1
esn-settings sfgram-questions sfgram-traces sfgram-passages: $(GLOVE)
$(ANALYSES): $(INSTALLED)
	@$(BIN)/python -m experiments.analyses $@ $(call option,results,$(RESULTS))

publish: $(INSTALLED) ## Copy finished folds and analyses to docs/results
	@$(BIN)/python -m experiments.publish "$(RESULTS)"

report: $(INSTALLED) ## Tables and figures in the docs, from docs/results alone
	@$(BIN)/python -m experiments.report

bench: $(INSTALLED) $(GLOVE) ## Speed against stock Keras and reservoirpy
	@$(BIN)/python -m benchmarks $(call option,vectors,$(VECTORS))

bench-commands: $(INSTALLED) ## Time the commands from start to exit
	@$(BIN)/python -m benchmarks.commands

is_our_python = $(1) --version 2>&1 | grep -qF 'Python $(PYTHON_VERSION).'
$(INSTALLED): setup.cfg constraints.txt .python-version
	@$(call is_our_python,$(PYTHON)) || { echo "Python $(PYTHON_VERSION) is needed: install it, or name it with PYTHON=" >&2; exit 1; }
	@[ ! -e $(VENV)/pyvenv.cfg ] || $(call is_our_python,$(BIN)/python) || { echo "$(VENV) holds another Python than $(PYTHON_VERSION): delete it" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	@touch $@

# Only 3.8.0 of this pipeline holds GloVe, and it is not on PyPI.
CONDA = $(shell command -v micromamba || command -v conda)
$(VENV)/.vectors: | $(INSTALLED)
	@echo "Installing the GloVe vectors (en_core_web_lg 3.8.0, 400 MB)"
	@if [ -n "$(CONDA)" ]; then \
		scratch="$(abspath $(VENV))/conda" && rm -rf "$$scratch" && \
		"$(CONDA)" create -q -y -p "$$scratch" --override-channels -c conda-forge --no-deps spacy-model-en_core_web_lg=3.8.0 && \
		info=$$(find "$$scratch" -name 'en_core_web_lg-3.8.0.dist-info') && \
		cp -R "$$(dirname "$$info")"/en_core_web_lg* "$$($(BIN)/python -c 'import site; print(site.getsitepackages()[0])')" && \
		rm -rf "$$scratch"; \
	else \
		$(BIN)/python -m spacy download en_core_web_lg-3.8.0 --direct; \
	fi
	@touch $@
