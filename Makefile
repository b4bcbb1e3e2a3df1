# make            the libraries and the command, in build/
# make CHECKED=1     the same, with assertions and the IR's verifier
# make STB_IMAGE=1   the same, and the command reads JPEG
# make demo       draws melon.png
# make test       runs the tests; make platforms compares other compilers, machines and packages
# make bench      times the built-in scenes; bench-peers, bench-shapes, bench-api, bench-crowd and bench-files time more
# make gallery    draws the pictures in docs/
# make lint       checks format, clang-tidy, warnings, and what each folder includes
# make sanitize   runs the C tests under sanitizers; make fuzz runs libFuzzer
# make install    honours PREFIX and DESTDIR, as uninstall does
# make dist       packs the source; make single writes it as sdf.c and sdf.h

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
BUILD ?= build
CFLAGS ?= -O2 -g1

VERSION := $(shell sed -n 's/.*define SDF_VERSION "\(.*\)"/\1/p' include/sdf/config.h)
ABI := $(shell sed -n 's/.*define SDF_ABI_VERSION //p' include/sdf/config.h)

# The first keeps the bits, and the others let loops vectorise. Users get them from sdf.pc.
MATH_FLAGS := -ffp-contract=off -fno-math-errno -fno-trapping-math -fopenmp-simd
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla -Wundef
LANGUAGE := -std=c11 -D_POSIX_C_SOURCE=200809L -D_FILE_OFFSET_BITS=64 -Iinclude
LIBS := -lm -pthread
CHECKS := $(if $(filter-out 0,$(CHECKED)),-DSDF_CHECKED=1)

ifneq ($(findstring mingw,$(shell $(CC) -dumpmachine)),)
# There, GCC keeps wide vectors on a stack that it has not aligned for them.
MATH_FLAGS += -Wa,-muse-unaligned-vector-move
EXE := .exe
LIBRARY_FLAGS := -DSDF_EXPORTS
PROGRAM_FLAGS := -static -Wl,--stack,8388608
SHARED := libsdf-$(ABI).dll
SHARED_LINK := libsdf.dll.a
SHARED_DIR := $(BINDIR)
SHARED_FLAGS := -static -Wl,--out-implib,$(BUILD)/$(SHARED_LINK)
else
LIBRARY_FLAGS := -fPIC -fvisibility=hidden
SHARED := libsdf.so.$(ABI)
SHARED_LINK := libsdf.so
SHARED_DIR := $(LIBDIR)
SHARED_FLAGS := -Wl,-soname,$(SHARED) && ln -sf $(SHARED) $(BUILD)/$(SHARED_LINK)
NEEDS_RPATH := $(filter-out /usr,$(PREFIX))
endif
SDF := $(BUILD)/sdf$(EXE)

