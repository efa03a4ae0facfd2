#!/usr/bin/env bash
# Runs each recipe with the commands that its page gives.
source tests/support/machine.sh

need bwrap git restic setpriv
PAGE=$(<"$ROOT/man/redactfs-recipes.7")

# recipe HEADING [NUMBER]: that block of commands, as a reader sees it.
recipe() {
    awk -v heading=".Ss $1" -v wanted="${2:-1}" '
        /^\.S[hs] / { here = $0 == heading }
        /^\.Ed/ { inside = 0 }
        inside
        here && /^\.Bd/ { inside = ++count == wanted }' <<<"$PAGE" | sed "s/\\\\(aq/'/g; s/\\\\e/\\\\/g" | grep .
}

follow() {
    recipe "$@" >commands
    within 120 bash -e commands
}

make_sources() {
    set_up_machine
    mkdir -p /srv/private/tickets /var/log/shop
    echo "Please write to $PLANTED" | tee /srv/private/tickets/{1,"$PLANTED"}.txt >/dev/null
    echo "2024-05-14T09:00:00Z ERROR no reply from $PLANTED" | tee /var/log/shop/{a,b}.log >/dev/null
}

as_user() {
    within 30 setpriv --reuid "$1" --regid "$1" --clear-groups "${@:2}"
}

test_every_block_has_a_test() {
    assert_equal "$(grep -c '^\.Bd' <<<"$PAGE")" "$(grep -Ec "(follow|recipe) '[A-Z]" "$ROOT/$0")"
}

test_another_user() {
    make_sources
    printf 'root:x:0:\nguest:x:4001:\n' >group
    mount --bind group /etc/group
    follow 'Share a folder with another user'
    umount /etc/group
    as_user 4001 cat /srv/shared/tickets/1.txt | grep -q 'write to EMAIL_'
    assert_unseen /srv/shared
    assert_status 1 as_user 4001 cat /srv/private/tickets/1.txt
    assert_status 1 as_user 4002 cat /srv/shared/tickets/1.txt
    fusermount3 -u /srv/shared/tickets
}

fetch() {
    within 30 busybox wget -Y off -qO- "http://127.0.0.1:8080/$1"
}

test_http() {
    make_sources
    mkdir /srv/private/tickets/cgi-bin
    printf '#!/bin/sh\necho; cat /srv/private/tickets/1.txt\n' >script
    install script /srv/private/tickets/cgi-bin/run
    recipe 'Share a folder over HTTP' >commands
    timeout 120 bash -e commands &
    eventually fetch 1.txt
    fetch 1.txt | cmp - <(redactfs redact --style mask /srv/private/tickets/1.txt)
    assert_status 1 fetch "$PLANTED.txt"
    assert_status 1 fetch cgi-bin/run
}

test_contractor() {
    make_sources
    follow 'Give logs to a contractor'
    tar -xOf logs.tar.gz >unpacked
    uniq -c unpacked | grep -Ex ' *2 .* no reply from \[EMAIL:[a-z0-9]{8}\]'
    assert_equal '' "$(ls logs)"
}

test_coding_agent() {
    make_sources
    follow 'Give logs to a coding agent' >seen
    assert_equal 2 "$(grep -c '^/logs/.*no reply from \[EMAIL:' seen)"
    sed -n '/^bwrap/,$ { s,grep -r .*,ls /,; p }' commands >sandbox
    assert_equal 'lib lib64 logs usr' "$(within 60 bash sandbox | xargs)"
}

test_nightly_backup() {
    make_sources
    follow 'Back up each night'
    recipe 'Back up each night' 2 >nightly
    chmod +x nightly
    within 120 ./nightly
    assert_equal '' "$(ls /srv/nightly)"
    mv /srv/private /srv/lost
    assert_status 1 within 120 ./nightly
    restic --repo /srv/backup --password-file restic.password restore latest --target restored
    grep -q 'write to EMAIL_' restored/srv/nightly/1.txt
    assert_unseen restored
}

test_journal() {
    set_up_machine
    follows_journal "$(recipe 'Follow the journal')"
}

test_pre_commit_hook() {
    set_up_machine
    git init -q repository
    cd repository
    git config user.name test
    git config user.email test@localhost
    recipe 'Check each commit' >.git/hooks/pre-commit
    chmod +x .git/hooks/pre-commit
    local file='my docs/-notes é.txt'
    mkdir 'my docs'
    printf 'first\nwrite to %s\n' "$PLANTED" >"$file"
    git add .
    echo 'nothing to hide' >"$file"
    assert_status 1 git commit -m first
    assert_equal "./$file:2: EMAIL" "$(cat err)"

    git add "$file"
    echo "write to $PLANTED" >"$file"
    git commit -m second
    assert_status 1 git commit -am third
    git rm -qf "$file"
    git commit -m fourth
    assert_equal 2 "$(git rev-list --count HEAD)"
}

run_tests
