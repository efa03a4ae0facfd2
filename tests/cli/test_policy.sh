#!/usr/bin/env bash
# --policy and the pseudonym style, through redact and scan.
source tests/support/test.sh

POLICY=policy.yml
LINE='to ann@example.org from 203.0.113.9'

# policy LINE...
policy() {
    printf '%s\n' 'version: 1' "$@" >policy.yml
}

under_policy() {
    redactfs "$1" --policy "$POLICY" "${@:2}"
}

test_the_manuals_example_works() {
    sed -n '/^\.Sh EXAMPLES/,/^\.Ed/{/^\./d;s/\\e/\\/g;s/\\(aq/'"'"'/g;p}' \
        "$ROOT/man/redactfs-policy.5" >policy.yml
    under_policy redact <<<"$LINE, support@example.com, project bluebird, CUST-123456" |
        grep -Eqx 'to \[EMAIL:\w{8}\] from 203.0.113.9, support@example.com, \[SECRET:\w{8}\], \[ACCOUNT_NUM:\w{8}\]'
}

test_a_flag_wins_over_the_policys_style() {
    policy 'style: mask' 'keep: IP_ADDRESS'
    assert_equal 'to EMAIL__________ from 203.0.113.9' "$(under_policy redact <<<"$LINE")"
    assert_equal 'to [EMAIL] from 203.0.113.9' "$(under_policy redact --style label <<<"$LINE")"
}

test_windows_files_and_pipes_are_read() {
    local saved=$'\xef\xbb\xbfversion: 1\r\nkeep:\r\n  - ip_address\r\n'
    assert_equal 'to [EMAIL] from 203.0.113.9' "$(redactfs redact --policy <(echo -n "$saved") <<<"$LINE")"
    iconv -f UTF-8 -t UTF-16LE <<<"$saved" >policy.yml
    assert_equal '-:3-18: EMAIL' "$(under_policy scan --offsets - <<<"$LINE")"
}

test_a_bad_policy_stops_everything() {
    echo "$LINE" >in
    policy 'keep:' '  - EMAIL' '  - NAMES'
    assert_refused 1 "policy.yml:4: unknown class 'NAMES'" under_policy redact in
    assert_refused 1 "policy.yml:4: unknown class 'NAMES'" under_policy scan in
    assert_refused 1 'policy missing: No such file' redactfs redact --policy missing in
    assert_refused 1 'policy \.: Is a directory' redactfs redact --policy . in
    assert_refused 1 'larger than 16777216 bytes' redactfs redact --policy /dev/zero in
}

test_the_cache_never_serves_another_policy_or_key() {
    local cached=(--cache cache --stats) first
    echo "$LINE bluebird" >in
    policy
    assert_equal 'to [EMAIL] from [IP_ADDRESS] bluebird' "$(under_policy redact "${cached[@]}" in 2>err)"
    policy 'deny: bluebird' 'allow: ann@example.org'
    assert_equal 'to ann@example.org from [IP_ADDRESS] [SECRET]' "$(under_policy redact "${cached[@]}" in 2>err)"
    grep -q ' 0 bytes tagged' err
    first=$(under_policy redact "${cached[@]}" --style pseudonym in 2>err)
    grep -q ' 0 bytes tagged' err
    assert_equal "$first" "$(under_policy redact --style pseudonym in)"
    [[ $first != "$(under_policy redact "${cached[@]}" --style pseudonym --key other in 2>err)" ]]
}

test_pseudonyms_need_a_lasting_key() {
    echo "$LINE" >in
    echo short >short
    assert_refused 1 'cannot use the key short' redactfs redact --style pseudonym --key short in
    assert_refused 1 'cannot use the key' env HOME="$PWD/in" "$REDACTFS" redact --style pseudonym in
    policy 'style: pseudonym'
    assert_status 0 env HOME="$PWD/in" "$REDACTFS" scan --policy policy.yml in
}

test_long_lists() {
    { printf 'version: 1\ndeny:\n' && seq -f '  - word%g of ours' 200000; } >policy.yml
    assert_equal '[SECRET], word200001 of ours' \
        "$(under_policy redact <<<'Word199999 of ours, word200001 of ours')"
}

make_tree() {
    mkdir -p src/keys src/public
    for file in src/{keys/a.txt,public/b.txt,public/c.csv,d.txt}; do
        echo 'to ann@example.org' >"$file"
    done
    { printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR' && head -c 300000 /dev/urandom; } | tee src/e.png >src/f.bin
    ln src/keys/a.txt src/linked.txt
    ln -s keys/a.txt src/pointer.png
    policy 'paths:' '  hide: /keys' "  pass: [public/, '*.png']" "  redact: '*.csv'"
}

test_scan_lists_only_what_is_redacted_or_withheld() {
    make_tree
    assert_equal $'src/d.txt\nsrc/f.bin\nsrc/public/c.csv' "$(under_policy scan --json src/ | jq -r .path)"
    assert_status 0 under_policy scan --check src/e.png src/public/b.txt
    assert_equal 'src/keys/a.txt: withheld: hidden by the policy' "$(under_policy scan --offsets src/keys/a.txt)"
}

test_redact_passes_in_order_and_refuses_what_is_hidden() {
    make_tree
    under_policy redact src/d.txt src/e.png src/public/c.csv src/public/b.txt >out
    { echo 'to [EMAIL]' && cat src/e.png && printf 'to %s\n' '[EMAIL]' ann@example.org; } | cmp - out
    assert_refused 1 'hidden by the policy' under_policy redact src/keys/a.txt
    assert_refused 1 'hidden by the policy' under_policy redact src/pointer.png
    assert_refused 1 'withheld' under_policy redact src/f.bin
    assert_refused 1 'withheld' under_policy redact <src/e.png
    mkdir elsewhere && cd elsewhere
    POLICY=../policy.yml
    assert_refused 1 'hidden by the policy' under_policy redact ../src/keys/a.txt
    assert_equal 'to [EMAIL]' "$(under_policy redact ../src/public/b.txt)"
    under_policy redact ../src/e.png | cmp - ../src/e.png
}

run_tests