LIBRARY := $(wildcard src/*/*.c src/exec/*/*.c)
SCENES := $(wildcard examples/scenes/*.c)
CATALOG := $(wildcard examples/catalog/*.c)
COMMAND := $(wildcard tools/sdf/*.c)
EXAMPLES := $(wildcard examples/*.c)
TESTS := $(wildcard tests/*.c)
BENCHMARKS := $(wildcard bench/*.c)
SOURCES := $(LIBRARY) $(SCENES) $(CATALOG) $(COMMAND) $(EXAMPLES) $(TESTS) $(BENCHMARKS)
MATH := $(patsubst %,include/sdf/math/%.h,scalar elementary vector matrix space operators shapes2d shapes \
          polyhedra fractals noise octaves material color camera light march beam shadow studio figure)
PRELUDE := src/lang/prelude
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
programs = $(patsubst %.c,$(BUILD)/%,$1)

# What each folder may include, besides the public headers.
flags = $(LANGUAGE) $(CHECKS) $(MATH_FLAGS) $(WARNINGS) -pthread \
        $(if $(filter src/%,$1),-Isrc $(LIBRARY_FLAGS),-Iexamples/scenes) \
        $(if $(filter tests/%,$1),-Isrc -Itests) \
        $(if $(filter src/image/% tools/sdf/jpeg.c,$1),$(strip $(file <$(BUILD)/stb.flags)))

ifeq ($(MAKELEVEL)$(filter -j%,$(MAKEFLAGS))$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || echo 1)
endif

.PHONY: all demo test platforms bench bench-peers bench-shapes bench-api bench-crowd bench-files gallery examples lint sanitize sanitize-address sanitize-thread fuzzers fuzz install uninstall dist single clean FORCE
.DELETE_ON_ERROR:
.SECONDARY: $(call objects,$(SOURCES) $(wildcard tests/fuzz/*.c))

all: $(BUILD)/libsdf.a $(BUILD)/$(SHARED) $(SDF)

# Each of these records is rewritten only when it changes, and then rebuilds what depends on it.
record = mkdir -p $(@D) && text=$$($1) && { [ -f $@ ] && [ "$$text" = "$$(cat $@)" ] || echo "$$text" >$@; }

$(BUILD)/stb.flags: FORCE
	@$(call record,STB_DIR='$(STB_DIR)' tools/find-stb $(BUILD)/stb $(CC) $(CPPFLAGS) && echo $(if $(filter-out 0,$(STB_IMAGE)),-DSDF_STB_IMAGE))

$(BUILD)/compiler.flags: FORCE
	@$(call record,echo '$(CC) $(CHECKS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)')

$(call objects,$(wildcard src/image/*.c) tools/sdf/jpeg.c): $(BUILD)/stb.flags

$(BUILD)/obj/%.o: %.c $(BUILD)/compiler.flags Makefile
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(CC) $(CPPFLAGS) $(CFLAGS) $(call flags,$<) -MMD -MP -c $< -o $@

# The shader front end reads the math headers as text, and the command exports the scenes' twins.
$(BUILD)/gen/prelude.c: tools/embed $(MATH) $(wildcard $(PRELUDE)/*) Makefile
	@mkdir -p $(@D) && { tools/embed sdf__prelude_text $(PRELUDE)/common.glsl && \
	    tools/embed sdf__library_text $(MATH) && \
	    for name in glsl hlsl textures glsl_textures hlsl_textures shapes studio; do tools/embed sdf__$${name}_text $(PRELUDE)/$$name.glsl; done; } >$@

$(BUILD)/gen/twins.c: tools/embed $(wildcard examples/shaders/*) Makefile
	@mkdir -p $(@D) && for twin in $(filter %.glsl,$^); do tools/embed $$(basename $$twin .glsl)_twin $$twin; done >$@

$(BUILD)/gen/%.o: $(BUILD)/gen/%.c $(BUILD)/compiler.flags
	@$(CC) $(CFLAGS) $(LIBRARY_FLAGS) -c $< -o $@

$(BUILD)/libsdf.a: $(call objects,$(LIBRARY)) $(BUILD)/gen/prelude.o
	@echo "  AR  $@"
	@rm -f $@ && $(AR) rcs $@ $^

link = @mkdir -p $(@D) && echo "  LD  $@" && $(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(LIBS) -o $@

$(BUILD)/$(SHARED): $(call objects,$(LIBRARY)) $(BUILD)/gen/prelude.o
	$(link) -shared $(SHARED_FLAGS)

$(SDF): $(call objects,$(COMMAND) $(SCENES)) $(BUILD)/gen/twins.o $(BUILD)/libsdf.a
	$(link) $(PROGRAM_FLAGS)

$(BUILD)/tests/unit: $(call objects,$(TESTS) $(SCENES) $(CATALOG)) $(BUILD)/gen/twins.o $(BUILD)/libsdf.a
	$(link) -Wl,--wrap=pthread_create

$(call programs,$(EXAMPLES) $(BENCHMARKS)): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/libsdf.a
	$(link)

$(BUILD)/examples/sheets $(BUILD)/bench/shapes: $(call objects,$(CATALOG))

examples: $(call programs,$(EXAMPLES))

demo: $(SDF)
	$(SDF) render melon --time 3 -o melon.png

test: all examples $(BUILD)/tests/unit $(call programs,$(BENCHMARKS))
	@BUILD='$(BUILD)' CC='$(CC)' tests/run

platforms: all examples
	@BUILD='$(BUILD)' CC='$(CC)' SUITE=platforms tests/run

bench: $(SDF)
	@$(SDF) bench --time 3

bench-peers: bench
	@bench/peers/build
	@SDF='$(SDF)' bench/versus builtin
	@SDF='$(SDF)' bench/versus shaders
	@SDF='$(SDF)' bench/versus lit

bench-shapes bench-api bench-crowd: bench-%: $(BUILD)/bench/%
	@$<

bench-files: $(SDF)
	@SDF='$(SDF)' bench/files

gallery: $(SDF) examples
	@BUILD='$(BUILD)' examples/draw-gallery docs/images

HEADERS := $(shell find include src tools examples tests bench -name '*.h')
STANDALONE := $(wildcard bench/peers/*.c tests/fuzz/*.c)
TIDY := $(addprefix tidy/,$(SOURCES) $(STANDALONE))
.PHONY: $(TIDY)

lint: $(TIDY)
	tools/check-layers
	clang-format --dry-run --Werror $(SOURCES) $(HEADERS) $(STANDALONE)

$(TIDY): tidy/%: $(BUILD)/stb.flags
	@echo "  LINT $*"
	@$(CC) -O2 $(call flags,$*) -Werror -fsyntax-only $*
	@clang-tidy --quiet $* -- $(call flags,$*) -fno-caret-diagnostics

SANITIZED = $(MAKE) CC=clang CHECKED=1 BUILD=$(BUILD)/$1 MATH_FLAGS=-ffp-contract=off CFLAGS='-O1 -g1 -w -fno-sanitize-recover=all -fsanitize=$2'
ADDRESS := address,undefined
in_empty_folder = (rm -rf $1/run && mkdir $1/run && cd $1/run && ../tests/unit $2)

# That one check makes this file take minutes to compile. The address sanitizer still sees each access.
ifneq ($(findstring $(ADDRESS),$(CFLAGS)),)
$(call objects,src/exec/interpreter.c): private override CFLAGS += -fno-sanitize=pointer-overflow
endif

sanitize: sanitize-address sanitize-thread

sanitize-address:
	+$(call SANITIZED,address,$(ADDRESS)) $(BUILD)/address/tests/unit
	$(call in_empty_folder,$(BUILD)/address)

# It is slow, so it runs the tests whose names hold these words, on fewer random programs.
sanitize-thread: export RANDOM_PROGRAMS = 4
sanitize-thread:
	+$(call SANITIZED,thread,thread) $(BUILD)/thread/tests/unit
	for part in thread cancel film pruning_keeps compiler_finds; do $(call in_empty_folder,$(BUILD)/thread,$$part) || exit; done

FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_SECONDS ?= 600

$(BUILD)/fuzz-%: $(call objects,tests/fuzz/%.c) $(BUILD)/gen/twins.o $(BUILD)/libsdf.a
	$(link) -fsanitize=fuzzer

$(BUILD)/fuzz-arguments $(BUILD)/fuzz-picture: $(call objects,$(filter-out %/main.c,$(COMMAND)) $(SCENES))
$(BUILD)/fuzz-picture: private LIBS += -Wl,--wrap=has_crc32,--wrap=has_adler32
$(BUILD)/fuzz-executors: $(call objects,$(addprefix tests/,test.c shading.c trees.c executors.c pruning.c proofs.c) $(SCENES))

fuzzers:
	+$(call SANITIZED,fuzz,$(ADDRESS)$(comma)fuzzer-no-link -fno-sanitize-coverage=trace-cmp) $(FUZZERS:%=$(BUILD)/fuzz/fuzz-%)

fuzz: $(FUZZERS:%=fuzz/%)

fuzz/%: fuzzers $(SDF)
	tests/fuzz/seed $* $(BUILD)/fuzz/$*/inputs $(SDF)
	cd $(BUILD)/fuzz/$* && ../fuzz-$* -max_total_time=$(FUZZ_SECONDS) -timeout=60 -close_fd_mask=3 inputs

# sdf.pc escapes the spaces in its paths.
space := $(subst ,, )
escaped = $(subst $(space),\$(space),$1)

install: all
	install -d '$(DESTDIR)$(BINDIR)' '$(DESTDIR)$(LIBDIR)/pkgconfig' '$(DESTDIR)$(INCLUDEDIR)/sdf/math'
	install -m 755 $(SDF) '$(DESTDIR)$(BINDIR)'
	install -m 644 $(BUILD)/libsdf.a '$(DESTDIR)$(LIBDIR)'
	install -m 644 $(BUILD)/$(SHARED) '$(DESTDIR)$(SHARED_DIR)'
	cp -P $(BUILD)/$(SHARED_LINK) '$(DESTDIR)$(LIBDIR)'
	install -m 644 include/sdf/*.h '$(DESTDIR)$(INCLUDEDIR)/sdf'
	install -m 644 include/sdf/math/*.h '$(DESTDIR)$(INCLUDEDIR)/sdf/math'
	@printf '%s\n' 'prefix=$(call escaped,$(PREFIX))' 'libdir=$(call escaped,$(LIBDIR))' \
	    'includedir=$(call escaped,$(INCLUDEDIR))' '' 'Name: sdf' \
	    'Description: A multithreaded SIMD raymarcher for the CPU' 'Version: $(VERSION)' \
	    'Cflags: -I$${includedir} $(MATH_FLAGS)' \
	    'Libs: -L$${libdir} $(if $(NEEDS_RPATH),-Wl$(comma)-rpath$(comma)$${libdir} )-lsdf $(LIBS)' \
	    >'$(DESTDIR)$(LIBDIR)/pkgconfig/sdf.pc'
	install -d '$(DESTDIR)$(LIBDIR)/cmake/sdf' '$(DESTDIR)$(MANDIR)/man1'
	@sed 's|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|; s|@SHARED@|$(SHARED_DIR)/$(SHARED)|; s|@SHARED_LINK@|$(SHARED_LINK)|; s|@MATH_FLAGS@|$(subst $(space),;,$(MATH_FLAGS))|' \
	    tools/sdf-config.cmake >'$(DESTDIR)$(LIBDIR)/cmake/sdf/sdf-config.cmake'
	tools/make-man $(SDF) '$(DESTDIR)$(MANDIR)/man1/sdf.1'

comma := ,

uninstall:
	rm -f '$(DESTDIR)$(BINDIR)/sdf$(EXE)' '$(DESTDIR)$(SHARED_DIR)/$(SHARED)' '$(DESTDIR)$(MANDIR)/man1/sdf.1' \
	    $(foreach name,libsdf.a $(SHARED_LINK) pkgconfig/sdf.pc cmake/sdf/sdf-config.cmake,'$(DESTDIR)$(LIBDIR)/$(name)') \
	    $(foreach name,$(wildcard include/sdf/*.h include/sdf/math/*.h),'$(DESTDIR)$(INCLUDEDIR)/$(name:include/%=%)')
	-rmdir '$(DESTDIR)$(INCLUDEDIR)/sdf/math' '$(DESTDIR)$(INCLUDEDIR)/sdf' '$(DESTDIR)$(LIBDIR)/cmake/sdf'

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=libsdf-$(VERSION)/ -o $(BUILD)/libsdf-$(VERSION).tar.gz HEAD

single: $(BUILD)/gen/prelude.c
	@tools/amalgamate $(BUILD)/single $(filter-out %/stb.c,$(LIBRARY)) $< src/image/stb.c

clean:
	rm -rf $(BUILD)

-include $(patsubst %.o,%.d,$(call objects,$(SOURCES)))
