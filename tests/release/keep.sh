#!/usr/bin/env bash
# Usage: tests/release/keep.sh PROGRAM MODEL-WRITER, as root; `make keep-release` runs it.
# Keeps what PROGRAM stores in tests/data/releases/VERSION, for later releases to open.
set -euo pipefail

# An epoch's file is named after the source's path, so that path must be the same everywhere.
[[ ${OWN_MOUNTS:-} ]] || OWN_MOUNTS=1 exec unshare --mount "$0" "$@"

program=$(realpath "$1")
version=$("$program" --version)
kept=$PWD/tests/data/releases/${version#redactfs }
mkdir "$kept"
"$2" | xz -9 >"$kept/model.rfm.xz"
cd "$kept"

mount -t tmpfs none /srv
mkdir /srv/source /srv/view
export XDG_STATE_HOME=/srv/state XDG_CACHE_HOME=/srv/cache

cat >policy.yml <<'END'
version: 1
style: pseudonym
keep: all
hide: [EMAIL, CARD]
allow: [support@example.com]
deny:
  - Project Bluebird
  - PERSON: [Mo Salt]
patterns:
  ACCOUNT_NUM: 'CUST-\d{6}'
  USERNAME: 'badge \K\w+'
paths:
  hide: ['*.pem']
  pass: [/public]
  redact: '*.log'
END

mkdir -p source/public
echo 'write to ann@example.org' | tee source/{ann@example.org.txt,server.pem,public/{note.txt,app.log}} >/dev/null
cat >source/app.log <<'END'
INFO mail from ann@example.org to support@example.com by 203.0.113.57
INFO card 4111 1111 1111 1111 of CUST-204817 for Project Bluebird
INFO Mo Salt shows badge k42
END
cp -r source /srv

# Every kind of entry: blocks small and whole, a compressed file's pieces, and a withheld file.
printf 'INFO Margaret Okafor wrote to ann@example.org\n%.0s' {1..3500} >/srv/source/long.log
gzip <source/app.log >/srv/source/app.log.gz
printf '%%PDF-1.4\n\0' >/srv/source/scan.pdf
sleep 1 # or they would be too new for a summary

read_view() {
    "$program" mount "$@" /srv/source /srv/view
    rm -rf view
    cp -r /srv/view view
    fusermount3 -u /srv/view
    sleep 1 # for the daemon to close its cache
}
read_view
read_view --policy policy.yml
rm view/{long.log,app.log.gz,scan.pdf}

"$program" tune >/dev/null
"$program" cache stats --json >cache.json
tar -C /srv/cache/redactfs --owner 0 --group 0 -cJf cache.tar.xz .
cp -r /srv/state/redactfs/{key,tuning,epochs} .
