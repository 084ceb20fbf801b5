# `make` builds a checkout, and `make check` tests it. pack_install runs the
# default target, `check` and `install`, with SWIPL set to the Prolog that asks.

SWIPL ?= swipl
CARGO ?= cargo

# Cargo notices another Prolog only by this variable, so it must be a full path.
override SWIPL := $(shell command -v '$(SWIPL)')
export SWIPL
ifeq ($(SWIPL),)
$(error SWI-Prolog was not found: run ./run build, or set SWIPL to its path)
endif

flag = $(shell '$(SWIPL)' -f none -g 'current_prolog_flag($(1), V), write(V)' -t halt)
MODULE  := lib/$(call flag,arch)/skysudoku.$(call flag,shared_object_extension)
BUILT   := target/release/libskysudoku.$(if $(filter Darwin,$(shell uname -s)),dylib,so)
STAMP   := target/swipl-$(call flag,version).stamp
VERSION := $(shell sed -n "s/^version('\(.*\)')\.$$/\1/p" pack.pl)
PROLOG  := '$(SWIPL)' -f none --no-packs --on-error=status --on-warning=status -p library=prolog

# A pack needs no build tree once it is checked and installed. Versions of Prolog
# differ in which of the two comes first.
pack_step_done = $(if $(SWIPL_PACK_VERSION),touch target/$@.done; \
    if [ -e target/check.done ] && [ -e target/install.done ]; then rm -rf target; fi)

.PHONY: all tools check test lint bench dist install clean distclean

# The library is moved into place, for a running Prolog may have the old one mapped.
all: $(STAMP)
	$(CARGO) build --release --locked --target-dir target
	mkdir -p $(dir $(MODULE))
	cp $(BUILT) $(MODULE).new && mv $(MODULE).new $(MODULE)

tools:
	@command -v $(CARGO) >/dev/null || { echo 'Rust was not found: see https://rustup.rs' >&2; exit 1; }

# The bindings belong to one version of Prolog, and an upgrade keeps the path.
$(STAMP): | tools
	rm -rf target/swipl-*.stamp target/*/.fingerprint/swipl-fli-* target/*/.fingerprint/skysudoku-*
	mkdir -p target && touch $@

check: all
	$(PROLOG) -g run_tests -t halt tests/test_*.pl
	$(pack_step_done)

test: check
	$(CARGO) test --locked --target-dir target

lint: all
	$(CARGO) fmt --check
	$(CARGO) clippy --all-targets --locked --target-dir target -- -D warnings
	$(PROLOG) -q -g lint -t halt tests/support/lint.pl

bench: all
	tests/bench/run

dist:
	mkdir -p dist
	git archive --prefix=skysudoku/ --output=dist/skysudoku-$(VERSION).tgz HEAD

# The default target has put the library in place.
install: all
	$(pack_step_done)

clean:
	rm -rf target

distclean: clean
	rm -rf lib dist
