# Checks of the sources, and the files made from them. The Makefile includes this.

LINTS := $(addprefix lint-,format layers lua types starter reference links manual cmake csharp warnings tidy)

.PHONY: lint $(LINTS) format reference side-by-side

lint: ## check formatting, layering, links, Lua types and warnings, and run the static analysers
	$(need) build test bench lint
	@$(MAKE) --keep-going $(LINTS)

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)
	@.ci/lua-tool stylua --check $(LUA_FILES)

lint-layers:
	@lua5.4 .ci/layers.lua $(filter runtime/% bindings/%,$(C_FILES))

lint-lua:
	@luacheck --quiet $(LUA_FILES)

# At the level Error, a type error would pass.
lint-types:
	@.ci/lua-tool lua-language-server --check=. --checklevel=Warning \
		--logpath='$(abspath $(BUILD))/types/log' --metapath='$(abspath $(BUILD))/types/meta'

# What a designer's editor would say about a new folder.
lint-starter: program
	@rm -rf $(BUILD)/starter && $(BUILD)/skulk new $(BUILD)/starter/mine >/dev/null
	@.ci/lua-tool lua-language-server --check=$(BUILD)/starter/mine --checklevel=Warning \
		--logpath='$(abspath $(BUILD))/starter/log' --metapath='$(abspath $(BUILD))/starter/meta'

# The generated pages of docs/reference, and the command that prints each.
GENERATED := lua params
PRINT_lua = lua5.4 .ci/reference/write.lua $(sort $(wildcard bindings/types/*.lua))
PRINT_params = lua5.4 .ci/reference/params.lua scripts

reference: $(GENERATED:%=reference-%) ## write the Lua reference and the tables of params
lint-reference: $(GENERATED:%=lint-reference-%)

reference-%: always
	@mkdir -p $(BUILD) && $(PRINT_$*) > $(BUILD)/$*.md && mv $(BUILD)/$*.md docs/reference/$*.md

lint-reference-%: always
	@$(PRINT_$*) | cmp -s - docs/reference/$*.md || \
		{ echo 'docs/reference/$*.md is stale. `make reference` mends it.' >&2; exit 1; }

lint-links:
	@find Makefile CMakeLists.txt *.md .luacheckrc .ci bindings docs levels runtime scripts tests -type f \
		-exec lua5.4 .ci/links.lua {} +

lint-manual:
	@! groff -man -ww -z runtime/packaging/skulk.1 2>&1 | grep .

lint-cmake:
	@cmake-lint --suppress-decorations --config-files .ci/cmake-lint.json -- CMakeLists.txt \
		$(wildcard runtime/packaging/cmake/* tests/install/*/CMakeLists.txt)

# With WERROR set, the usual build is the check, and nothing is compiled twice. Clang's warnings
# come from lint-tidy. That also needs the objects, so they are built here by the same make.
ifdef WERROR
lint-warnings: everything
else
lint-warnings:
	@$(MAKE) everything BUILD=$(BUILD)/gcc CC=gcc CXX=g++ CFLAGS=-O2 CXXFLAGS=-O2 WERROR=-Werror
endif

lint-tidy: $(SOURCES:%=$(BUILD)/tidy/%.passed)

# The object file stands for the headers that the source includes.
$(BUILD)/tidy/%.passed: % $(call objects,%) $(wildcard .clang-tidy tests/.clang-tidy)
	$(call step,clang-tidy,$<) clang-tidy --quiet '--checks=clang-diagnostic-*' $< -- \
		$(call includes_for,$<) $(WARNINGS) \
		$(if $(filter %.c,$<),-std=c11,-std=c++17) -fno-caret-diagnostics && touch $@

format: ## format all C and Lua in place
	@clang-format -i $(C_FILES)
	@.ci/lua-tool stylua $(LUA_FILES)

# For .ci/run, once `everything` is built. These share the cores, so that none idles at a step's end.
side-by-side: conformance sanitize-threads lint
