# The binding for LÖVE, and Skulk beside other Luas. The Makefile includes this.

.PHONY: test-love

test-love: ## test the binding for LÖVE, and the library beside LuaJIT
	$(need) build test love
	@$(MAKE) love-specs

love-specs: all $(call objects,tests/love/game.c) $(BUILD)/plugins/mapping.so always
	$(BUSTED) tests/love/clash_spec.lua

side-by-side: love-specs
