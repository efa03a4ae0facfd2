#!/usr/bin/env bash
# A mount through redactfs-onnx, with a tiny model that takes whatever stands in braces for a name.
source tests/support/onnx.sh

make_model() {
    "$VENV/bin/python" "$ROOT/tools/tagger/tests/tiny.py" model
    "$ONNX" pin model >/dev/null
    TAGGER="'$ONNX' --model '$PWD/model' --window 32"
}

test_spans_add_to_the_rules() {
    prepare
    make_model
    local dots=
    while ((${#dots} < 40)); do
        echo "the $dots café 🙂 的 {thé 的 🙂} is sent to $PLANTED"
        dots+=.
    done >src/notes.txt
    printf '%s\n' '{"note": "caf\u00e9 {th\u00e9 \ud83d\ude42} here"}' >src/note.json
    mount_view --style label --tagger "$TAGGER"
    sed "s/{.*}/{[PERSON]}/; s/$PLANTED/[EMAIL]/" src/notes.txt >expected
    within 120 diff expected mnt/notes.txt
    assert_equal '{"note": "caf\u00e9 {[PERSON]} here"}' "$(within 120 cat mnt/note.json)"
    unmount_view
}

test_a_changed_model_is_refused() {
    make_model
    echo >>model/onnx/weights.bin
    assert_refused 1 'weights.bin does not have its pinned digest' redactfs redact --tagger "$TAGGER" <<<'the {end}'
}

run_tests
