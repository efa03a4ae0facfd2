#!/usr/bin/env bash
source tests/support/test.sh
source tests/support/samples.sh

make_tree() {
    mkdir -p tree/inner
    echo 'write to ann@example.org' >tree/inner/mail
    echo 'nothing to hide' >tree/plain
}

test_rows_give_offsets_and_never_values() {
    make_tree
    assert_equal 'tree/inner/mail:9-24: EMAIL' "$(redactfs scan --offsets tree)"
    assert_equal '{"path":"tree/inner/mail","start":9,"end":24,"class":"EMAIL"}' \
        "$(redactfs scan --json tree)"
    assert_equal '-:9-24: EMAIL' "$(redactfs scan --offsets - <tree/inner/mail)"
}

test_offsets_count_from_the_start_of_the_file() {
    sample log 300000 >input
    grep -Ebo '[a-z.0-9]+@example\.org' input | cut -d: -f1 >expected
    redactfs scan --json input | jq 'select(.class == "EMAIL") | .start' | cmp - expected
}

test_check_fails_on_what_is_hidden_or_withheld() {
    make_tree
    assert_status 0 redactfs scan --check tree/plain
    assert_status 1 redactfs scan --check tree
    assert_status 0 redactfs scan "$REDACTFS"
    assert_status 1 redactfs scan --check --json "$REDACTFS"
    jq -e '.withheld | length > 0' out
}

test_links_and_pipes_in_a_tree_are_passed_over() {
    make_tree
    mkdir other
    ln -s ../tree other/link
    mkfifo other/pipe
    assert_status 0 redactfs scan --check other
    assert_equal 'other/link/inner/mail:9-24: EMAIL' "$(redactfs scan --offsets other/link)"
}

test_a_pipe_that_is_named_is_read() {
    redactfs scan --offsets <(echo 'write to ann@example.org') | grep -q ':9-24: EMAIL$'
}

test_a_name_stays_on_its_row() {
    local name=$'a "b"\\\n\e[1m%s é'
    echo 'write to ann@example.org' >"$name"
    assert_equal "$name" "$(redactfs scan --json "$name" | jq -r .path)"
    assert_equal 'a "b"\\x0a\x1b[1m%s é:9-24: EMAIL' "$(redactfs scan --offsets "$name")"
    redactfs scan "$name" | grep -qxF '  1  a "b"\\x0a\x1b[1m%s é'
}

test_a_name_cannot_turn_its_row_round() {
    echo 'write to ann@example.org' >$'a\xe2\x80\xaeb\xe2\x81\xa7c\xc2\x9b…'
    assert_equal 'a\xe2\x80\xaeb\xe2\x81\xa7c\xc2\x9b…:1: EMAIL' "$(redactfs scan --lines a*)"
}

test_a_missing_path_fails_and_the_rest_goes_on() {
    make_tree
    assert_status 1 redactfs scan --offsets missing tree
    assert_equal 'tree/inner/mail:9-24: EMAIL' "$(cat out)"
    assert_equal 'redactfs: cannot read missing: No such file or directory' "$(cat err)"
}

test_the_summary_counts_by_file_class_and_reason() {
    make_tree
    printf 'mail ann@example.org\nfrom 203.0.113.57\nmail bo@example.org or cy@example.org\n' >tree/z
    printf '%%PDF-1.4\n\0' >tree/scan.pdf
    : >tree/empty
    assert_status 1 redactfs scan tree missing
    diff - out <<'END'
By file
  4  tree/z
     3  EMAIL          lines 1, 3
     1  IP_ADDRESS     line 2
  1  tree/inner/mail
     1  EMAIL          line 1

By class
  4  EMAIL          in 2 files
  1  IP_ADDRESS     in 1 file

Withheld
  1  PDF document
       tree/scan.pdf

5 values would be hidden in 2 of 5 files.
1 file would be withheld.
1 file could not be read.
END
    assert_equal 'No value to hide was found in 1 file.' "$(redactfs scan tree/plain)"
    assert_equal '' "$(redactfs scan --check tree/plain)"
}

test_the_summary_of_many_files_is_short_and_its_counts_are_whole() {
    local i
    mkdir tree
    for i in {1000..2199}; do
        echo 'mail ann@example.org' >"tree/$i"
        printf '%%PDF-1.4\n\0' >"tree/$i.pdf"
    done
    echo 'from 203.0.113.57' >tree/rare
    yes 'mail ann@example.org' | head -n 7 >tree/worst || true
    redactfs scan tree >out
    (($(wc -l <out) < 80))
    assert_equal $'     7  tree/worst\n           7  EMAIL          lines 1, 2, 3, 4, 5, ...' "$(sed -n 2,3p out)"
    grep -q '1  IP_ADDRESS  *in 1 file, first at tree/rare:1$' out
    grep -q 'and 1182 more' out
    grep -q 'and 1180 more' out
    grep -qx '1208 values would be hidden in 1202 of 2402 files.' out
    assert_equal 2408 "$(redactfs scan --lines tree | wc -l)"
}

test_the_summary_tells_of_files_that_the_policy_passes() {
    make_tree
    printf 'version: 1\npaths: {pass: [mail, other]}\n' >policy.yml
    cp tree/inner/mail other
    redactfs scan --policy policy.yml tree other | grep -q '^2 files besides would be shown unredacted'
}

test_lines_are_counted_in_every_spelling_of_a_file() {
    local file
    sample log 300000 >lf
    grep -Eno '[a-z.0-9]+@example\.org' lf | cut -d: -f1 >expected
    sed 's/$/\r/' lf >crlf
    tr '\n' '\r' <lf >cr
    iconv -f utf-8 -t utf-16 crlf >utf16
    gzip <lf >packed
    redactfs scan --lines lf crlf cr utf16 packed >out
    for file in lf crlf cr utf16 packed; do
        sed -n "s/^$file:\([0-9]*\): EMAIL$/\1/p" out | cmp - expected
    done
}

test_colour_is_for_a_terminal_that_wants_it() {
    make_tree
    export TERM=xterm
    NO_COLOR='' script -qec "'$REDACTFS' scan tree" /dev/null >coloured
    NO_COLOR=1 script -qec "'$REDACTFS' scan tree" /dev/null | tr -d '\r' >plain
    grep -q $'\e\\[33mEMAIL' coloured
    redactfs scan tree | cmp - plain
    sed 's/\x1b\[[0-9]*m//g; s/\r//' coloured | cmp - plain
}

test_one_kind_of_rows_at_a_time() {
    assert_refused 2 'only one of' redactfs scan --json --lines .
    assert_refused 2 'only one of' redactfs scan --offsets --html - .
}

run_tests
