# Installing and packaging; part of the Makefile.
#   make install|uninstall [PREFIX=/usr/local] [DESTDIR=]
#   make dist   build/redactfs-VERSION.tar.gz
#   make deb    build/redactfs_VERSION_ARCHITECTURE.deb; needs `tools/install-packages.sh build gpu deb`
.PHONY: install uninstall dist deb

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
UNITDIR ?= $(PREFIX)/lib/systemd/system
BASHDIR ?= $(DATADIR)/bash-completion/completions
ZSHDIR ?= $(DATADIR)/zsh/site-functions

PACKAGING := tools/package

# $(call each_installed,VERB) makes a command VERB(mode, file, path) for each file that is installed.
define each_installed
$(call $(1),755,$(BUILD)/redactfs,$(BINDIR)/redactfs)
$(foreach page,$(wildcard man/*),
$(call $(1),644,$(page),$(MANDIR)/man$(subst .,,$(suffix $(page)))/$(notdir $(page))))
$(foreach script,$(wildcard tools/redactfs-*.sh),
$(call $(1),755,$(script),$(DATADIR)/redactfs/$(notdir $(script))))
$(call $(1),644,$(PACKAGING)/redactfs@.service,$(UNITDIR)/redactfs@.service)
$(call $(1),644,$(PACKAGING)/completion.bash,$(BASHDIR)/redactfs)
$(call $(1),644,$(PACKAGING)/completion.zsh,$(ZSHDIR)/_redactfs)
$(call $(1),644,README.md,$(DATADIR)/doc/redactfs/README.md)
$(call $(1),644,LICENSE,$(DATADIR)/doc/redactfs/LICENSE)
$(call $(1),644,model/README.md,$(DATADIR)/doc/redactfs/model.md)
endef
put = install -D -m $(1) $(2) '$(DESTDIR)$(3)'
take = $(RM) '$(DESTDIR)$(3)'

install: $(BUILD)/redactfs
	$(call each_installed,put)
	sed -i 's|^ExecStart=redactfs|ExecStart="$(BINDIR)/redactfs"|' '$(DESTDIR)$(UNITDIR)/redactfs@.service'

uninstall:
	$(call each_installed,take)
	$(RM) -d '$(DESTDIR)$(DATADIR)/redactfs' '$(DESTDIR)$(DATADIR)/doc/redactfs'

RELEASE = redactfs-$(shell sed -n 's/^static const char VERSION\[\] = "\(.*\)";/\1/p' tools/redactfs.c)
RELEASE_DATE = $(shell sed -n '/^ -- /{s/.*>  //p;q}' $(PACKAGING)/debian/changelog)
# An unpacked release has no repository, and nothing that one would ignore but the build.
LIST_SOURCES = $(if $(wildcard .git),git -c 'safe.directory=$(CURDIR)' ls-files -z, \
	find . -path ./build -prune -o -type f -printf '%P\0')

dist:
	@mkdir -p $(BUILD)
	$(LIST_SOURCES) >$(BUILD)/sources
	LC_ALL=C sort -z $(BUILD)/sources | tar --create --null --files-from=- --format=ustar \
		--transform='s|^|$(RELEASE)/|' --mtime='$(RELEASE_DATE)' --owner=0 --group=0 --numeric-owner \
		--mode=a+rX,u+w,go-w --use-compress-program='gzip -n' --file=$(BUILD)/$(RELEASE).tar.gz

BUILD_DEPENDS = $(shell awk '$$1 == "build" || $$1 == "gpu" { for (i = 2; i <= NF; i++) \
	if ($$i !~ /^(gcc|libc6-dev|make)$$/) printf ", %s", $$i }' tools/packages.txt)

# From the release, so that it is known to be whole.
deb: dist
	$(RM) -r $(BUILD)/deb
	mkdir $(BUILD)/deb
	tar -xf $(BUILD)/$(RELEASE).tar.gz -C $(BUILD)/deb
	cp -R $(BUILD)/deb/$(RELEASE)/$(PACKAGING)/debian $(BUILD)/deb/$(RELEASE)
	sed -i '/^Build-Depends:/s/$$/$(BUILD_DEPENDS)/' $(BUILD)/deb/$(RELEASE)/debian/control
	@dpkg-checkbuilddeps $(BUILD)/deb/$(RELEASE)/debian/control || \
		{ echo 'Run first: tools/install-packages.sh build gpu deb' >&2; exit 1; }
	cd $(BUILD)/deb/$(RELEASE) && env -u MAKEFLAGS -u BUILD dpkg-buildpackage --no-sign
	cp $(BUILD)/deb/$(subst -,_,$(RELEASE))_*.deb $(BUILD)
