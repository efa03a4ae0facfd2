#!/usr/bin/env bash
# A tab in bash and in zsh completes every command, flag and value that the program has.
source tests/support/test.sh

[[ -r /usr/share/bash-completion/bash_completion ]] || skip "bash-completion is not installed"
command -v zsh >/dev/null || skip "zsh is not installed"

# whole START WORD...: each word less its last letter, unless another starts so.
whole() {
    local word
    for word in "${@:2}"; do
        [[ $(compgen -W "${*:2}" -- "${word%?}") != "$word" ]] || echo "$1${word%?}|$1$word"
    done
}

# choices FLAG: as its refusal names them.
choices() {
    redactfs redact "$1" '?' 2>&1 | sed 's/.*use \(one of: \)\?//; s/,\| or / /g' || true
}

# Lines of TYPED|COMPLETED.
# shellcheck disable=SC2046 # a word for each
write_cases() {
    local flag
    whole 'redactfs ' $(redactfs --help | sed -n 's/^  \([a-z]\+\) .*/\1/p') --version
    whole 'redactfs mount ' $(redactfs mount --help | grep -o -- ' --[a-z-]* ')
    whole 'redactfs scan ' --html --check
    for flag in --style --format --device; do
        whole "redactfs redact $flag " $(choices $flag)
    done
    whole 'redactfs cpu --kernel ' scalar
    whole 'redactfs cache ' stats export
    whole 'redactfs cache --json ' verify
    whole 'redactfs bench ' kernels
    whole 'redactfs mount --style=' label
    whole 'redactfs mount -o ' allow_other
    whole 'redactfs mount -o allow_other,' no-cache
    whole 'redactfs redact ' note.txt
    whole 'redactfs mount --policy ' note.txt
    echo 'redactfs mount no|redactfs mount notes/'
    echo 'redactfs redact --cache no|redactfs redact --cache notes/'
    echo 'redactfs cache export no|redactfs cache export notes/'
    echo 'redactfs redact --threads no|redactfs redact --threads no'
    echo 'redactfs status --sty|redactfs status --sty'
}

completes_in() {
    mkdir notes
    touch note.txt
    write_cases >cases
    (($(wc -l <cases) > 50))
    cut -d '|' -f 1 cases | PATH=${REDACTFS%/*}:$PATH TERM=vt100 \
        timeout 120 zsh -f "$ROOT/tests/support/complete.zsh" "$1" "$ROOT/tools/package" >completed
    # zsh adds what would come next.
    diff <(cut -d '|' -f 2 cases) <(sed 's/[=,]$//' completed)
}

test_bash() { completes_in bash; }
test_zsh() { completes_in zsh; }

run_tests
