# What the tests of --tagger share. tests/faulty/tagger.c says which files steer the tagger.
# shellcheck shell=bash disable=SC2034 # the tests use the variables
source tests/support/mount.sh

# Neither the rules nor the built-in model hide the word.
TAGGER="'${REDACTFS%/*}/tests/faulty/tagger' PERSON=lantern"
PLAIN='The lantern is in the shed.'
TAGGED='The [PERSON] is in the shed.'

# policy LINE...
policy() {
    printf '%s\n' 'version: 1' "$@" >policy.yml
    chmod 644 policy.yml
}

starts() {
    wc -l <starts.seen
}

# Not even as zombies.
taggers_are_gone() {
    local pid
    for pid in $(cat starts.seen children.seen 2>/dev/null || true); do
        [[ ! -e /proc/$pid ]] || return
    done
}
