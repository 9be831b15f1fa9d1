# `make help` lists the targets. Any of these variables can be set on the command line.
BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
OBJCOPY ?= objcopy
PREFIX ?= /usr/local
LEVEL ?= levels/showcase.lua
# For `make library`. docs/programmer/platforms.md says what they do.
EMBED_SCRIPTS ?= no
NO_DISK ?= no
export INSTALL_PACKAGES ?= yes

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
# One more than the cores, since the viewer's tests mostly wait.
MAKEFLAGS += --jobs=$(shell expr $$(nproc) + 1)
# Goals such as `clean all` or `test lint` must take turns.
ifneq ($(word 2,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
endif
.DELETE_ON_ERROR:

VERSION := $(shell sed -n 's/^.define SKULK_VERSION "\(.*\)"/\1/p' runtime/include/skulk/skulk.h)
MAJOR := $(firstword $(subst ., ,$(VERSION)))

# ---- Sources ----

RUNTIME := runtime/* runtime/tools/* runtime/tools/viewer/*
PLUGIN_LOADER := $(wildcard runtime/plugin/*.c)
PROGRAM_SOURCES := $(filter runtime/tools/%,$(wildcard $(RUNTIME:=/*.c))) $(PLUGIN_LOADER)
IMPORT_SOURCES := $(wildcard runtime/import/*.c runtime/import/*.cpp)
LIBRARY_SOURCES := $(filter-out $(PLUGIN_LOADER) $(IMPORT_SOURCES), \
	$(wildcard runtime/*/*.c bindings/script/*.c))
MODULE_SOURCES := $(wildcard bindings/host/*.c runtime/tools/os/*.c) $(PLUGIN_LOADER)
UNIT_SOURCES := $(wildcard tests/unit/*_test.c)
BENCH_SOURCES := $(wildcard tests/bench/*.c tests/bench/*.cpp)
REFERENCE_SOURCES := $(wildcard tests/conformance/*.cpp)
FUZZ_SOURCES := $(wildcard tests/fuzz/*.c)
EXAMPLE_SOURCES := $(wildcard docs/examples/*/*.c)
PLUGIN_SOURCES := $(wildcard tests/plugins/*.c)
PROBE_SOURCES := tests/portability/play.c tests/portability/files.c
# These see only what a game would.
CLIENT_SOURCES := $(EXAMPLE_SOURCES) $(PLUGIN_SOURCES) $(PROBE_SOURCES) $(wildcard tests/install/*.c tests/install/*/*.c tests/love/*.c)
SOURCES := $(sort $(LIBRARY_SOURCES) $(IMPORT_SOURCES) $(PROGRAM_SOURCES) $(MODULE_SOURCES) \
	$(UNIT_SOURCES) $(BENCH_SOURCES) $(REFERENCE_SOURCES) $(FUZZ_SOURCES) $(CLIENT_SOURCES) \
	$(wildcard tests/portability/*.c))
HEADERS := $(wildcard runtime/include/skulk/*.h runtime/include/skulk/*/*.h $(RUNTIME:=/*.h) bindings/*/*.h tests/*/*.h)
C_FILES := $(SOURCES) $(HEADERS) $(wildcard tests/sanitize/*.c docs/examples/*/*.h)
LUA_FILES := $(wildcard bindings scripts levels tests docs .ci/*.lua .ci/reference)

objects = $(patsubst %,$(BUILD)/objects/%.o,$1)
UNIT_TESTS := $(UNIT_SOURCES:%.c=$(BUILD)/%)

# ---- Flags ----

# Asked only when a recipe needs the answer, which may be after the package has been installed.
pkg_config = $(shell pkg-config $1)$(if $(filter 0,$(.SHELLSTATUS)),,$(error \
	`pkg-config $1` failed. On Debian, `make packages` installs what the build needs))
includes = $(patsubst -I%,-isystem %,$(call pkg_config,--cflags $1))
libraries = $(call pkg_config,--libs $1) -lm

IMPORT_USES := expat yajl zlib libzstd tinygltf tinyobjloader
PROGRAM_USES := lua5.4 jansson zlib sdl2 SDL2_ttf SDL2_image fontconfig x11 xkbcommon
UNIT_USES := lua5.4 cmocka
BENCH_USES := lua5.4 libtcod
# Debian's Recast comes without a pkg-config file.
RECAST_INCLUDES ?= -isystem /usr/include/recastnavigation
RECAST_LIBRARIES ?= -lDetourCrowd -lDetour -lRecast
CXX_LIBRARY ?= -lstdc++
IMPORT_LIBRARIES = $(call libraries,$(IMPORT_USES)) $(filter-out -lDetour%,$(RECAST_LIBRARIES)) $(CXX_LIBRARY)

# SDL.h would bring in every vector intrinsic, which takes longer to read than most files to compile.
LEAN_SDL := -DSDL_DISABLE_IMMINTRIN_H

LIBRARY_OPTIONS := $(if $(filter yes,$(EMBED_SCRIPTS)),-DSKULK_EMBED_SCRIPTS -I$(BUILD)/generated) \
	$(if $(filter yes,$(NO_DISK)),-DSKULK_NO_DISK)
ifneq ($(strip $(LIBRARY_OPTIONS)),)
ifneq ($(filter-out library clean $(BUILD)/%,$(or $(MAKECMDGOALS),all)),)
$(error EMBED_SCRIPTS and NO_DISK are for `make library`. The program needs its files)
endif
endif

# The include flags for one source file.
includes_for = $(if $(filter $1,$(CLIENT_SOURCES)),,-D_XOPEN_SOURCE=700 -Iruntime -Ibindings) \
	-Iruntime/include $(CPPFLAGS) $(or \
	$(if $(filter $1,$(EXAMPLE_SOURCES)),$(call includes,lua5.4 sdl2)), \
	$(if $(filter $1,$(PROGRAM_SOURCES)),$(call includes,$(PROGRAM_USES)) $(LEAN_SDL)), \
	$(if $(filter $1,$(IMPORT_SOURCES) $(REFERENCE_SOURCES)),$(call includes,$(IMPORT_USES)) $(RECAST_INCLUDES)), \
	$(if $(filter $1,$(UNIT_SOURCES)),$(call includes,$(UNIT_USES))), \
	$(if $(filter $1,$(BENCH_SOURCES)),$(call includes,$(BENCH_USES)) $(RECAST_INCLUDES)), \
	$(call includes,lua5.4))

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow $(WERROR)
# These come last, so that no CFLAGS can make the simulation depend on the compiler or the CPU.
DETERMINISM := -fno-fast-math -ffp-contract=off
# To pair up a point's x and y, gcc passes them through memory, where the CPU has to wait for them.
TUNING := -fno-tree-slp-vectorize
ALL_CFLAGS = -std=c11 $(WARNINGS) -fPIC -fvisibility=hidden $(TUNING) $(CFLAGS) $(DETERMINISM)
ALL_CXXFLAGS = -std=c++17 $(WARNINGS) -fPIC -fvisibility=hidden $(CXXFLAGS) $(DETERMINISM)

# ---- Building ----

.PHONY: all library program everything packages clean help always

LIBRARIES := $(foreach name,libskulk libskulk-import,$(BUILD)/$(name).a $(BUILD)/$(name).so)
STOCK := $(BUILD)/share/skulk/scripts

all: program $(BUILD)/skulk.so $(LIBRARIES) ## build the program, the libraries and the Lua module
library: $(BUILD)/libskulk.a $(BUILD)/libskulk.so $(STOCK) ## build libskulk alone; takes EMBED_SCRIPTS=yes and NO_DISK=yes
program: $(BUILD)/skulk $(STOCK)
everything: all test-programs $(BUILD)/bench $(BUILD)/mesh-answers $(call objects,$(CLIENT_SOURCES))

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

# Only these heed the options, so the rest need not be compiled again.
OPTIONAL_OBJECTS := $(call objects,runtime/base/os.c runtime/script/embedded.c)
$(OPTIONAL_OBJECTS): $(BUILD)/options $(if $(filter yes,$(EMBED_SCRIPTS)),$(BUILD)/generated/skulk_scripts.inc)
$(OPTIONAL_OBJECTS): private ALL_CFLAGS += $(LIBRARY_OPTIONS)

$(BUILD)/options: always
	$(call remember,$(LIBRARY_OPTIONS))

$(BUILD)/generated/skulk_scripts.inc: always
	@mkdir -p $(@D) && runtime/packaging/embed scripts > $@.new && { cmp -s $@.new $@ || cp $@.new $@; }

# The assembler reads these, and lists no dependencies.
$(call objects,runtime/tools/report/page.c): $(wildcard runtime/tools/report/page/*)

-include $(patsubst %.o,%.d,$(call objects,$(SOURCES)))

LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES))
IMPORT_OBJECTS := $(call objects,$(IMPORT_SOURCES))
# The importer has a copy of its own of these, which libskulk does not export.
BASE_OBJECTS := $(call objects,$(wildcard runtime/base/*.c) runtime/world/entity_kinds.c)

# libskulk.so has a copy of this sealed inside. Where there is none, it uses the shared Lua.
LUA_ARCHIVE ?= $(wildcard $(shell $(CC) -print-file-name=liblua5.4.a))
OUTER_LUA := $(call objects,runtime/api/outer_lua.c)

$(BUILD)/lua-archive: always
	$(call remember,$(LUA_ARCHIVE) $(if $(LUA_ARCHIVE),$(shell cksum <$(LUA_ARCHIVE))))

$(BUILD)/objects/sealed.o: $(filter-out $(OUTER_LUA),$(LIBRARY_OBJECTS)) $(BUILD)/sources $(BUILD)/lua-archive
	$(call step,seal,$@) LD='$(LD)' OBJCOPY='$(OBJCOPY)' \
		runtime/packaging/seal $@ '$(LUA_ARCHIVE)' $(filter %.o,$^)

$(BUILD)/libskulk.a: $(LIBRARY_OBJECTS)
$(BUILD)/libskulk.so.$(VERSION): $(BUILD)/objects/sealed.o $(OUTER_LUA)
$(BUILD)/libskulk-import.a $(BUILD)/libskulk-import.so.$(VERSION): $(IMPORT_OBJECTS) $(BASE_OBJECTS)
$(BUILD)/libskulk.so.$(VERSION): NEEDS = $(call libraries,lua5.4)
$(BUILD)/libskulk-import.so.$(VERSION): NEEDS = $(IMPORT_LIBRARIES)

# Joined into one object, in which the internal names can be local and so never clash with a game's.
$(filter %.a,$(LIBRARIES)): $(BUILD)/%.a: $(BUILD)/sources
	$(call step,archive,$@) $(LD) -r --force-group-allocation -o $(BUILD)/objects/$*.o $(filter %.o,$^) && \
		$(OBJCOPY) --localize-hidden --wildcard --keep-global-symbol='skulk_*' $(BUILD)/objects/$*.o && \
		rm -f $@ && $(AR) rcsD $@ $(BUILD)/objects/$*.o

# The C++ library's templates would be exported, whatever the visibility.
$(BUILD)/%.so.$(VERSION): $(BUILD)/sources
	$(call link,$(CC)) -shared -Wl,-soname,$*.so.$(MAJOR),--no-undefined,--as-needed $(NEEDS) \
		-Wl,--version-script=runtime/packaging/exports.map

$(filter %.so,$(LIBRARIES)): %: %.$(VERSION)
	@ln -sf $(<F) $@.$(MAJOR) && ln -sf $(@F).$(MAJOR) $@

# For tests, which call internal functions.
$(BUILD)/internal.a: $(LIBRARY_OBJECTS) $(BUILD)/sources
	$(call step,archive,$@) rm -f $@ && $(AR) rcs $@ $(filter %.o,$^)

# The program and the module each hold the whole library, and answer to its soname. So a plugin that
# was linked with -lskulk gets their copy, and loads even where libskulk.so is not on the path.
AS_LIBSKULK := -Wl,-soname,libskulk.so.$(MAJOR)

# Not linked to Lua: the module must use the copy inside the program that loads it.
$(BUILD)/skulk.so: $(call objects,$(MODULE_SOURCES)) $(IMPORT_OBJECTS) $(LIBRARY_OBJECTS) $(BUILD)/sources
	$(call link,$(CC)) -shared $(AS_LIBSKULK) $(IMPORT_LIBRARIES) -ldl

PROGRAM_OBJECTS := $(call objects,$(PROGRAM_SOURCES))

$(BUILD)/skulk: $(PROGRAM_OBJECTS) $(IMPORT_OBJECTS) $(LIBRARY_OBJECTS) $(BUILD)/sources
	$(call link,$(CC)) -rdynamic $(AS_LIBSKULK) $(call libraries,$(PROGRAM_USES)) $(IMPORT_LIBRARIES) -ldl

# Where skulk_stock_scripts() looks, as it does under a prefix.
$(STOCK):
	@mkdir -p $(@D) && ln -sfnr scripts $@

# Installs whichever Debian packages of some groups are missing. A target that uses it builds in
# a second make, which starts once the compiler and the headers are there.
need = @.ci/packages

packages: ## install the Debian packages that the build needs
	$(need) build

# ---- Running ----

.PHONY: run screenshots

run: ## play LEVEL in the viewer, with the options in ARGS
	$(need) build
	@$(MAKE) program
	$(BUILD)/skulk play '$(LEVEL)' --screenshot $(BUILD)/skulk.png $(ARGS)

screenshots: ## draw the manual's pictures afresh
	$(need) build test browser love
	@$(MAKE) program love
	SKULK='$(abspath $(BUILD))/skulk' docs/images/draw

include tests/tests.mk .ci/lint.mk runtime/packaging/packaging.mk
include tests/portability/portability.mk
include tests/love/love.mk
include tests/debug/debug.mk
include bindings/csharp/csharp.mk

clean: ## remove BUILD
	rm -rf '$(BUILD)'

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-18s%s\n", $$1, $$2 }' \
		$(filter-out %.d,$(MAKEFILE_LIST))
	@echo
	@echo 'Variables: BUILD, CC, CFLAGS, LDFLAGS, WERROR=-Werror, V=1 (show commands), INSTALL_PACKAGES=no'
