#!/usr/bin/env bash
# --tagger in redact and scan, the policy's tagger, and the choice of a provider.
source tests/support/tagger.sh

tagged() {
    redactfs redact --tagger "$TAGGER" "$@" <<<"$PLAIN"
}

# in_shell SCRIPT: a tagger that greets, and then runs the script.
in_shell() {
    printf '%s\n' "printf 'redactfs-tagger 1\nidentity a b\nprovider cpu c\nready\n'" "$1" >script
    redactfs redact --tagger 'sh script' "${@:2}" <<<"$PLAIN"
}

test_spans_are_added() {
    assert_equal "$PLAIN" "$(redactfs redact <<<"$PLAIN")"
    assert_equal "$TAGGED" "$(tagged)"
    echo "Zoë 🙂 灯 lantern $PLANTED" >a.txt
    redactfs scan --json --tagger "$TAGGER" a.txt >rows
    grep -q '"start":14,"end":21,"class":"PERSON"' rows
    grep -q '"start":22,.*"class":"EMAIL"' rows
    [[ ! -e network.seen ]] || fail "it can open a network socket"
    taggers_are_gone
}

test_a_tagger_that_cannot_start_says_why() {
    assert_refused 1 'cannot be started: No such file' tagged --tagger ./absent
    assert_refused 1 'no shell runs' tagged --tagger 'a | b'
    # shellcheck disable=SC2016 # it must arrive as it is
    assert_refused 1 'no shell runs' tagged --tagger '$(touch ran)'
    [[ ! -e ran ]]
    assert_refused 1 'status 4; it said: no model' tagged --tagger 'sh -c "echo no model >&2; exit 4"'
    assert_refused 1 'does not greet' tagged --tagger 'echo hello'
    assert_refused 1 "version '2'" tagged --tagger 'echo redactfs-tagger 2'
    assert_refused 1 'within 1 s' tagged --tagger 'sleep 600' --tagger-timeout 1
    assert_refused 1 'error: wrong digest' in_shell 'read _; echo error wrong digest'
    assert_refused 2 '1 to 86400 seconds' tagged --tagger-timeout 0
    assert_refused 2 'needs a tagger' redactfs redact --tagger-timeout 5 /dev/null
}

test_a_failure_gives_no_text_and_spares_other_files() {
    echo "$PLAIN poison" >bad.txt
    echo "$PLAIN" >good.txt
    echo crash >fault
    assert_status 1 tagged --threads 1 bad.txt good.txt
    assert_equal "$TAGGED" "$(cat out)"
    grep -q 'cannot read bad.txt' err
    assert_status 1 grep poison err
    assert_equal 3 "$(starts)"
}

test_a_tagger_that_does_not_read() {
    echo deaf >fault
    assert_status 1 tagged --tagger-timeout 1
    [[ ! -s out ]]
    grep -q 'failed again.*within 1 s' err
    assert_equal 2 "$(starts)"
    taggers_are_gone
    assert_status 1 in_shell 'read _; echo ok; read _; echo done 1; sleep 600'
    [[ ! -s out ]]
    grep -q 'without reading' err
}

test_a_broken_tagger_is_not_started_for_every_file() {
    local i
    for i in {1..40}; do
        echo "poison $i" >"$i.txt"
    done
    echo crash >fault
    assert_status 1 tagged ./*.txt
    assert_equal 40 "$(grep -c 'cannot read' err)"
    (($(starts) < 40))
}

test_the_policy_names_it() {
    mkdir place
    ln -s "${REDACTFS%/*}/tests/faulty/tagger" place/tagger
    policy 'tagger: ./tagger PERSON=lantern'
    mv policy.yml place
    assert_equal "$TAGGED" "$(redactfs redact --policy place/policy.yml <<<"$PLAIN")"
    chmod g+w place/policy.yml
    rm place/starts.seen
    assert_refused 1 'will not run.*others can write' redactfs redact --policy place/policy.yml /dev/null
    assert_equal "$TAGGED" "$(tagged --policy place/policy.yml)"
    if chmod g-w place/policy.yml && chown 65534 place/policy.yml 2>/dev/null; then
        assert_refused 1 "another user's" redactfs redact --policy place/policy.yml /dev/null
    fi
    [[ ! -e place/starts.seen ]]

    policy 'tagger: {paths: a}'
    assert_refused 1 'asks for a tagger' redactfs redact --policy policy.yml /dev/null
    policy 'tagger: [a, b]'
    assert_refused 1 'policy.yml:2: .*one command' tagged --policy policy.yml
    policy 'tagger: {timeout: soon}'
    assert_refused 1 "not 'soon'" tagged --policy policy.yml
    policy 'tagger: {path: a}'
    assert_refused 1 "unknown key 'path'" tagged --policy policy.yml
}

test_globs_choose_the_files() {
    mkdir -p src/public
    echo "$PLAIN" | tee src/a.txt >src/public/b.txt
    policy 'tagger: {paths: [Public/]}'
    assert_equal "$PLAIN $TAGGED $PLAIN $TAGGED" \
        "$(tagged --policy policy.yml src/a.txt src/public/b.txt src/a.txt - | xargs)"
    assert_equal "$TAGGED" "$(cd src/public && tagged --policy ../../policy.yml b.txt)"
    rm src/public/*.seen
    redactfs scan --json --policy policy.yml --tagger "$TAGGER" src src/a.txt src/public/b.txt >rows
    assert_equal 'src/public/b.txt src/public/b.txt' "$(jq -r .path rows | xargs)"
}

# offer PROVIDER...: the tagger's CPU then takes a moment, and "slow" takes four.
offer() {
    printf 'provider %s board; driver 1\n' "$@" >providers
    TAGGER+=' SECRET=password'
}

last_provider() {
    tail -n 1 providers.seen
}

test_probe_lists_the_providers() {
    offer absent wrong slow fast other
    CUDA_VISIBLE_DEVICES='' OCL_ICD_VENDORS=$PWD redactfs probe --json --tagger "$TAGGER" >report
    assert_equal 'absent:none:false wrong:wrong:false slow:slow:false fast:fast:true other:fast:false' \
        "$(jq -r '.tagger_providers[] | "\(.backend):\(.verdict):\(.used)"' report | xargs)"
    assert_equal 'fast/board/driver 1' \
        "$(jq -r '"\(.tagger_selected)/\(.tagger_providers[3] | .device + "/" + .driver)"' report)"
    jq -r '.tagger_providers[0].why' report | grep -q 'no driver'

    rm ./*.seen
    assert_equal "$TAGGED" "$(tagged 2>err)"
    assert_equal 'absent fast' "$(xargs <providers.seen)"
    assert_equal "$PLAIN" "$(cat texts.seen)"
    grep -q 'provider wrong is not used' err

    rm ./*.seen
    assert_equal "$TAGGED" "$(tagged --device cpu)"
    assert_equal cpu "$(cat providers.seen)"
    taggers_are_gone
}

test_a_new_driver_is_tested_again() {
    offer fast
    tagged >out
    rm texts.seen
    sed -i 's/driver 1/driver 2/' providers
    assert_equal "$TAGGED" "$(tagged)"
    (($(wc -l <texts.seen) > 1))
    taggers_are_gone
}

test_a_provider_that_dies_is_dropped() {
    offer dying
    echo "$PLAIN poison" >bad.txt
    assert_status 0 tagged bad.txt -
    assert_equal "$TAGGED poison $TAGGED" "$(xargs <out)"
    grep -q "tagger's dying device is dropped" err
    assert_equal cpu "$(last_provider)"
    assert_equal 1 "$(grep -c dying providers.seen)"
}

run_tests
