# The library as a user builds against it.

install_here() {
    make -s -C "$ROOT" BUILD="$BUILD" CC="$CC" install PREFIX=/opt/sdf DESTDIR="$PWD/stage" >/dev/null
    export PKG_CONFIG_PATH=$PWD/stage/opt/sdf/lib/pkgconfig PKG_CONFIG_SYSROOT_DIR=$PWD/stage LD_LIBRARY_PATH=$PWD/stage/opt/sdf/lib
}

# The kernels in these objects that use no 256- or 512-bit register for arithmetic or a store.
scalar_kernels() {
    objdump -d --no-show-raw-insn "$@" | awk '
        /^[0-9a-f]+ <.*>:$/ { name = $2; if (name ~ /_avx(2|512)>/) scalar[name] = 1 }
        /%[yz]mm.*[,)]/ && !/broadcast|zeroupper|%r[sb]p/ { delete scalar[name] }
        END { for (name in scalar) print name }'
}

# The global names that do not start with sdf__, which is the library's alone.
unreserved_names() { nm -g --defined-only "$@" | awk 'NF == 3 && $3 !~ /^sdf__/ { print $3 }' | sort; }

on_x86() { [ "$(uname -m)" = x86_64 ] || { echo "needs x86-64"; exit "$SKIPPED"; }; }

test_the_readmes_program_builds_against_an_installed_library() {
    needs pkg-config
    install_here
    awk '/^```c$/ { on = 1; next } /^```$/ { if (on) exit } on' "$ROOT/README.md" >first.c
    cmp first.c "$ROOT/examples/hello.c"
    # shellcheck disable=SC2046
    $CC -O2 first.c $(pkg-config --cflags --libs sdf) -o first
    ./first
    mv cube.png shared.png
    "$BUILD/examples/hello"
    cmp cube.png shared.png
    stage/opt/sdf/bin/sdf --version
}

test_every_program_in_the_docs_runs() {
    awk '/^```/ { file = !file && /^```(c|glsl)$/ ? "doc" ++n "." substr($0, 4) : ""; next } file { print >file }' \
        "$ROOT/README.md" "$ROOT"/docs/*.md
    for source in doc*.c; do
        $CC -O1 -Wall -Werror -fopenmp-simd -I"$ROOT/include" "$source" "$BUILD/libsdf.a" -lm -pthread -o doc
        ./doc >>printed
    done
    for source in doc*.glsl; do sdf render "$source" --size 32x32 -o "$source.png"; done
    same "$(echo ./*.png | wc -w) $(cut -d';' -f1 printed)" '6 2 away'
}

test_every_kernel_is_vectorised() {
    needs objdump
    on_x86
    same "$(scalar_kernels "$BUILD"/obj/src/*/*.o "$BUILD"/obj/examples/*.o "$BUILD"/obj/examples/*/*.o)" ""
}

test_a_users_build_vectorises_with_gcc_and_clang() {
    needs pkg-config objdump gcc clang
    on_x86
    install_here
    for compiler in gcc clang; do
        for source in hello drops catalog/{shapes,operators,noises}; do
            # shellcheck disable=SC2046
            $compiler -O2 $(pkg-config --cflags sdf) -c "$ROOT/examples/$source.c" -o "$compiler-${source#*/}.o" &
        done
        wait
    done
    same "$(echo ./*.o | wc -w) $(scalar_kernels ./*.o)" "10 "
}

test_without_our_flags_the_bits_are_the_same_or_the_build_stops() {
    needs gcc clang
    cat >bits.c <<'END'
#include <sdf/sdf.h>
static float map(sdf_vec3 p, float time) { return sdf_torus(sdf_twist(p, 0.7f + time), 1, 0.3f) * 0.5f + 0.02f * sdf_perlin(sdf_scale3(p, 4)); }
SDF_FIELD(field, map)
int main(void) {
    sdf_scene scene = sdf_default_scene(&field);
    for (int i = 0; i < 99; i++) printf("%a\n", map(sdf_v3(0.1f * i, 0.3f, 1.0f / (i + 1)), 0.01f * i));
    return !sdf_render_file(&scene, 48, 48, "picture.pfm", NULL);
}
END
    for build in 'gcc -O0' 'gcc -O2' 'gcc -O3 -march=native' 'clang -O0' 'clang -O3 -march=native' 'clang -O2 -fassociative-math -freciprocal-math -fno-signed-zeros'; do
        $build -I"$ROOT/include" bits.c "$BUILD/libsdf.a" -lm -pthread -o bits
        ./bits | cat - picture.pfm | cksum >>sums
    done
    same "$(sort -u sums | wc -l)" 1
    for build in 'gcc -Ofast' 'gcc -funsafe-math-optimizations' 'clang -ffast-math' 'clang -ffinite-math-only'; do
        { $build -I"$ROOT/include" -c bits.c 2>&1 || true; } | grep 'libsdf needs IEEE arithmetic'
    done
}

