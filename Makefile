TARGET := $(shell $(CC) -dumpmachine)
MACHINE := $(firstword $(subst -, ,$(TARGET)))
FAMILY := $(or $(if $(filter x86_64,$(MACHINE)),x86),$(if $(filter aarch64,$(MACHINE)),arm),other)
CROSS := $(filter-out $(shell uname -m),$(MACHINE))

BUILD ?= build$(if $(CROSS),/$(MACHINE))
PKG_CONFIG ?= $(if $(CROSS),$(TARGET)-)pkg-config
CFLAGS ?= -O2 -g
PACKAGES := fuse3 liburing sqlite3 libcrypto libxxhash yaml-0.1 libpcre2-8 libutf8proc \
	zlib libzstd liblzma libseccomp libcap libsystemd
MAKEFLAGS += --no-builtin-rules --no-print-directory

ifeq ($(shell $(PKG_CONFIG) --exists $(PACKAGES) && command -v re2c),)
$(warning A library or tool is missing. On Debian, run: tools/install-packages.sh build)
endif

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 -Werror
RF_CPPFLAGS := -I. -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DFUSE_USE_VERSION=314 \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
RF_CFLAGS := -std=c11 -pthread -ffp-contract=off $(WARNINGS)
LDLIBS += $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -lbz2 -lm

# Apart from CFLAGS, so that they stay when those are replaced, and before them, so that those win.
# Fortification needs the optimiser, and hides calls from a sanitizer.
OPTIMISED = $(filter-out -O0,$(lastword $(filter -O%,$(CFLAGS))))
FORTIFY = $(if $(findstring _FORTIFY_SOURCE,$(CPPFLAGS) $(CFLAGS))$(findstring -fsanitize,$(CFLAGS)),, \
	$(if $(OPTIMISED),-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2))
HARDENING_x86 := -fcf-protection -fstack-clash-protection
HARDENING = -fPIE -fstack-protector-strong $(HARDENING_$(FAMILY)) $(FORTIFY)
RF_LDFLAGS := -pie -Wl,-z,relro,-z,now,-z,noexecstack

# No folder's name reaches the program, so a build anywhere gives the same bytes.
ANONYMOUS := '-fdebug-prefix-map=$(CURDIR)=.' '-fdebug-prefix-map=$(BUILD)/=build/'

# Only these objects may hold instructions beyond the baseline.
FLAGS_kernels/x86/avx2.c := -mavx2
FLAGS_kernels/x86/avxvnni.c := -mavx2 -mavxvnni
FLAGS_kernels/x86/avx512vnni.c := -mavx512f -mavx512dq -mavx512bw -mavx512vl -mavx512vnni
FLAGS_kernels/arm/dotprod.c := -march=armv8.2-a+dotprod
FLAGS_kernels/arm/i8mm.c := -march=armv8.2-a+i8mm
FLAGS_kernels/arm/sve.c := -march=armv8.2-a+sve
FLAGS_tests/support/x86/emulated_avxvnni.c := -mavx2 -Og
FLAGS_tests/support/x86/evex_avxvnni.c := -mavx512vl -mavx512vnni
FLAGS_tests/support/x86/emulated_avx512vnni.c := -mavx2 -Og -Wno-psabi

