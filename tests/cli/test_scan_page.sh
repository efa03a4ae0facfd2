#!/usr/bin/env bash
# scan --html
source tests/support/test.sh
source tests/support/samples.sh

# rows PAGE: each line as "NUMBER TEXT", with [CLASS] for a value and {...} for what is spelt out.
rows() {
    sed -nE '/^<tr><td>[0-9]+</ {
        s/<mark[^>]*>/[/g; s,</mark>,],g; s/<i>/{/g; s,</i>,},g; s,</td><td>, ,; s/<[^>]*>//g
        s/&hellip;/…/g; s/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g; p }' "$1"
}

# tile LABEL PAGE
tile() {
    sed -n "s,.*<dt>$1</dt><dd>\(.*\)</dd>.*,\1,p" "$2"
}

assert_lacks() {
    if grep -aiE "$1" "$2"; then fail "$2 has $1"; fi
}

test_the_lines_are_those_that_redact_gives() {
    local kind
    for kind in log prose csv; do
        sample $kind 20000 >input
        redactfs scan --html page.html input >summary
        redactfs scan input | cmp - summary
        redactfs redact input | grep -nE '\[[A-Z_]{3,}\]' | sed 's/:/ /' | diff - <(rows page.html)
        assert_equal "$(redactfs scan --json input | wc -l)" "$(tile 'Values hidden' page.html | tr -d ,)"
    done
}

test_no_value_is_in_a_name_or_a_line() {
    local value=quentin.zabrowski@example.org
    mkdir -p "tree/$value" tree/home/zabrowski
    printf 'first\r\nGrüße 😀 an %s\r\n' $value >text
    iconv -f utf-8 -t utf-16 text >"tree/$value/little"
    printf '\xfe\xff' | cat - <(iconv -f utf-8 -t utf-16be text) >tree/home/zabrowski/big
    xz <text >"tree/$value.xz"
    printf '%%PDF-1.4\n\0%s' $value >"tree/$value.pdf"
    assert_status 1 redactfs scan --html page.html tree "tree/$value/" "lost/$value"
    assert_lacks zabrowski page.html
    assert_equal '4 2 Grüße 😀 an [EMAIL]' "$(rows page.html | uniq -c | xargs)"
    grep -Eq '<code>tree/EMAIL~[0-9a-f]{16}\.pdf</code>' page.html
    assert_equal '1 1' "$(tile 'Files withheld' page.html) $(tile 'Files not read' page.html)"

    (cd tree/home && redactfs scan --html - zabrowski . ../home//zabrowski) >page.html
    assert_equal 3 "$(tile 'Values hidden' page.html)"
    assert_lacks zabrowski page.html
}

test_names_and_lines_stay_text() {
    mkdir tree
    printf '\xef\xbb\xbfto ann@example.org <script>go()</script> &lt; </td> \xe2\x80\xae \e \xc2\x9b caf\xe9\n' \
        >tree/$'<img src=x onerror=go()>\n\xe2\x81\xa7\xff'
    redactfs scan --html - tree >page.html
    assert_equal '1 to [EMAIL] <script>go()</script> &lt; </td> {U+202E} {U+001B} {U+009B} caf{\xE9}' \
        "$(rows page.html)"
    grep -qF 'tree/&lt;img src=x onerror=go()&gt;<i>U+000A</i><i>U+2067</i><i>\xFF</i>' page.html
    assert_lacks '<(script|img|link|a )|url\(|@import' page.html
    grep -q "Content-Security-Policy.*default-src 'none'" page.html
    iconv -f utf-8 -t utf-8 page.html >/dev/null
}

test_a_long_line_is_cut_between_characters() {
    local filler
    filler=$(printf '€€ %.0s' {1..30000})
    echo "$filler ann@example.org $filler 203.0.113.57 $filler" >long
    redactfs scan --html page.html long >/dev/null
    assert_equal $'1 …[EMAIL]…\n1 …[IP_ADDRESS]…' "$(rows page.html | sed 's/€//g; s/ //2g')"
    (($(rows page.html | wc -c) < 700))
}

test_a_flood_is_capped_and_pushes_no_rare_value_out() {
    local i
    mkdir tree
    for i in {1000..2099}; do
        printf 'level=info to=ann@example.org\n%.0s' {1..20} >"tree/$i"
    done
    printf 'level=info to=ann@example.org\n%.0s' {1..20000} >tree/flood
    echo 'level=info ip=203.0.113.57' >>tree/flood
    redactfs scan --html page.html tree >/dev/null
    assert_equal '42,001 1,101' "$(tile 'Values hidden' page.html) $(tile 'Files with values' page.html)"
    assert_equal 1000 "$(grep -c '^<details' page.html)"
    grep -q 'not listed here: 101 more files' page.html
    rows page.html >shown
    grep -qxF '20001 level=info ip=[IP_ADDRESS]' shown
    i=$(sed -n 's/.*shows the first \([0-9]*\) lines.*/\1/p' page.html)
    ((i >= 12 && i <= 15))
    assert_equal $((i * 1000 + 1)) "$(wc -l <shown)"
    grep -q "not listed here: 19,$((1000 - i)) more values" page.html
}

test_the_page_and_the_policy_in_the_tree_are_not_scanned() {
    mkdir tree
    echo 'mail ann@example.org' >tree/note
    printf 'version: 1\ndeny: [bluebird]\n' >tree/policy.yml
    redactfs scan --policy tree/policy.yml --html tree/page tree >/dev/null
    cp tree/page first
    redactfs scan --policy tree/policy.yml --html tree/page tree >/dev/null
    cmp first tree/page
    assert_equal 1 "$(tile 'Files scanned' first)"
    assert_equal 600 "$(stat -c %a tree/page)"
}

test_it_goes_with_check_and_json() {
    echo 'mail ann@example.org' >note
    assert_status 1 redactfs scan --check --json --html page.html note
    assert_equal EMAIL "$(jq -r .class out)"
    assert_equal '1 mail [EMAIL]' "$(rows page.html)"
}

test_a_link_or_a_pipe_stays_what_it_is() {
    echo 'mail ann@example.org' >note
    : >target
    ln -s target link
    redactfs scan --html link note >/dev/null
    [[ -L link ]]
    redactfs scan --html /dev/fd/3 note 3>&1 >/dev/null | cmp - target
}

test_no_file_of_the_users_is_lost() {
    echo 'mail ann@example.org' | tee a.log b.log >c.html
    assert_refused 1 'would overwrite ./a.log' redactfs scan --html ./*.log
    assert_refused 1 'both an input and the output' redactfs scan --html c.html ./c.html
    cmp a.log b.log
    cmp c.html b.log
    assert_refused 1 'cannot write lost/page.html: No such file' redactfs scan --html lost/page.html a.log
    assert_refused 1 'cannot write \.: Is a directory' redactfs scan --html . a.log
}

test_a_failed_write_leaves_the_old_file_and_no_other() {
    echo 'mail ann@example.org' >note
    mkdir pages
    echo old >pages/page.html
    (
        trap '' XFSZ
        ulimit -f 1
        assert_status 1 redactfs scan --html pages/page.html note
    )
    grep -q 'cannot write pages/page.html: File too large' err
    assert_equal 'page.html old' "$(ls -A pages) $(cat pages/page.html)"
}

run_tests