test_the_versions_agree_and_name_the_shared_library() {
    needs objdump
    cat >version.c <<'END'
#include <sdf/sdf.h>
int main(void) {
    printf("sdf %d.%d.%d libsdf.so.%d\n", SDF_VERSION_MAJOR, SDF_VERSION_MINOR, SDF_VERSION_PATCH, SDF_ABI_VERSION);
    return sdf_version_number() != SDF_VERSION_NUMBER;
}
END
    $CC -I"$ROOT/include" version.c "$BUILD/libsdf.a" -o version
    ./version >printed
    same "$(cat printed)" "$(sdf --version) $(objdump -p "$BUILD/libsdf.so" | awk '/SONAME/ { print $2 }')"
}

test_a_program_with_only_c_fields_links_no_compiler() {
    needs nm
    nm "$BUILD/examples/hello" >names
    grep -q sdf__trace names
    same "$(grep -E 'sdf__(ir_|parse|build_machine)' names || true)" ""
}

test_the_libraries_show_only_sdf_names_and_have_no_global_state() {
    needs nm objdump
    same "$(nm -D --defined-only "$BUILD/libsdf.so" | grep -v ' T sdf_' || true)" ""
    same "$(unreserved_names "$BUILD/libsdf.a")" "$(unreserved_names -D "$BUILD/libsdf.so")"
    # stb has two look-up tables that it never writes.
    same "$(objdump -t "$BUILD/libsdf.a" | grep -E ' O \.(data|bss)(\.rel|\.rel\.local)?\s' | grep -Ev ' (mapping|firstmap)\.' || true)" ""
    same "$(nm -u "$BUILD/libsdf.a" | grep -Ew 'abort|exit|printf|puts|stderr|stdout|__assert_fail' || true)" ""
}

test_a_build_without_stb_says_what_to_install() {
    for source in formats stb; do $CC -I"$ROOT/include" -I"$ROOT/src" -DSDF_NO_STB -c "$ROOT/src/image/$source.c"; done
    $CC "$BUILD"/obj/tools/sdf/*.o "$BUILD"/obj/examples/scenes/*.o "$BUILD/gen/twins.o" formats.o stb.o "$BUILD/libsdf.a" -lm -pthread -o bare
    ./bare render cube --size 4x4 -o a.png
    refuses 1 'install libstb-dev' ./bare render cube -o a.jpg
}

test_the_compositing_example_draws() {
    "$BUILD/examples/composite"
    test -s composite.png
}

test_the_molecule_example_draws_a_pdb_file() {
    for i in $(seq 80); do printf 'ATOM  %5d  C   GLY A   1    %8.3f%8.3f%8.3f  1.00  0.00           C\r\n' "$i" $((i % 9)) $((i / 9)) 0; done >a.pdb
    "$BUILD/examples/molecule" a.pdb a.pfm
    test -s a.pfm
}

test_cmake_finds_an_installed_library_and_uninstall_removes_it() {
    needs cmake c++
    make -s -C "$ROOT" BUILD="$BUILD" CC="$CC" install PREFIX="$PWD/a prefix" >/dev/null
    cp "$ROOT/examples/hello.c" hello.cpp
    printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(hello CXX)' 'find_package(sdf REQUIRED)' \
        'add_executable(hello hello.cpp)' 'target_link_libraries(hello sdf::sdf)' >CMakeLists.txt
    cmake -B out -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$PWD/a prefix"
    cmake --build out
    out/hello
    mv cube.png from_cpp.png
    "$BUILD/examples/hello"
    cmp cube.png from_cpp.png
    grep -q 'threads.fI N' 'a prefix/share/man/man1/sdf.1'
    make -s -C "$ROOT" BUILD="$BUILD" uninstall PREFIX="$PWD/a prefix"
    same "$(find 'a prefix' ! -type d)" ""
}
