#!/usr/bin/env bash
# The README's examples run as written. test_demo.sh has its first command; this run is its second.
source tests/support/machine.sh

README=$(<"$ROOT/README.md")

test_before_and_after() {
    sed -n 's/^source  //p' <<<"$README" >before
    [[ -s before ]]
    diff <(sed -n 's/^view    //p' <<<"$README") <(redactfs redact --style mask before)
}

# Each line of a block marked `sh` is one command.
test_commands() {
    local command commands
    mapfile -t commands < <(awk '/^```/ { inside = $0 == "```sh"; next } inside' <<<"$README" |
        grep -Ev '^(tools/demo\.sh|tests/run\.sh)')
    set_up_machine
    ln -s bin build
    log_line 1 >/var/log/app.log
    for command in "${commands[@]}"; do
        echo "$command"
        if [[ $command == 'journalctl -f'* ]]; then
            follows_journal "$command"
        else
            within 120 bash -e -o pipefail -c "$command" >>output </dev/null
        fi
    done
    within 60 grep -q 'sent to EMAIL_' view/app.log
    grep -q EMAIL output
    assert_unseen output view
    fusermount3 -u view
}

run_tests
