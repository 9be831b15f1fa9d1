# `make help` lists the targets. Any of these variables can be set on the command line.
BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
PREFIX ?= /usr/local
LEVEL ?= levels/showcase.lua
export INSTALL_PACKAGES ?= yes

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(shell nproc)
# Goals such as `clean all` or `test lint` must take turns.
ifneq ($(word 2,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
endif
.DELETE_ON_ERROR:

# ---- Sources ----

PROGRAM_SOURCES := $(wildcard runtime/cli/*.c runtime/viewer/*.c)
IMPORT_SOURCES := $(wildcard runtime/import/*.c)
LIBRARY_SOURCES := $(filter-out $(PROGRAM_SOURCES) $(IMPORT_SOURCES), \
	$(wildcard runtime/*/*.c bindings/script/*.c))
MODULE_SOURCES := $(wildcard bindings/host/*.c)
UNIT_SOURCES := $(wildcard tests/unit/*_test.c)
BENCH_SOURCES := $(wildcard tests/bench/*.c tests/bench/*.cpp)
FUZZ_SOURCES := $(wildcard tests/fuzz/*.c)
SOURCES := $(LIBRARY_SOURCES) $(IMPORT_SOURCES) $(PROGRAM_SOURCES) $(MODULE_SOURCES) $(UNIT_SOURCES) \
	$(BENCH_SOURCES) $(FUZZ_SOURCES)
HEADERS := $(wildcard runtime/include/skulk/*.h runtime/*/*.h bindings/*/*.h tests/*/*.h)
C_FILES := $(SOURCES) $(HEADERS) $(wildcard tests/sanitize/*.c)
LUA_FILES := $(wildcard bindings scripts levels tests docs .ci/*.lua)

objects = $(patsubst %,$(BUILD)/objects/%.o,$1)
UNIT_TESTS := $(UNIT_SOURCES:%.c=$(BUILD)/%)

# ---- Flags ----

# Asked only when a recipe needs the answer, which may be after the package has been installed.
pkg_config = $(shell pkg-config $1)$(if $(filter 0,$(.SHELLSTATUS)),,$(error \
	`pkg-config $1` failed. On Debian, `make packages` installs what the build needs))
includes = $(patsubst -I%,-isystem %,$(call pkg_config,--cflags $1))
libraries = $(call pkg_config,--libs $1) -lm

IMPORT_USES := expat yajl zlib libzstd
PROGRAM_USES := lua5.4 jansson sdl2 SDL2_ttf SDL2_image fontconfig
UNIT_USES := lua5.4 cmocka
BENCH_USES := lua5.4 libtcod
# Debian's Recast comes without a pkg-config file.
RECAST_INCLUDES ?= -isystem /usr/include/recastnavigation
RECAST_LIBRARIES ?= -lDetourCrowd -lDetour -lRecast

# The include flags for one source file.
includes_for = -D_XOPEN_SOURCE=700 -Iruntime -Iruntime/include -Ibindings $(CPPFLAGS) $(or \
	$(if $(filter $1,$(PROGRAM_SOURCES)),$(call includes,$(PROGRAM_USES))), \
	$(if $(filter $1,$(IMPORT_SOURCES)),$(call includes,$(IMPORT_USES))), \
	$(if $(filter $1,$(UNIT_SOURCES)),$(call includes,$(UNIT_USES))), \
	$(if $(filter $1,$(BENCH_SOURCES)),$(call includes,$(BENCH_USES)) $(RECAST_INCLUDES)), \
	$(call includes,lua5.4))

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow
# These come last, so that no CFLAGS can make the simulation depend on the compiler or the CPU.
DETERMINISM := -fno-fast-math -ffp-contract=off
ALL_CFLAGS = -std=c11 $(WARNINGS) -fPIC -fvisibility=hidden $(CFLAGS) $(DETERMINISM)
ALL_CXXFLAGS = -std=c++17 $(WARNINGS) $(CXXFLAGS) $(DETERMINISM)

# ---- Building ----

.PHONY: all program everything packages clean help always

LIBRARIES := $(foreach name,libskulk libskulk-import,$(BUILD)/$(name).a $(BUILD)/$(name).so)

all: program $(BUILD)/skulk.so $(LIBRARIES) ## build the program, the libraries and the Lua module
program: $(BUILD)/skulk $(BUILD)/scripts
everything: all $(UNIT_TESTS) $(BUILD)/bench

# Prints one short line for a step, or with V=1 the whole command.
step = $(if $(V),,@echo '$1 $2';) mkdir -p $(@D) &&
link = $(call step,link,$@) $1 $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^)
# Rewrites the target only if its text would change, so that others can depend on that text.
remember = @mkdir -p $(@D); text='$(subst ','\'',$1)'; \
	echo "$$text" | cmp -s - $@ || echo "$$text" > $@

$(BUILD)/flags: always
	$(call remember,$(CC) $(CXX) $(CPPFLAGS) $(ALL_CFLAGS) $(ALL_CXXFLAGS) $(LDFLAGS))

# A deleted source must leave whatever it was linked into.
$(BUILD)/sources: always
	$(call remember,$(SOURCES))

$(BUILD)/objects/%.c.o: %.c $(BUILD)/flags
	$(call step,compile,$<) $(CC) $(call includes_for,$<) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/objects/%.cpp.o: %.cpp $(BUILD)/flags
	$(call step,compile,$<) $(CXX) $(call includes_for,$<) $(ALL_CXXFLAGS) -MMD -MP -c -o $@ $<

-include $(patsubst %.o,%.d,$(call objects,$(SOURCES)))

$(BUILD)/libskulk.a: $(call objects,$(LIBRARY_SOURCES))
$(BUILD)/libskulk-import.a: $(call objects,$(IMPORT_SOURCES))
$(BUILD)/libskulk.a $(BUILD)/libskulk-import.a: $(BUILD)/sources
	$(call step,archive,$@) rm -f $@ && $(AR) rcs $@ $(filter %.o,$^)

$(BUILD)/libskulk.so: $(call objects,$(LIBRARY_SOURCES)) $(BUILD)/sources
	$(call link,$(CC)) -shared -Wl,-soname,$(@F),--no-undefined $(call libraries,lua5.4)

# It has a copy of its own of runtime/base, which libskulk.so does not export.
$(BUILD)/libskulk-import.so: $(call objects,$(IMPORT_SOURCES) $(wildcard runtime/base/*.c)) $(BUILD)/sources
	$(call link,$(CC)) -shared -Wl,-soname,$(@F),--no-undefined $(call libraries,$(IMPORT_USES))

# Not linked to Lua: the module must use the copy inside the program that loads it.
$(BUILD)/skulk.so: $(call objects,$(MODULE_SOURCES) $(IMPORT_SOURCES) $(LIBRARY_SOURCES)) $(BUILD)/sources
	$(call link,$(CC)) -shared $(call libraries,$(IMPORT_USES))

$(BUILD)/skulk: $(call objects,$(PROGRAM_SOURCES)) $(BUILD)/libskulk-import.a $(BUILD)/libskulk.a
	$(call link,$(CC)) $(call libraries,$(PROGRAM_USES) $(IMPORT_USES))

# The program and the module look for the stock scripts beside themselves.
$(BUILD)/scripts:
	@mkdir -p $(@D) && ln -sfnr scripts $@

$(UNIT_TESTS): $(BUILD)/%: $(call objects,%.c) $(BUILD)/libskulk.a
	$(call link,$(CC)) $(call libraries,$(UNIT_USES))

$(FUZZ_SOURCES:tests/fuzz/%.c=$(BUILD)/fuzz-%): $(BUILD)/fuzz-%: $(call objects,tests/fuzz/%.c) \
		$(BUILD)/libskulk-import.a $(BUILD)/libskulk.a
	$(call link,$(CC)) -fsanitize=fuzzer $(call libraries,lua5.4 $(IMPORT_USES))

$(BUILD)/bench: $(call objects,$(BENCH_SOURCES)) $(BUILD)/libskulk.a
	$(call link,$(CXX)) $(call libraries,$(BENCH_USES)) $(RECAST_LIBRARIES)

# Installs whichever Debian packages of some groups are missing. A target that uses it builds in
# a second make, which starts once the compiler and the headers are there.
need = @.ci/packages

packages: ## install the Debian packages that the build needs
	$(need) build

# ---- Running and testing ----

.PHONY: run screenshots test test-unit test-scenarios test-viewer sanitize fuzz conformance determinism bench

run: ## play LEVEL in the viewer, with the options in ARGS
	$(need) build
	@$(MAKE) program
	$(BUILD)/skulk play '$(LEVEL)' --screenshot $(BUILD)/skulk.png $(ARGS)

screenshots: ## draw the manual's pictures afresh
	$(need) build test
	@$(MAKE) program
	SKULK='$(abspath $(BUILD))/skulk' docs/images/draw

WITH_SKULK = SKULK='$(abspath $(BUILD))/skulk' LUA_CPATH='$(abspath $(BUILD))/?.so;;'
BUSTED = $(WITH_SKULK) lua5.4 "$$(command -v busted)" $(ARGS)

# One file at a time, so that they share the cores.
SPECS := $(patsubst tests/scenarios/%_spec.lua,spec-%,$(wildcard tests/scenarios/*_spec.lua))

# The longest. It needs nothing more, so make starts it first.
spec-window:
	@printf 'viewer: '; $(BUSTED) tests/viewer

spec-%:
	@printf '%s: ' $*; $(BUSTED) tests/scenarios/$*_spec.lua

test: ## run all three kinds of test
	$(need) build test
	@$(MAKE) all $(UNIT_TESTS)
	@$(MAKE) --output-sync --keep-going spec-window $(SPECS) test-unit

test-unit: $(UNIT_TESTS) ## run the C unit tests
	@failed=; for test in $^; do $$test || failed="$$failed $$test"; done; \
		[ -z "$$failed" ] || { echo "Failed:$$failed" >&2; exit 1; }

test-scenarios: all ## run the Lua scenarios; ARGS goes to busted
	$(BUSTED) tests/scenarios

test-viewer: all ## drive the viewer under Xvfb; ARGS goes to busted
	$(BUSTED) tests/viewer

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

# With nodelete the module is still loaded at exit, so that a leak's stack has names.
sanitize: ## run the tests under AddressSanitizer and UBSan
	$(need) build test
	@tests/sanitize/watch $(BUILD)/sanitize/reports $(MAKE) test BUILD=$(BUILD)/sanitize CC=gcc \
		CFLAGS='-O1 -g -fno-omit-frame-pointer $(SANITIZERS)' LDFLAGS=-Wl,-z,nodelete \
		ARGS='--exclude-tags=repetitive $(ARGS)'

FUZZ_SECONDS ?= 60
FUZZERS ?= levels stored
SEEDS_levels := tests/fuzz/levels
SEEDS_stored := tests/fixtures

# What it finds is kept in the corpus, and a failing input is written beside that. Clang would
# count the end of an empty array, NULL + 0, as a pointer overflow.
fuzz: ## fuzz the readers of levels, and of saves and recordings, each for FUZZ_SECONDS
	$(need) build clang fuzz
	@$(MAKE) $(FUZZERS:%=fuzzing-%) BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZERS) -fno-sanitize=pointer-overflow'

fuzzing-%: $(BUILD)/fuzz-% always
	@mkdir -p $(BUILD)/corpus-$*
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -artifact_prefix=$(BUILD)/$*- $(ARGS) \
		$(BUILD)/corpus-$* $(SEEDS_$*)

CONFORMANCE := fights search infected buddy paths mansion import

conformance: ## check paths, the stock characters and the importer on the real levels in DATA
	$(if $(DATA),,$(error Name the folder that holds movingai/: make conformance DATA=...))
	$(need) build test
	@$(MAKE) all
	@$(MAKE) --output-sync $(CONFORMANCE:%=conformance-%)

conformance-%: always
	$(WITH_SKULK) lua5.4 tests/conformance/$*.lua '$(DATA)'

VARIANTS := gcc-O0 gcc-O3 clang-O3

determinism: ## check that compilers, optimisation levels and CPU features all give one hash
	$(need) build test clang
	@$(MAKE) $(VARIANTS:%=variant-%)
	lua5.4 tests/conformance/determinism.lua '$(LEVEL)' $(VARIANTS:%=$(BUILD)/%/skulk)

variant-%: always
	@$(MAKE) program BUILD=$(BUILD)/$* CC=$(firstword $(subst -, ,$*)) \
		CFLAGS='-$(lastword $(subst -, ,$*)) -march=native'

bench: ## measure speed against libtcod and Detour; DATA adds the Moving AI maps; BENCH picks parts
	$(need) build bench
	@$(MAKE) $(BUILD)/bench $(BUILD)/scripts
	$(BUILD)/bench $(if $(DATA),'$(DATA)')

# ---- Lint ----

.PHONY: lint lint-format lint-layers lint-lua lint-types lint-warnings lint-tidy format

lint: ## check formatting, layering, Lua types and warnings, and run the static analysers
	$(need) build test bench clang lint
	@$(MAKE) --keep-going lint-format lint-layers lint-lua lint-types lint-warnings lint-tidy

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)
	@.ci/lua-tool stylua --check $(LUA_FILES)

lint-layers:
	@lua5.4 .ci/layers.lua $(filter runtime/%,$(C_FILES))

lint-lua:
	@luacheck --quiet $(LUA_FILES)

# At the level Error, a type error would pass.
lint-types:
	@.ci/lua-tool lua-language-server --check=. --checklevel=Warning \
		--logpath='$(abspath $(BUILD))/types/log' --metapath='$(abspath $(BUILD))/types/meta'

lint-warnings:
	@$(MAKE) everything BUILD=$(BUILD)/gcc CC=gcc CXX=g++ CFLAGS='-O2 -Werror' CXXFLAGS=-Werror
	@$(MAKE) everything BUILD=$(BUILD)/clang CC=clang CXX=clang++ CFLAGS=-Werror CXXFLAGS=-Werror

lint-tidy: $(SOURCES:%=$(BUILD)/tidy/%.passed)

# The object file stands for the headers that the source includes.
$(BUILD)/tidy/%.passed: % $(call objects,%) $(wildcard .clang-tidy tests/.clang-tidy)
	$(call step,clang-tidy,$<) clang-tidy --quiet $< -- $(call includes_for,$<) \
		$(if $(filter %.c,$<),-std=c11,-std=c++17) -fno-caret-diagnostics && touch $@

format: ## format all C and Lua in place
	@clang-format -i $(C_FILES)
	@.ci/lua-tool stylua $(LUA_FILES)

# ---- The rest ----

.PHONY: install
ROOT = $(DESTDIR)$(PREFIX)

install: all ## install under PREFIX, staged in DESTDIR
	install -d '$(ROOT)/bin' '$(ROOT)/lib/skulk' '$(ROOT)/lib/lua/5.4' '$(ROOT)/include/skulk'
	install -m 755 $(BUILD)/skulk $(BUILD)/skulk.so '$(ROOT)/lib/skulk'
	rm -rf '$(ROOT)/lib/skulk/scripts'
	cp -R scripts '$(ROOT)/lib/skulk'
	chmod -R a+rX '$(ROOT)/lib/skulk/scripts'
	ln -sf ../lib/skulk/skulk '$(ROOT)/bin/skulk'
	ln -sf ../../skulk/skulk.so '$(ROOT)/lib/lua/5.4/skulk.so'
	install -m 644 $(LIBRARIES) '$(ROOT)/lib'
	install -m 644 $(filter-out %/tools.h,$(wildcard runtime/include/skulk/*.h)) '$(ROOT)/include/skulk'

clean: ## remove BUILD
	rm -rf '$(BUILD)'

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-16s%s\n", $$1, $$2 }' Makefile
	@echo
	@echo 'Variables: BUILD, CC, CFLAGS, LDFLAGS, V=1 (show commands), INSTALL_PACKAGES=no'
