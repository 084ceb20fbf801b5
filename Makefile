# `make` builds a checkout, and `make check` tests it: docs/architecture.md lists all the targets.
# pack_install runs the default target, `check` and `install`, with SWIPL set to the Prolog that asks.

SWIPL ?= swipl
CARGO ?= cargo

# Cargo notices another Prolog only by this variable, so it must be a full path.
# The semicolon makes GNU make before 4.3 start a shell, which `command` is a part of.
override SWIPL := $(shell command -v '$(SWIPL)';)
export SWIPL
ifeq ($(SWIPL),)
$(error SWI-Prolog was not found: run ./run build, or set SWIPL to its path)
endif

# A pack is built in a tree of its own, which is removed at once: its folder may be
# a link to a developer's checkout. Its later steps take the library as it is.
TARGET := $(if $(SWIPL_PACK_VERSION),target/pack,target)
BUILD  := $(if $(SWIPL_PACK_VERSION),,all)

flag = $(shell '$(SWIPL)' -f none --no-packs -g 'current_prolog_flag($(1), V), write(V)' -t halt)
MODULE  := lib/$(call flag,arch)/skysudoku.$(call flag,shared_object_extension)
LIBRARY := libskysudoku.$(if $(filter Darwin,$(shell uname -s)),dylib,so)
STAMP   := $(TARGET)/swipl-$(call flag,version).stamp
VERSION := $(shell sed -n "s/^version('\(.*\)')\.$$/\1/p" pack.pl)
# RUN is the command that starts the Prolog under test.
RUN     := '$(SWIPL)'
PROLOG  := $(RUN) -f none --no-packs --on-error=status --on-warning=status -p library=prolog

JOBS    ?= $(call flag,cpu_count)
SYNC    := $(if $(filter output-sync,$(.FEATURES)),-O)
# The largest files tend to take longest, so they start first.
CHECKS  := $(patsubst tests/test_%.pl,check-%,$(shell ls -S tests/test_*.pl))

.PHONY: all dev tools check test test-rust test-arm test-newer test-packs test-page test-windows lint bench dist dist-source dist-windows install clean distclean

# Builds with the profile $(1), whose folder is $(2). The library is moved into place, because a
# running Prolog may have the old one mapped.
define build
$(CARGO) build --profile $(1) --locked --target-dir $(TARGET)
mkdir -p $(dir $(MODULE))
cp $(TARGET)/$(2)/$(LIBRARY) $(MODULE).new && mv $(MODULE).new $(MODULE)
endef

all: $(STAMP)
	$(call build,release,release)
	$(if $(SWIPL_PACK_VERSION),$(MAKE) clean)

dev: $(STAMP)
	$(call build,dev,debug)

tools:
	@command -v $(CARGO) >/dev/null || { echo 'Rust was not found: see https://rustup.rs' >&2; exit 1; }

# The bindings belong to one version of Prolog, and an upgrade keeps the path.
$(STAMP): .cargo/include/swipl_compat.h | tools
	rm -rf $(TARGET)/swipl-*.stamp $(TARGET)/*/.fingerprint/swipl-fli-* $(TARGET)/*/.fingerprint/skysudoku-*
	mkdir -p $(TARGET) && touch $@

# Someone who installs a pack only needs to know that the build works on their machine.
check: $(BUILD)
	@$(MAKE) --no-print-directory -j$(JOBS) $(SYNC) $(if $(SWIPL_PACK_VERSION),check-smoke,$(CHECKS))

# Runs one file on the engine that was built last: check-read runs tests/test_read.pl.
# The pause lets the thread of library(time) come to rest, or Prolog 9.0 may hang while it halts.
check-%:
	$(PROLOG) -g run_tests -g 'sleep(0.1)' -t halt tests/test_$*.pl

# The Rust tests start first and run beside the plunit files, so that no processor is idle.
test: all
	@$(MAKE) --no-print-directory -j$(JOBS) $(SYNC) --assume-old=$(STAMP) test-rust $(CHECKS)

test-rust: $(STAMP)
	MAKEFLAGS= $(CARGO) test --locked --target-dir target

test-packs:
	tests/support/install_pack archive git in-place prebuilt

test-page: all
	tests/page/run

# The top of packaging/windows-tools says what this needs.
test-windows:
	tests/support/under_wine

# OTHER may be the path of the swipl to test on.
test-newer:
	tests/support/other_prolog $(OTHER)

# The solver's Rust tests for Arm, on Debian for x86-64 with qemu-user, gcc-aarch64-linux-gnu and Rust's target.
# They call no Prolog, so a library of empty functions stands for it.
test-arm: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER = aarch64-linux-gnu-gcc
test-arm: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER = qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=target/arm
test-arm: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS = -L $(CURDIR)/target/arm
test-arm:
	mkdir -p target/arm
	eval "$$('$(SWIPL)' --dump-runtime-variables)"; nm -D --defined-only -j "$$PLLIBSWIPL" | sed 's/.*/void &(){}/' \
	| aarch64-linux-gnu-gcc -w -shared -x c - -o target/arm/libswipl.so
	$(CARGO) test --locked --lib --target aarch64-unknown-linux-gnu --target-dir target/arm -- --skip prolog::

lint: all
	$(CARGO) fmt --check
	$(CARGO) clippy --all-targets --locked --target-dir target -- -D warnings
	$(PROLOG) -q -g lint -g halt tests/support/lint.pl

bench: all
	tests/bench/run

dist: dist-source
	packaging/archive $(call flag,arch)

dist-windows:
	packaging/archive x64-win64

dist-source:
	mkdir -p dist
	git archive --prefix=skysudoku/ --output=dist/skysudoku-$(VERSION).tgz HEAD

# The default target has put the library in place.
install: $(BUILD)

clean:
	rm -rf $(TARGET)
	@rmdir target 2>/dev/null || true

distclean: clean
	rm -rf lib $(if $(SWIPL_PACK_VERSION),,dist)
