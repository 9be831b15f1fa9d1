# The library, built for other platforms and compared with this one. The Makefile includes this.

# The folders that hold Lua 5.4's C and jansson's. An empty one is filled from Debian's sources.
LUA_SOURCE ?= $(BUILD)/lua-source
JANSSON_SOURCE ?= $(BUILD)/jansson-source
PORTABILITY_SECONDS ?= 60
PORTABILITY_CFLAGS ?= -O1

CROSS_PLATFORMS := windows msvc arm wasm
PORTED := $(BUILD)/portability

.PHONY: portability $(addprefix portability-,$(CROSS_PLATFORMS) nodisk sources sample)

portability: ## check that Windows, ARM, WebAssembly and the bindings give the hashes that Linux does
	$(need) build test $(CROSS_PLATFORMS)
	@$(MAKE) portability-sources
	@$(MAKE) program
	@$(MAKE) --output-sync --keep-going $(addprefix ported-,$(CROSS_PLATFORMS) nodisk)
	@$(MAKE) portability-love
	@$(MAKE) portability-csharp

$(CROSS_PLATFORMS:%=portability-%): portability-%:
	$(need) build test $*
	@$(MAKE) portability-sources
	@$(MAKE) ported-$*

portability-nodisk:
	$(need) build test
	@$(MAKE) ported-nodisk

portability-sources:
	@.ci/sources lua5.4='$(LUA_SOURCE)' jansson='$(JANSSON_SOURCE)'

# For .ci/run. What it shares with the other checks is built first.
side-by-side: portability-sample
portability-sample: everything portability-sources
	@$(MAKE) ported-windows ported-nodisk PORTABILITY_CFLAGS=-O0 PORTABILITY_SECONDS=4

# ---- How each compiles, links and runs ----

WINE_HEADERS ?= /usr/include/wine/wine
WINE_LIBRARIES ?= /usr/lib/x86_64-linux-gnu/wine/x86_64-windows
WINE = env WINEPREFIX='$(abspath $(PORTED))/wine' WINEDEBUG=-all LC_ALL=C.UTF-8 DISPLAY= \
	WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= wine
EMBEDDING := -DSKULK_EMBED_SCRIPTS -I$(BUILD)/generated

CC_windows := x86_64-w64-mingw32-gcc
FLAGS_windows := -DSKULK_BUILD_DLL
RUN_windows = $(WINE)

# Not MSVC, but clang in its dialect, with no __GNUC__, and with Wine's headers for its C library.
CC_msvc := clang --target=x86_64-pc-windows-msvc
FLAGS_msvc := $(EMBEDDING) -U__BYTE_ORDER__ -U__ORDER_BIG_ENDIAN__ -D_UCRT \
	-idirafter $(WINE_HEADERS)/msvcrt -idirafter $(WINE_HEADERS)/windows
LUA_FLAGS_msvc := -Dl_signalT=int
LINK_msvc := -fuse-ld=lld -nostdlib -Wl,-entry:mainCRTStartup,-subsystem:console,-nodefaultlib \
	$(patsubst %,-Xlinker $(WINE_LIBRARIES)/lib%.a,ucrtbase winecrt0 kernel32 advapi32 ntdll)
RUN_msvc = $(WINE)

# Below -O2, gcc would fuse no sums even if it were allowed to.
CC_arm := aarch64-linux-gnu-gcc
FLAGS_arm := -O2
LINK_arm := -static -lm
RUN_arm := qemu-aarch64

CC_wasm := emcc
FLAGS_wasm := $(EMBEDDING)
LINK_wasm := -O1 -sNODERAWFS -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB -sEXIT_RUNTIME
RUN_wasm := node

# ---- Building ----

LUA_PARTS := $(filter-out lua.c luac.c ltests.c,$(notdir $(wildcard $(LUA_SOURCE)/l*.c)))
ported_objects = $(LIBRARY_SOURCES:%=$(PORTED)/$1/%.o) $(LUA_PARTS:%=$(PORTED)/$1/lua/%.o)
cross_compile = $(call step,compile for $1:,$<) $(LAUNCHER) $(CC_$1) -std=c11 $(PORTABILITY_CFLAGS) \
	$(DETERMINISM) $(FLAGS_$1) -isystem $(LUA_SOURCE) -MMD -MP -c -o $@ $<

define ported_rules
$(PORTED)/$1/flags: always
	$$(call remember,$$(CC_$1) $$(FLAGS_$1) $$(PORTABILITY_CFLAGS) $$(LUA_SOURCE))
$(PORTED)/$1/lua/%.c.o: $(LUA_SOURCE)/%.c $(PORTED)/$1/flags
	$$(call cross_compile,$1) -w $$(LUA_FLAGS_$1)
$(PORTED)/$1/tests/%.c.o: private FLAGS_windows :=
$(PORTED)/$1/%.c.o: %.c $(PORTED)/$1/flags
	$$(call cross_compile,$1) $$(WARNINGS) -Wvla -Iruntime -Iruntime/include -Ibindings
