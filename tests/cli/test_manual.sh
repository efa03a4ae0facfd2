#!/usr/bin/env bash
# The help and redactfs(1) list the same commands, and the same flags for each.
source tests/support/test.sh

PAGE=$ROOT/man/redactfs.1

commands_in_help() {
    redactfs --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

flags_in_help() {
    redactfs "$1" --help | sed -n 's/^  \(-., \|    \)--\([a-z0-9-]*\).*/\2/p' | sort
}

# page_part FIRST-LINE: up to the next section, subsection or synopsis.
page_part() {
    awk -v first="$1" '/^\.(Sh|Ss|Nm)( |$)/ { inside = 0 } $0 == first && !seen++ { inside = 1 } inside' "$PAGE"
}

flags_named() {
    grep -Po '\bFl -\K[a-z0-9-]+' || true
}

flags_in_synopsis() {
    {
        echo help
        page_part ".Cm $1" >synopsis
        flags_named <synopsis
        if grep -q 'Ar common-flags' synopsis; then
            page_part '.Ss Common flags' | grep '^\.It' | flags_named
        fi
    } | sort -u
}

test_commands() {
    local commands
    commands=$(commands_in_help | sort)
    grep -qx redact <<<"$commands"
    assert_equal "$commands" "$(page_part '.Sh COMMANDS' | sed -n 's/^\.It Cm \([a-z]*\).*/\1/p' | sort -u)"
}

test_flags_of_each_command() {
    local command
    for command in $(commands_in_help); do
        diff <(flags_in_help "$command") <(flags_in_synopsis "$command") || fail "in $command"
    done
}

test_every_flag_is_explained() {
    local command
    for command in $(commands_in_help); do
        flags_in_help "$command"
    done >flags
    echo version >>flags
    diff <(sort -u flags) <(grep '^\.It Fl' "$PAGE" | flags_named | sort)
}

# Each flag as "LETTER NAME VALUE", with the parts that it has.
test_letters_and_values_agree() {
    local command
    for command in $(commands_in_help); do
        redactfs "$command" --help | sed -nE 's/^  (-(.), |    )--([a-z0-9-]+) ([^ ]*).*/\2 \3 \L\4/p'
    done | cat - <(echo ' version ') | sort -u >in_help
    sed -nE '/^\.It Fl/ { s/ Ns//g; s/ \/ Ar /\//; s/^\.It (Fl (.) , )?Fl -([^ ]+)( Ar )?(.*)/\2 \3 \5/p }' "$PAGE" |
        sort | diff in_help -
}

test_no_flag_or_command_escapes_these_tests() {
    local command
    assert_equal "$(redactfs --help | sed -n '/^Commands:/,/^$/p' | grep -c '^  [^ ]')" "$(commands_in_help | wc -l)"
    for command in $(commands_in_help); do
        assert_equal "$(redactfs "$command" --help | grep -Ec '^ {1,6}-')" "$(flags_in_help "$command" | wc -l)"
    done
    diff <(commands_in_help | sort) \
        <(awk '/^\.Sh/ { inside = $2 == "SYNOPSIS" } inside && named && $1 == ".Cm" { print $2 } { named = $0 == ".Nm" }' "$PAGE" | sort -u)
}

test_exit_statuses() {
    assert_equal "$(redactfs --help | grep '^Exit status' | grep -o '[0-9]')" \
        "$(page_part '.Sh EXIT STATUS' | sed -n 's/^\.It //p')"
}

test_version() {
    redactfs --version | grep -Eqx 'redactfs [0-9]+\.[0-9]+\.[0-9]+'
}

run_tests
