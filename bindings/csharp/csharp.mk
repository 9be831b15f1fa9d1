# The C# binding. The Makefile includes this.

.PHONY: csharp run-csharp test-csharp test-mono portability-csharp lint-csharp format-csharp

CSHARP_BUILD := $(abspath $(BUILD))/csharp
CSHARP_SOLUTION := bindings/csharp/Skulk.sln
CSHARP_SOURCES := $(wildcard $(addprefix bindings/csharp/,.editorconfig *.props *.sln */*.* */*/*.cs))
CSHARP_TESTS := $(CSHARP_BUILD)/bin/Tests/release/Tests.dll
CSHARP_EXAMPLE := $(CSHARP_BUILD)/bin/Example/release/Example.dll

DOTNET_SDK = env Configuration=Release ArtifactsPath='$(CSHARP_BUILD)' .ci/dotnet
# Not BUILD itself, where .NET would take the Lua module skulk.so for the library.
WITH_NATIVE = BUILD='$(BUILD)' LD_LIBRARY_PATH='$(CSHARP_BUILD)/native'

$(CSHARP_BUILD)/built: $(CSHARP_SOURCES)
	$(call step,build,$(CSHARP_SOLUTION)) $(DOTNET_SDK) build $(CSHARP_SOLUTION) --configuration Release \
		--verbosity quiet -maxCpuCount:1 -warnaserror -consoleLoggerParameters:NoSummary && touch $@

csharp: $(CSHARP_BUILD)/built program $(filter %.so,$(LIBRARIES)) ## build the C# binding, its tests and its example
	@mkdir -p '$(CSHARP_BUILD)/native' && ln -sf ../../libskulk.so ../../libskulk-import.so '$(CSHARP_BUILD)/native'

run-csharp: ## play the C# example in the terminal; ARGS names a file to record to
	$(need) build
	@$(MAKE) csharp </dev/null
	@$(WITH_NATIVE) $(DOTNET_SDK) '$(CSHARP_EXAMPLE)' $(ARGS)

test-csharp: csharp ## test the C# binding and its example on .NET
	@$(WITH_NATIVE) $(DOTNET_SDK) '$(CSHARP_TESTS)' $(ARGS)
	@$(WITH_NATIVE) bindings/csharp/Tests/play-example $(DOTNET_SDK) '$(CSHARP_EXAMPLE)'

portability-csharp: csharp ## check hashes, saves and recordings from C# against the native program
	@$(WITH_NATIVE) $(DOTNET_SDK) '$(CSHARP_TESTS)' Portability

test-mono: csharp ## test the C# binding on Mono, and compiled ahead of time
	$(need) mono
	@$(WITH_NATIVE) bindings/csharp/Tests/on-mono '$(CSHARP_TESTS)'

# The build has run the analysers, with warnings as errors.
lint-csharp: $(CSHARP_BUILD)/built ## check the C# with dotnet format
	@$(DOTNET_SDK) format $(CSHARP_SOLUTION) --no-restore --verify-no-changes --severity warn

format-csharp: ## format the C# in place
	@$(DOTNET_SDK) format $(CSHARP_SOLUTION) --severity warn

# Made before lint starts its own make, which would otherwise build beside the tests.
lint: $(CSHARP_BUILD)/built

side-by-side: test-csharp portability-csharp