$(PORTED)/$1/runtime/script/embedded.c.o: $(BUILD)/generated/skulk_scripts.inc
-include $(wildcard $(PORTED)/$1/*/*/*.d $(PORTED)/$1/*/*/*/*.d)
endef
$(foreach platform,$(CROSS_PLATFORMS),$(eval $(call ported_rules,$(platform))))

cross_link = $(call step,link,$@) $(CC_$1) -o $@ $(filter %.o %.dll,$^) $(LINK_$1)

$(PORTED)/windows/skulk.dll: $(call ported_objects,windows) $(BUILD)/sources
	$(call cross_link,windows) -shared

PROBES_windows := $(addprefix $(PORTED)/windows/,play.exe files.exe)
$(PROBES_windows): $(PORTED)/windows/%.exe: $(PORTED)/windows/tests/portability/%.c.o $(PORTED)/windows/skulk.dll
	$(call cross_link,windows)

# The program, less its viewer and its importer.
HEADLESS := $(patsubst %,$(PORTED)/windows/%.o,tests/portability/headless.c \
	$(filter-out runtime/tools/viewer/%,$(PROGRAM_SOURCES)))
JANSSON := $(patsubst $(JANSSON_SOURCE)/%,$(PORTED)/windows/jansson/%.o,$(wildcard $(JANSSON_SOURCE)/*.c))
JANSSON_CONFIG := $(PORTED)/windows/jansson/jansson_config.h

$(HEADLESS) $(JANSSON): $(JANSSON_CONFIG)
$(HEADLESS) $(JANSSON): private FLAGS_windows := -isystem $(JANSSON_SOURCE) -isystem $(dir $(JANSSON_CONFIG))
$(JANSSON_CONFIG):
	@mkdir -p $(@D) && cp $(call pkg_config,--variable=includedir jansson)/$(@F) $@
	@echo "#define HAVE_STDINT_H 1" > $(@D)/jansson_private_config.h
$(JANSSON): $(PORTED)/windows/jansson/%.o: $(JANSSON_SOURCE)/% $(PORTED)/windows/flags
	$(call cross_compile,windows) -w -DHAVE_CONFIG_H

$(PORTED)/windows/skulk.exe: $(HEADLESS) $(JANSSON) $(PORTED)/windows/skulk.dll
	$(call cross_link,windows) -static -lz

$(PORTED)/windows/plugin.dll: $(PORTED)/windows/tests/plugins/empty.c.o
	$(call cross_link,windows) -shared

ported-windows: $(addprefix $(PORTED)/windows/,skulk.exe plugin.dll)

PROBES_msvc := $(addprefix $(PORTED)/msvc/,play.exe files.exe)
$(PROBES_msvc): $(PORTED)/msvc/%.exe: $(PORTED)/msvc/tests/portability/%.c.o $(call ported_objects,msvc)
	$(call cross_link,msvc)

PROBES_arm := $(addprefix $(PORTED)/arm/,play files)
$(PROBES_arm): $(PORTED)/arm/%: $(PORTED)/arm/tests/portability/%.c.o $(call ported_objects,arm)
	$(call cross_link,arm)

# A folder at a time, since emcc takes longer to start than to compile a file.
WASM_FOLDERS := $(sort $(patsubst %/,%,$(dir $(LIBRARY_SOURCES))))
wasm_compile = $(call step,compile for wasm:,$@) $(CC_wasm) -std=c11 $(PORTABILITY_CFLAGS) $(DETERMINISM) \
	$(FLAGS_wasm) -isystem $(LUA_SOURCE) -r -o $@ $1

$(WASM_FOLDERS:%=$(PORTED)/wasm/%.o): $(PORTED)/wasm/%.o: $(LIBRARY_OBJECTS) $(PORTED)/wasm/flags \
		$(BUILD)/generated/skulk_scripts.inc
	$(call wasm_compile,$(filter $*/%,$(LIBRARY_SOURCES))) $(WARNINGS) -Iruntime -Iruntime/include -Ibindings

$(PORTED)/wasm/lua.o: $(LUA_PARTS:%=$(LUA_SOURCE)/%) $(PORTED)/wasm/flags
	$(call wasm_compile,$(filter %.c,$^)) -w

PROBES_wasm := $(PORTED)/wasm/play.js
$(PROBES_wasm): $(patsubst %,$(PORTED)/wasm/%.o,tests/portability/play.c lua $(WASM_FOLDERS))
	$(call cross_link,wasm)

# For this machine, so it shares the usual build's objects.
$(PORTED)/nodisk/%.c.o: %.c $(call objects,%.c) $(BUILD)/generated/skulk_scripts.inc
	$(call step,compile for no disk:,$<) $(CC) $(call includes_for,$<) $(ALL_CFLAGS) $(EMBEDDING) \
		-DSKULK_NO_DISK -c -o $@ $<

$(PORTED)/nodisk/skulk.o: $(filter-out $(OPTIONAL_OBJECTS),$(LIBRARY_OBJECTS)) \
		$(OPTIONAL_OBJECTS:$(BUILD)/objects/%=$(PORTED)/nodisk/%)
	$(call step,link,$@) $(LD) -r -o $@ $^

PROBES_nodisk := $(PORTED)/nodisk/play
$(PROBES_nodisk): $(call objects,tests/portability/play.c) $(PORTED)/nodisk/skulk.o
	$(call link,$(CC)) $(call libraries,lua5.4)

# Made before any test, so that two do not make it at once.
$(PORTED)/wine/made:
	$(call step,make,$(@D)) $(WINE) wineboot --init >/dev/null 2>&1 && touch $@

# ---- Checking ----

$(foreach platform,$(CROSS_PLATFORMS) nodisk,$(eval ported-$(platform): $(PROBES_$(platform))))
ported-windows ported-msvc: $(PORTED)/wine/made

ported-%: $(BUILD)/skulk $(STOCK) always
	@lua5.4 tests/portability/check.lua $* '$(BUILD)' $(PORTABILITY_SECONDS) $(RUN_$*)
