# The binding for LÖVE, and Skulk beside other Luas. The Makefile includes this.

.PHONY: love run-love test-love portability-love love-declarations lint-love-types

# skulk/ holds all that a game needs. The example is linked, so that edits to it reload.
love: $(BUILD)/libskulk.so ## put the binding for LÖVE and its example in BUILD/love
	@rm -rf $(BUILD)/love && mkdir $(BUILD)/love
	@cp -R bindings/love/skulk $(BUILD)/love && cp -RL scripts $< $(BUILD)/love/skulk
	@ln -sr bindings/love/*.lua bindings/love/example $(BUILD)/love

run-love: ## play the example for LÖVE
	$(need) build love
	@$(MAKE) love
	love $(BUILD)/love

love-declarations: ## copy the headers' declarations into the binding for LÖVE
	@mkdir -p $(BUILD) && lua5.4 tests/love/headers.lua --print >$(BUILD)/declarations.lua
	@mv $(BUILD)/declarations.lua bindings/love/skulk

test-love: ## test the binding for LÖVE, and the library beside LuaJIT
	$(need) build test love
	@$(MAKE) love-specs

love-specs: all love $(call objects,tests/love/game.c) $(BUILD)/plugins/mapping.so always
	@$(BUSTED) tests/love/clash_spec.lua tests/love/love_spec.lua
	@SKULK='$(abspath $(BUILD))/skulk' LD_LIBRARY_PATH='$(abspath $(BUILD))' \
		LUA_PATH='tests/love/?.lua;bindings/love/?.lua;bindings/love/?/init.lua;;' \
		luajit "$$(command -v busted)" $(ARGS) tests/love/headers_spec.lua tests/love/binding_spec.lua

portability-love: ## check that every stock level has the program's hash in LÖVE
	$(need) build test love
	@$(MAKE) love-hashes

LOVE_SECONDS ?= 60
love-hashes: all love always
	@$(WITH_SKULK) lua5.4 tests/love/portability.lua $(LOVE_SECONDS)

lint: lint-love-types
lint-love-types:
	@.ci/lua-tool lua-language-server --check=bindings/love --checklevel=Warning \
		--logpath='$(abspath $(BUILD))/love-types/log' --metapath='$(abspath $(BUILD))/love-types/meta'

side-by-side: love-specs love-hashes
side-by-side: LOVE_SECONDS = 10
