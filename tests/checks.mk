# Tests, sanitizers, fuzzing and lint; part of the Makefile.
#   make check|asan|tsan|scale [TESTS='word ...']   only the tests with one of the words in their path
#   make fuzz [FUZZERS='name ...'] [FUZZ_SECONDS=N]
#   make lint, or make tidy [FILES='a.c ...']
#   make check-release [TESTS=build|debian]   as root, after tools/install-packages.sh build gpu release
#   make keep-release   see tests/data/releases/README.md
#   make check-python               also makes the environment that tests/mount/test_onnx.sh needs
#   make check-tagger [TAGGER_MODEL=repository|folder]   a mount with a real model; see redactfs-onnx(1)
#   make check-slurm   as root, after tools/install-packages.sh slurm
#   make peers PROSE='file ...' LOGS='file ...' [ROWS='name ...'] [PYTHON=path]   see redactfs-figures(7)
TESTS ?= test_
FUZZERS ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_SECONDS ?= 60
TEST_LIBS := -lcmocka -ljansson -lexpat -lcsv
PYTHON ?= /usr/bin/python3

.PHONY: check scale peers asan tsan fuzz run-fuzzers check-python check-tagger
.PHONY: lint format tidy lint-format lint-layers lint-shell lint-man lint-python lint-ptx

SUPPORT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/mount/test_*.c tests/unit/test_*.c))
TEST_SCRIPTS := $(wildcard tests/mount/test_*.sh tests/cli/test_*.sh)
chosen = $(foreach test,$(1),$(if $(strip $(foreach word,$(TESTS),$(findstring $(word),$(test)))),$(test)))
RUN_TESTS = REDACTFS=$(abspath $<) $(TEST_PREFIX) tests/support/runner.sh $(BUILD)/logs \
	$(filter-out $<,$^)

$(BUILD)/libsupport.a: $(SUPPORT_OBJECTS)

$(filter-out %/test_tiers,$(TEST_PROGRAMS)): %: %.o $(BUILD)/libsupport.a $(BUILD)/libtools.a $(BUILD)/libredactfs.a
	$(LINK) $(TEST_LIBS)

