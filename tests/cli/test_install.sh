#!/usr/bin/env bash
# What make installs and packs. tests/release/ has the long runs.
source tests/support/test.sh

project() {
    env -u MAKEFLAGS -u BUILD -u CFLAGS make -s -C "$ROOT" "$@"
}

installer() {
    project BUILD="${REDACTFS%/*}" --old-file "$REDACTFS" "$@"
}

test_install_and_uninstall() {
    local page
    umask 077
    installer install DESTDIR="$PWD/my stage" PREFIX=/opt/view
    cd 'my stage/opt/view'
    cmp "$REDACTFS" bin/redactfs
    for page in "$ROOT"/man/*; do
        cmp "$page" "share/man/man${page##*.}/${page##*/}"
    done
    [[ -s share/bash-completion/completions/redactfs && -s share/zsh/site-functions/_redactfs ]]
    grep -q '^ExecStart="/opt/view/bin/redactfs" mount' lib/systemd/system/redactfs@.service
    assert_equal '' "$(find . ! -perm -o=r)"
    touch bin/another
    installer uninstall DESTDIR="$HOME/my stage" PREFIX=/opt/view
    assert_equal ./bin/another "$(find . -type f -o -name '*redactfs*')"
    installer uninstall DESTDIR="$HOME/my stage" PREFIX=/opt/view
}

test_the_unit_is_valid() {
    command -v systemd-analyze >/dev/null || skip "systemd is not installed"
    installer install PREFIX="$PWD"
    assert_status 0 systemd-analyze verify --man=no \
        "$PWD/lib/systemd/system/redactfs@.service:redactfs@var-log.service"
    assert_equal '' "$(cat out err)"
}

test_the_program_is_hardened() {
    readelf -W --file-header --program-headers --dynamic --dyn-syms "$REDACTFS" >elf
    grep -q 'Flags: NOW PIE' elf
    grep -q GNU_RELRO elf
    grep -q 'GNU_STACK.* RW  ' elf
    grep -q __stack_chk_fail elf
    project -n BUILD="$PWD" CFLAGS=-O3 LDFLAGS=-s >commands
    grep -q -- '-fstack-protector-strong.*-D_FORTIFY_SOURCE=2.* -O3 .*fs/ops.c' commands
    grep -q -- '-z,relro,-z,now.* -s ' commands
}

# Files of each kind, from a release in two places, which packs to the same release again.
test_releases_and_objects_are_reproducible() {
    local name place objects=(fs/log.o engine/rules/shapes.re.o engine/nn/builtin.o)
    name=$(redactfs --version | tr ' ' -)
    grep -qF "redactfs (${name#*-})" <(head -n 1 "$ROOT/tools/package/debian/changelog")
    project BUILD="$PWD" dist
    for place in one 'and another'; do
        mkdir "$place"
        (umask 077 && tar -xf "$name.tar.gz" --touch --no-same-permissions -C "$place")
        CCACHE_DISABLE=1 ROOT=$place/$name project CFLAGS=-g "${objects[@]/#/build/}"
    done
    for place in "${objects[@]}"; do
        cmp {one,'and another'}/"$name/build/$place"
    done
    ROOT=one/$name project dist
    cmp "$name.tar.gz" "one/$name/build/$name.tar.gz"
}

run_tests
