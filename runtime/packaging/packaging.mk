# Installing, and making the archive and the Debian package. The Makefile includes this.

.PHONY: install uninstall dist deb lint-deb test-cmake

PACKAGING = BUILD='$(BUILD)' VERSION=$(VERSION) runtime/packaging

# The scripts read these from the environment, so that a path may hold any character.
export PREFIX DESTDIR

install: all ## install under PREFIX, staged in DESTDIR
	@$(PACKAGING)/install

uninstall: ## remove what install put under PREFIX
	@$(PACKAGING)/uninstall

dist: ## make the source archive, in BUILD
	@$(PACKAGING)/dist

deb: ## make a Debian package, in BUILD
	$(need) build deb
	@$(MAKE) all
	@$(PACKAGING)/deb

# Lintian's findings about a maintainer's address and a licence, which the sources do not have.
UNCHOSEN := malformed-contact,bogus-mail-host-in-debian-changelog,copyright-without-copyright-notice

lint-deb: deb ## check that package with lintian
	$(need) lintian
	lintian --fail-on error,warning --suppress-tags $(UNCHOSEN) $(BUILD)/skulk_$(VERSION)_*.deb

test-cmake: ## build a game with CMake in each way, and compare its hashes with the program's
	$(need) build package
	@$(MAKE) all
	@tests/install/cmake '$(BUILD)'

side-by-side: test-cmake