# It is cross-built too, so it needs as little as it can.
$(BUILD)/tests/unit/test_tiers: %: %.o $(filter-out $(BUILD)/kernels/gpu/%,$(filter $(BUILD)/kernels/%,$(LIBRARY_OBJECTS))) \
	$(patsubst %.c,$(BUILD)/%.o,tests/support/guarded.c $(wildcard tests/support/$(FAMILY)/*.c))
	$(CC) $(RF_CFLAGS) $(CFLAGS) $(LDFLAGS) $^ -lcmocka -lm -o $@

# The program with faults to order. A sanitizer allocates before it is ready to watch anything.
FAULTY := $(BUILD)/tests/faulty/redactfs
$(BUILD)/tests/faulty/inject.o: override CFLAGS = -O2
$(FAULTY): $(addprefix $(BUILD)/,tools/redactfs.o tests/faulty/inject.o libtools.a libredactfs.a)
	$(LINK)

FAULTY_TAGGER := $(BUILD)/tests/faulty/tagger
$(FAULTY_TAGGER): %: %.o
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

$(FAULTY)-gpu: $(addprefix $(BUILD)/,tools/redactfs.o tests/faulty/standin_cuda.o \
	tests/support/standin.o libtools.a libredactfs.a)
	$(LINK) -Wl,--defsym=rf_gpu_cuda=rf_standin_backend

# Each test has a new home, and PoCL takes seconds to compile the device code. Its compiler leaks, so
# it runs once before the tests, unwatched.
check asan tsan: export POCL_CACHE_DIR ?= $(abspath $(BUILD))/pocl
$(BUILD)/pocl.primed: $(GPU_SOURCE) | $(BUILD)/redactfs
	@mkdir -p $(POCL_CACHE_DIR)
	@ASAN_OPTIONS=$$ASAN_OPTIONS:detect_leaks=0 $(TEST_PREFIX) \
		$(BUILD)/redactfs redact --no-policy --device opencl /dev/null 2>$@ || true

check scale: | $(FAULTY)
check: | $(FAULTY)-gpu $(FAULTY_TAGGER) $(BUILD)/pocl.primed

check: $(BUILD)/redactfs $(call chosen,$(TEST_SCRIPTS) $(TEST_PROGRAMS))
	@$(RUN_TESTS)

scale: $(BUILD)/redactfs $(call chosen,$(wildcard tests/scale/test_*.sh))
	@TEST_SECONDS=14400 TEST_JOBS=1 $(RUN_TESTS)

.PHONY: keep-release
keep-release: $(BUILD)/redactfs $(BUILD)/tests/release/write_model
	tests/release/keep.sh $^

$(BUILD)/tests/release/write_model: %: %.o $(BUILD)/libsupport.a $(BUILD)/libredactfs.a
	$(LINK)

.PHONY: check-slurm
check-slurm: $(BUILD)/redactfs tests/slurm/test_array.sh
	@$(RUN_TESTS)

.PHONY: test-programs check-release
test-programs: $(TEST_PROGRAMS) $(FAULTY)

check-release: dist
	@TARBALL=$(abspath $(BUILD)/$(RELEASE).tar.gz) TEST_SECONDS=7200 TEST_JOBS=1 \
		tests/support/runner.sh $(BUILD)/logs $(call chosen,$(wildcard tests/release/test_*.sh))

ONEDNN := $(BUILD)/tests/bench/onednn
$(ONEDNN): %: %.o
	$(LINK) -ldnnl

peers: $(BUILD)/redactfs $(if $(ROWS),$(if $(filter gemm,$(ROWS)),$(ONEDNN)),$(ONEDNN))
	@PYTHONPATH=model:tests/bench:$$PYTHONPATH $(PYTHON) -B -m peers --build $(BUILD) \
		--prose $(PROSE) --logs $(LOGS) $(if $(ROWS),--rows $(ROWS))

# A sanitizer's status must differ from those that tests expect of the program.
SANITIZED := -O1 -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all
# PoCL replaces the signal stack that ASan would free.
asan tsan: export ASAN_OPTIONS = exitcode=99:use_sigaltstack=0
asan tsan: export UBSAN_OPTIONS = exitcode=99:print_stacktrace=1
asan tsan: export TSAN_OPTIONS = exitcode=99:halt_on_error=1

# Instrumented, the kernels are ten to fifty times as slow. They share nothing between threads, and
# ASan still sees each access in the scalar tier and in the emulated copies of the vector ones.
UNWATCHED_asan := kernels/$(FAMILY)/%
UNWATCHED_fuzz := kernels/$(FAMILY)/%
UNWATCHED_tsan := kernels/% tests/support/x86/%
$(foreach pattern,$(UNWATCHED_$(SANITIZER)),$(eval $(BUILD)/$(pattern).o: override CFLAGS = -O2))

asan:
	@SANITIZER=asan $(MAKE) BUILD=$(BUILD)/asan CFLAGS='$(SANITIZED) -fsanitize=address,undefined' check

# Only fs/ has threads, so a unit test that keeps clear of it and of pthreads has nothing to race.
THREADED_TESTS = mount/ cli/ $(basename $(shell grep -lE 'pthread|"(fs|tools)/' tests/unit/*.c))

# gcc 12's runtime fails under the wider address randomisation of newer kernels.
tsan:
	@SANITIZER=tsan $(MAKE) BUILD=$(BUILD)/tsan CFLAGS='$(SANITIZED) -fsanitize=thread' \
		$(if $(filter file,$(origin TESTS)),TESTS='$(THREADED_TESTS)') \
		TEST_PREFIX="$$(setarch -R echo setarch -R 2>/dev/null)" check

fuzz:
	@SANITIZER=fuzz $(MAKE) BUILD=$(BUILD)/fuzz CC=clang CPPFLAGS=-DRF_GEOMETRY_KIB=32 \
		CFLAGS='$(SANITIZED) -fsanitize=fuzzer-no-link,address,undefined' run-fuzzers

$(FUZZERS:%=$(BUILD)/tests/fuzz/%): %: %.o $(BUILD)/libsupport.a $(BUILD)/libtools.a $(BUILD)/libredactfs.a
	$(LINK) -fsanitize=fuzzer $(TEST_LIBS)

run-fuzzers: $(FUZZERS:%=run-fuzzer-%)

# What a fuzzer has learnt stays in the build folder for its next run, as does an input that fails.
# The entropic schedule would take more time than the code under test.
run-fuzzer-%: $(BUILD)/tests/fuzz/%
	@mkdir -p $<.corpus
	@$< -max_total_time=$(FUZZ_SECONDS) -entropic=0 -timeout=60 -artifact_prefix=$<- \
		$(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) $<.corpus \
		$(wildcard tests/fuzz/seeds/$*) >$<.log 2>&1 || { tail -n 60 $<.log; exit 1; }
	@echo "fuzz $*: $$(tail -n 1 $<.log)"

C_FILES := $(sort $(shell find engine fs kernels $(wildcard ring) tests tools -name '*.[ch]'))
SHELL_FILES := .ci/run tools/package/completion.bash $(sort $(shell find tests tools -name '*.sh') $(wildcard model/*.sh))
GPU_FILES := $(wildcard kernels/gpu/*.cl)
FILES ?= $(filter-out $(if $(filter x86,$(FAMILY)),,kernels/x86/% tests/support/x86/%) \
	$(if $(wildcard /usr/include/dnnl.h),,tests/bench/onednn.c),$(C_FILES))

lint: lint-format lint-layers lint-shell lint-man lint-python lint-ptx tidy

format:
	clang-format -i $(C_FILES) $(GPU_FILES)

lint-format:
	clang-format --dry-run -Werror $(C_FILES) $(GPU_FILES)

lint-layers:
	awk -f tests/lint/layers.awk $(C_FILES) $(SCANNERS) $(GPU_FILES) $(wildcard */*/*.S)

lint-shell:
	shellcheck -x $(SHELL_FILES)

lint-man:
	mandoc -Tlint -Wwarning $(wildcard man/*)

# At its default budget the analyser spends ten seconds on each parser.
TIDY_NODES ?= 25000
TIDY_FLAGS = $(RF_CPPFLAGS) $(RF_CFLAGS) -fno-caret-diagnostics \
	-Xclang -analyzer-config -Xclang max-nodes=$(TIDY_NODES)

tidy: $(patsubst %.c,$(BUILD)/tidy/%.passed,$(filter %.c,$(FILES)))

$(BUILD)/tidy/engine/identity.passed: RF_CPPFLAGS += $(DIGESTS)
$(BUILD)/tidy/kernels/arm/%.passed: RF_CPPFLAGS += --target=aarch64-linux-gnu
$(BUILD)/tidy/%.passed: %.c .clang-tidy $(filter %.h,$(C_FILES))
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(TIDY_FLAGS) $(FLAGS_$<)
	@$(if $(filter kernels/cpu.c kernels/dispatch.c,$<),clang-tidy --quiet $< -- $(TIDY_FLAGS) \
		--target=aarch64-linux-gnu)
	@touch $@

VENV := $(abspath $(BUILD)/venv)

$(VENV)/installed: tests/lint/requirements.txt tools/tagger/pyproject.toml
	$(PYTHON) -m venv --clear $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --no-compile -r $< -e tools/tagger
	@touch $@

# Without torch its classes and decorators have no types, which strict mypy would refuse.
lint-python: $(VENV)/installed
	$(VENV)/bin/ruff check --quiet --config model/pyproject.toml .
	$(VENV)/bin/ruff format --quiet --check --config model/pyproject.toml .
	cd model && $(VENV)/bin/mypy --allow-subclassing-any --allow-untyped-decorators \
		--no-warn-return-any --no-warn-unused-ignores train
	cd tools/tagger && $(VENV)/bin/mypy .

# NVIDIA's assembler must accept the PTX for the oldest card that it serves, and for a recent one.
lint-ptx: $(BUILD)/kernels/gpu/whole.ptx $(VENV)/installed
	for card in sm_61 sm_90; do \
		$(VENV)/lib/*/site-packages/nvidia/cuda_nvcc/bin/ptxas --warning-as-error --warn-on-spills \
			-arch=$$card $< -o /dev/null || exit; \
	done

check-python: $(VENV)/installed
	cd model && $(VENV)/bin/python -m pytest --quiet -p no:cacheprovider tests
	cd tools/tagger && $(VENV)/bin/python -m pytest --quiet -rs -p no:cacheprovider tests

check asan tsan check-tagger: export REDACTFS_VENV ?= $(VENV)

TAGGER_MODEL ?= openai/privacy-filter
check-tagger: $(BUILD)/redactfs tests/mount/real_tagger.sh | $(VENV)/installed
	test -d '$(TAGGER_MODEL)' || $(VENV)/bin/redactfs-onnx download '$(TAGGER_MODEL)'
	@TAGGER_MODEL='$(TAGGER_MODEL)' $(RUN_TESTS)