LIBRARY_SOURCES := $(wildcard kernels/*.c kernels/$(FAMILY)/*.c kernels/gpu/*.c ring/*.c engine/*.c engine/*/*.c fs/*.c)
SCANNERS := $(wildcard engine/*/*.re)
LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(BUILD)/%.o) $(SCANNERS:%.re=$(BUILD)/%.re.o) \
	$(patsubst %.S,$(BUILD)/%.o,$(wildcard engine/*/*.S kernels/$(FAMILY)/*.S kernels/gpu/*.S))
TOOL_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out tools/redactfs.c,$(wildcard tools/*.c))) \
	$(BUILD)/tools/scan_style.o

COMPILE = $(CC) $(RF_CPPFLAGS) $(RF_CFLAGS) $(HARDENING) $(ANONYMOUS) $(CPPFLAGS) $(CFLAGS) \
	$(FLAGS_$<) -MMD -MP -c $< -o $@
LINK = $(CC) $(RF_CFLAGS) $(CFLAGS) $(RF_LDFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

.PHONY: all clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/redactfs

$(BUILD)/redactfs: $(BUILD)/tools/redactfs.o $(BUILD)/libtools.a $(BUILD)/libredactfs.a
	$(LINK)

$(BUILD)/libredactfs.a: $(LIBRARY_OBJECTS)
$(BUILD)/libtools.a: $(TOOL_OBJECTS)
$(BUILD)/%.a:
	@mkdir -p $(@D)
	$(RM) $@
	$(AR) rcsD $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE)

# clang's assembler would put the folder's name into its line table.
$(BUILD)/%.o: %.S
	@mkdir -p $(@D)
	$(COMPILE) -g0

$(BUILD)/tools/scan_style.o: tools/scan_style.css

# An OpenCL driver compiles the device code at run time, so that is one text. CUDA needs it as PTX,
# which any clang makes; without one, the build has no CUDA backend and `probe` says so.
PTX_CC ?= $(shell command -v clang)
GPU_SOURCE := $(BUILD)/kernels/gpu/whole.cl
GPU_PTX := $(if $(PTX_CC),$(BUILD)/kernels/gpu/whole.ptx)
$(GPU_SOURCE): kernels/constants.h $(addprefix kernels/gpu/,layout.h dialect.cl forward.cl)
	@mkdir -p $(@D)
	sed '/^#include/d' $^ >$@
$(BUILD)/%.ptx: $(BUILD)/%.cl
	$(PTX_CC) -cl-std=CL1.2 --target=nvptx64-nvidia-cuda -march=sm_61 -nogpulib -DRF_FOR_CUDA \
		-O3 -Wall -Wextra -Werror -Wno-pass-failed -S $< -o $@
$(BUILD)/kernels/gpu/code.o: $(GPU_SOURCE) $(GPU_PTX)
$(BUILD)/kernels/gpu/code.o: RF_CPPFLAGS += -DRF_GPU_SOURCE='"$(GPU_SOURCE)"' \
	$(if $(GPU_PTX),-DRF_GPU_PTX='"$(GPU_PTX)"')

# The built-in model is checked here, so that a start need not: bytes 16 to 47 are the rest's SHA-256.
$(BUILD)/engine/nn/builtin.o: $(BUILD)/model.checked
$(BUILD)/model.checked: model/default.rfm
	@mkdir -p $(@D)
	@test "$$(od -An -v -tx1 -j16 -N32 $< | tr -d ' \n')  -" = "$$(tail -c +49 $< | sha256sum)" || \
		{ echo "$< is damaged: its content does not match its digest" >&2; exit 1; }
	@touch $@

# The identities cover the engine's sources, so changed code never meets what old code cached.
ENGINE_FILES := $(sort $(shell find engine -type f -name '[!.]*'))
# What the rules make of a key decides how a format is cut up for the model.
KEY_FILES := $(addprefix engine/rules/,context_words.c fold.c harmless_words.c key_words.c \
	label_key.c lexicon.c lexicon.h programs.c text.c text.h value.c vocabulary.h)
DECODER_FILES := $(filter-out engine/rules/% engine/policy/%,$(ENGINE_FILES)) $(KEY_FILES)
digest = $(firstword $(shell sha256sum $(1) | sha256sum))
DIGESTS = -DRF_DECODER_DIGEST='"$(call digest,$(DECODER_FILES))"' \
	-DRF_RULES_DIGEST='"$(call digest,$(ENGINE_FILES))"'
$(BUILD)/engine/identity.o: RF_CPPFLAGS += $(DIGESTS)
$(BUILD)/engine/identity.o: $(ENGINE_FILES) $(KEY_FILES) $(sort $(dir $(ENGINE_FILES)))

$(BUILD)/%.re.c: %.re
	@mkdir -p $(@D)
	re2c -W --no-generation-date --no-version $< -o $@

$(BUILD)/%.re.o: $(BUILD)/%.re.c
	$(COMPILE)

clean:
	$(RM) -r $(BUILD)

include tools/package/package.mk
include tests/checks.mk
include tests/cross.mk

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
