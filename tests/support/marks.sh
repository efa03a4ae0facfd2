# What the tests of exports and shards share.
# shellcheck shell=bash
source tests/support/mount.sh

# A name that only the model finds.
UNTAGGED_LINE='I spoke to Margaret Okafor this morning about the order.'

# Text that can be entered anywhere and text that cannot, each over several parts of a shard.
make_tree() {
    local number
    prepare
    mkdir src/1 src/2
    { sample log 1200000 && log_line 1; } >src/app.log
    sample csv 700000 >src/1/table.csv
    sample prose 140000 | gzip >src/1/story.gz
    sample prose 70000 | iconv -t UTF-16 >src/1/wide.txt
    for number in {1..12}; do
        echo "$number. $UNTAGGED_LINE" >"src/2/$number.txt"
    done
    printf '\177ELF\1\1\1' >src/1/3
    : >src/empty
    ln -s app.log src/link
    head -c 32 /dev/urandom >key
    settle
}

# read_view NAME FLAG...: copies the view to NAME, and the mount's status to NAME.json.
read_view() {
    mount_view --key key "${@:2}"
    within 120 cp -r mnt "$1"
    within 30 "$REDACTFS" status --json mnt >"$1.json"
    unmount_view
    chmod -R u+w "$1"
}

# assert_untagged_view EXPECTED FLAG...: the view is that copy, and the model tags no block for it.
assert_untagged_view() {
    rm -rf view
    read_view view "${@:2}"
    diff -r --no-dereference "$1" view
    assert_equal 0 "$(jq .blocks_tagged view.json)"
}
