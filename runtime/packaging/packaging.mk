# Installing, and making the archive and the Debian package. The Makefile includes this.

.PHONY: install uninstall dist deb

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
