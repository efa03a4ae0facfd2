#!/usr/bin/env bash
# `redact` and `scan` on compressed files, judged by the formats' own tools.
source tests/support/test.sh
source tests/support/samples.sh
source tests/support/packed.sh

# assert_redacts PACKER FILE PLAIN FLAG...: FILE gives a valid file, of what PLAIN gives.
assert_redacts() {
    redactfs redact "${@:4}" "$2" >packed.out
    "$1" -qt <packed.out
    "$1" -dc <packed.out | cmp - <(redactfs redact "${@:4}" "$3")
}

test_content_is_redacted_as_if_plain() {
    local packer kind
    for kind in log csv jsonl; do
        sample "$kind" 300000 >plain
        for packer in "${PACKERS[@]}"; do
            "$packer" -c plain >no-telling-name
            assert_redacts "$packer" no-telling-name plain --cache cache
        done
    done
    assert_redacts bzip2 no-telling-name plain --style mask
    redactfs redact no-telling-name | bzip2 -dc >content
    assert_status 1 grep -q example.org content
}

test_same_bytes_however_they_are_made() {
    local packer
    sample log 500000 >plain
    for packer in "${PACKERS[@]}"; do
        "$packer" -1 -c plain >quick
        "$packer" -9 -c plain >small
        redactfs redact --threads 1 quick >expected
        redactfs redact --threads 5 --cache cache small | cmp - expected
        redactfs redact --cache cache <quick | cmp - expected
        { head -c 1 small && sleep 0.05 && tail -c +2 small; } | redactfs redact | cmp - expected
    done
}

test_empty_and_unfinished_content() {
    local packer
    : >empty
    printf 'mail ann@example.org' >unfinished
    for packer in "${PACKERS[@]}"; do
        "$packer" -c empty >packed
        assert_redacts "$packer" packed empty
        "$packer" -c unfinished >packed
        assert_redacts "$packer" packed unfinished
    done
}

test_members_are_one_text() {
    local packer
    echo 'mail ann.smith@example.org now' >plain
    for packer in "${PACKERS[@]}"; do
        {
            head -c 12 plain | "$packer"
            "$packer" </dev/null
            tail -c +13 plain | "$packer"
            head -c 512 /dev/zero
        } >packed
        assert_redacts "$packer" packed plain
    done
}

test_gzip_is_one_member() {
    sample log 500000 | gzip >in.gz
    redactfs redact in.gz >out.gz
    assert_equal "$(zcat out.gz | wc -c)" "$(tail -c 4 out.gz | od -An -tu4 | tr -d ' ')"
}

test_headers_lose_what_they_held() {
    echo 'all is well' >plain
    gzip -n <plain >bare.gz
    {
        printf '\37\213\10\34\1\2\3\4\0\3' # an extra field, a name and a comment follow
        printf '\15\0ZB\11\0zabrowski%s\0%s\0' zabrowski.log 'by zabrowski'
        tail -c +11 bare.gz
    } >named.gz
    gzip -t named.gz
    redactfs redact named.gz | cmp - <(redactfs redact bare.gz)

    zstd <plain >bare.zst
    printf 'P*M\30\11\0\0\0zabrowski' >skippable
    cat skippable bare.zst skippable >noted.zst
    zstd -qt noted.zst
    redactfs redact noted.zst | cmp - <(redactfs redact bare.zst)
}

test_text_that_starts_like_a_magic_number() {
    echo 'BZh9 was set by ann@example.org' | redactfs redact | grep -q ' was set by \[EMAIL]$'
    assert_equal '(' "$(printf '(' | redactfs redact)"
}

test_what_cannot_be_inspected_is_withheld_whole() {
    local name reason
    mkdir bad
    make_withheld bad >reasons
    while read -r name reason; do
        assert_refused 1 "$name is withheld: $reason\$" redactfs redact "bad/$name"
        assert_refused 1 "is withheld: $reason\$" redactfs redact < <(cat "bad/$name" || true)
    done <reasons
    assert_status 1 redactfs scan --check --json bad
    diff <(jq -r '(.path | ltrimstr("bad/")) + " " + .withheld' out | sort) <(sort reasons)
}

test_other_files_go_on() {
    echo 'mail ann@example.org' | gzip >good.gz
    head -c -1 good.gz >bad.gz
    assert_status 1 redactfs redact good.gz bad.gz good.gz
    assert_equal $'mail [EMAIL]\nmail [EMAIL]' "$(zcat out)"
}

test_long_pipe() {
    sample log 200000 >plain
    gzip <plain >member.gz
    { cat member.gz && head -c 17M /dev/zero && cat member.gz; } >long.gz
    redactfs redact < <(cat long.gz) | zcat | cmp - <(cat plain plain | redactfs redact)
    assert_status 1 redactfs redact < <(head -c -9 long.gz)
    grep -q 'cut short' err
    if gzip -t <out 2>/dev/null; then
        fail "the output looks whole"
    fi
}

test_scan_counts_in_the_content() {
    sample log 300000 >plain
    xz -c plain >packed
    diff <(redactfs scan --json plain | jq -c '[.start, .end, .class, "xz"]') \
        <(redactfs scan --json packed | jq -c '[.start, .end, .class, .compressed]')
    echo 'mail ann@example.org' | gzip >a.gz
    assert_equal 'a.gz:5-20: EMAIL (offsets in the content of the gzip data)' "$(redactfs scan --offsets a.gz)"
}

run_tests
