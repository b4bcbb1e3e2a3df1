# Other compilers, machines and packages must give the bits of the main build. `make platforms` runs these.

# pictures COMMAND...: sums of what an sdf command draws, and of what its export does.
pictures() {
    local small='--size 40x33 --time 3 --threads 2'
    ln -sfn "$ROOT/examples/shaders" shaders
    # shellcheck disable=SC2086
    {
        for scene in cube melon twins pair die csg orb lattice ladders studio; do "$@" render $scene $small -o $scene.pfm; done
        for scene in melon ladders studio; do "$@" render shaders/$scene.glsl $small -o native-$scene.pfm; done
        "$@" render shaders/orb.glsl --interpret $small -o interpreted.exr
        "$@" render shaders/crowd.glsl -DCOUNT=100 --samples 1 $small -o crowd.png
        "$@" render melon --backend portable --size 9x7 --frames 0:2 -o - >film.y4m
        "$@" export shaders/melon.glsl -o exported.glsl
        sdf render exported.glsl $small -o exported.pfm && rm exported.glsl
    }
    cksum ./*.{pfm,exr,png,y4m} && rm ./*.{pfm,exr,png,y4m}
}

draws_the_same() {
    pictures sdf >want
    pictures "$@" >got
    diff want got
}

build() { make -s -C "$ROOT" BUILD="$PWD/out" "$@" >/dev/null; }
stb_folder() { dirname "$(find /usr/include "$BUILD/stb" -name stb_image_write.h -print -quit 2>/dev/null)"; }

builds_with() {
    needs "$1"
    build CC="$1" CFLAGS="$2" "$PWD/out/sdf"
    draws_the_same out/sdf
}

test_gcc_at_O0() { builds_with gcc -O0; }
test_gcc_at_O3() { builds_with gcc -O3; }
test_clang_at_O0() { builds_with clang -O0; }
test_clang_at_O1() { builds_with clang -O1; }
test_clang_at_O3() { builds_with clang -O3; }

# installs FOLDER COMPILER FLAGS: from there, with the folder gone before anything is used.
installs() {
    make -s -C "$1" BUILD=build CC="$2" CFLAGS="$3" STB_DIR="$(stb_folder)" PREFIX="$PWD/prefix" install >/dev/null
    rm -rf "$1"
    draws_the_same prefix/bin/sdf
    # shellcheck disable=SC2046
    $2 -O2 "$ROOT/examples/hello.c" $(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs sdf) -o hello
    draws_hello ./hello
}

draws_hello() {
    "$@"
    mv cube.png got.png
    "$BUILD/examples/hello"
    cmp cube.png got.png
    rm cube.png got.png
}

in_git() { git -C "$ROOT" rev-parse HEAD >/dev/null || { echo "needs a git checkout"; exit "$SKIPPED"; }; }

test_gcc_at_O1_installs_from_the_tarball() {
    needs gcc git pkg-config
    in_git
    build dist
    tar xzf out/libsdf-*.tar.gz
    installs libsdf-* gcc -O1
}

test_clang_at_O2_installs_from_a_git_url() {
    needs clang git pkg-config
    in_git
    git clone -q "file://$ROOT" clone
    installs clone clang -O2
}

test_the_single_file_builds_with_no_flags() {
    build single
    mkdir sdf && cp out/single/sdf.h sdf
    $CC -O1 -Werror -I"$(stb_folder)" -c out/single/sdf.c &
    $CC -O1 -I. -c "$ROOT/examples/hello.c"
    wait $!
    same "$(nm -g --defined-only sdf.o | awk '$3 !~ /^sdf__/ { print $3 }' | sort)" \
        "$(nm -D --defined-only "$BUILD/libsdf.so" | awk '{ print $3 }' | sort)"
    $CC hello.o sdf.o -lm -pthread -o hello
    draws_hello ./hello
    $CC "$BUILD"/obj/tools/sdf/*.o "$BUILD"/obj/examples/scenes/*.o "$BUILD/gen/twins.o" sdf.o -lm -pthread -o single
    draws_the_same ./single
}

test_aarch64_under_qemu_with_neon() {
    needs aarch64-linux-gnu-gcc qemu-aarch64
    build CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar CFLAGS='-O2 -Werror' LDFLAGS=-static STB_DIR="$(stb_folder)" "$PWD/out/sdf"
    for object in examples/scenes/melon src/exec/interpreter; do
        below 100 "$(aarch64-linux-gnu-objdump -d out/obj/$object.o | grep -c 'fmul.*\.4s')"
    done
    draws_the_same qemu-aarch64 out/sdf
}

test_windows_under_wine() {
    local target=x86_64-w64-mingw32
    needs $target-gcc-posix wine pkg-config
    export WINEPREFIX=$PWD/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' WINEPATH=$PWD/prefix/bin
    trap 'wineserver -k; wineserver -w' EXIT
    mkdir wine && wineserver -p && { wineboot -i & }
    build CC=$target-gcc-posix AR=$target-ar CFLAGS='-O2 -Werror' STB_DIR="$(stb_folder)" PREFIX="$PWD/prefix" install
    wait $!
    draws_the_same wine prefix/bin/sdf.exe
    same "$(wine prefix/bin/sdf.exe bench 'shaders\die.glsl' --size 8x8 | grep -o 'executor: [a-z]*')" \
        "$(sdf bench shaders/die.glsl --size 8x8 | grep -o 'executor: [a-z]*')"
    # shellcheck disable=SC2046
    $target-gcc-posix -O2 "$ROOT/examples/hello.c" $(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs sdf) -o hello.exe
    echo old >cube.png
    draws_hello wine hello.exe
}
