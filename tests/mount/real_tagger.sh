#!/usr/bin/env bash
# A mount with the real model that TAGGER_MODEL names: see `make check-tagger`.
source tests/support/onnx.sh

[[ -d $TAGGER_MODEL ]] && TAGGER_MODEL=$(realpath "$TAGGER_MODEL")
# Each test has a home of its own, and the downloads are in the user's.
DATA=${XDG_DATA_HOME:-$HOME/.local/share}

test_a_second_look() {
    export XDG_DATA_HOME=$DATA
    local line='Café 🙂 的 is shut. My name is Margaret Okafor, and I ordered the soup.'
    prepare
    echo "$line" >src/short.txt
    for _ in {1..100}; do printf '%s ' "$line"; done >src/long.txt
    # Under this class, what is hidden cannot be the work of the built-in model.
    local person tagger="'$ONNX' --model '$TAGGER_MODEL'"
    person=$("$ONNX" check --model "$TAGGER_MODEL" --provider cpu | sed -n 's/^category *\(.*\)=PERSON$/\1=USERNAME/p')
    printf 'version: 1\nkeep: [PERSON]\n' >policy.yaml
    mount_view --style label --policy policy.yaml --tagger "$tagger --map ${person//$'\n'/,}"
    assert_equal "${line/Margaret Okafor/[USERNAME]}" "$(within 240 cat mnt/short.txt)"
    # Several windows. BERT tires of the surname in so dull a text, but no offset may slip.
    sed 's/Margaret Okafor/[USERNAME]/g' src/long.txt >expected
    within 240 sed 's/] Okafor/]/g' mnt/long.txt | cmp expected
    unmount_view
}

run_tests
