#!/usr/bin/env bash
# What `redact` hides, and what it leaves as it was.
source tests/support/test.sh

# assert_redacts INPUT EXPECTED [FLAG...]: both are formats for printf.
# shellcheck disable=SC2059
assert_redacts() {
    printf "$1" >input
    redactfs redact "${@:3}" input >actual
    printf "$2" | cmp - actual || fail "'$1' became: $(cat -A actual)"
}

test_personal_data_goes_and_nothing_else() {
    local rest='Reference 2019-CX-4 and build 3.2.1 are not personal data.\n'
    assert_redacts "Hi, my name is Priya Raman and you can reach me at priya@example.org or on +1 415 555 0132. $rest" \
        "Hi, my name is [PERSON] and you can reach me at [EMAIL] or on [PHONE]. $rest"
    assert_redacts 'Please ask Daniel Whitaker (dw@example.com, +44 20 7946 0958) about ticket OPS-1182.\n' \
        'Please ask [PERSON] ([EMAIL], [PHONE]) about ticket OPS-1182.\n'
    assert_redacts 'Release 2.14.0 was signed off by Maria Gonzalez on 2023-06-01.\n' \
        'Release 2.14.0 was signed off by [PERSON] on 2023-06-01.\n'
}

test_mask_keeps_the_size() {
    assert_redacts 'write to ann@example.org now\n' 'write to EMAIL__________ now\n' --style mask
}

test_odd_bytes_come_through() {
    local text
    for text in '' '\n' '\n\n\n' 'x' 'no final newline' 'one\r\n\r\ntwo\r\n' 'old\rline ends\r' \
        '\xef\xbb\xbfa byte-order mark\n' 'the bytes \xff\xfe and \xc3\x28 are not valid\n' \
        'it ends inside a character \xe2\x82'; do
        assert_redacts "$text" "$text"
        assert_redacts "$text" "$text" --style mask
    done
}

test_odd_bytes_hide_nothing() {
    assert_redacts 'write to ann@example.org' 'write to [EMAIL]'
    assert_redacts 'write to ann@example.org\r\nnow\r\n' 'write to [EMAIL]\r\nnow\r\n'
    assert_redacts 'write \xff to ann@example.org \xc3\n' 'write \xff to [EMAIL] \xc3\n'
}

test_files_and_standard_input_come_in_order() {
    seq 1 60 | split -l 1 -d - part
    assert_equal "$(seq 1 61)" "$(echo 61 | redactfs redact --threads 4 part* -)"
}

# `make scale` holds it to a second.
test_a_line_comes_out_while_the_pipe_is_open() {
    local line reply
    coproc redactfs redact
    for line in 'A first line of prose, to' 'and copy' '2024-05-14T09:12:03Z INFO sent to'; do
        echo "$line ann@example.org today." >&"${COPROC[1]}"
        read -rt "${REPLY_SECONDS:-60}" reply <&"${COPROC[0]}"
        assert_equal "$line [EMAIL] today." "$reply"
    done
    local pid=$COPROC_PID input=${COPROC[1]}
    exec {input}>&-
    wait "$pid"
}

test_a_value_split_over_two_writes_is_hidden() {
    assert_equal 'write to [EMAIL] now' \
        "$({ printf 'write to ann@exa' && sleep 1 && printf 'mple.org now\n'; } | redactfs redact)"
}

test_a_binary_file_is_withheld_and_the_rest_goes_on() {
    echo 'plain text' >text
    assert_status 1 redactfs redact "$REDACTFS" text
    cmp text out
    grep -q 'redactfs is withheld: ' err
}

test_stats_go_to_standard_error() {
    echo 'write to ann@example.org' >input
    assert_status 0 redactfs redact input
    [[ ! -s err ]]
    assert_status 0 redactfs redact --stats --kernel scalar input
    assert_equal 'write to [EMAIL]' "$(cat out)"
    grep -Eq '^redactfs: 1 span in [0-9.]+ ms on scalar, [0-9]+% of tagging in GEMM' err
}

test_nothing_is_stored_unless_asked() {
    echo 'write to ann@example.org' | redactfs redact >/dev/null
    assert_equal '' "$(ls -A)"
}

run_tests
