#!/usr/bin/env bash
# The job-array script on a real Slurm of one node, which lives in the test's directory and in a
# network of its own.
source tests/support/marks.sh

PATH=$PATH:/usr/sbin
need munged mungekey slurmctld slurmd sbatch ip
((EUID == 0)) || skip "slurmd needs root"
[[ ${1:-} == inside ]] || exec unshare --net "$0" inside

SERVERS=()

write_configuration() {
    cat <<EOF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$PWD/slurm/munge
StateSaveLocation=$PWD/slurm/state
SlurmdSpoolDir=$PWD/slurm/spool
SlurmctldPidFile=$PWD/slurm/slurmctld.pid
SlurmdPidFile=$PWD/slurm/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SlurmdParameters=config_overrides
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=node Default=YES
EOF
}

serve() {
    "$@" >>slurm/log 2>&1 &
    SERVERS=($! "${SERVERS[@]}")
}

node_is_idle() {
    [[ $(sinfo --noheader --format %T) == idle ]]
}

queue_is_empty() {
    [[ -z $(squeue --noheader) ]]
}

stop_slurm() {
    local server
    scancel --user root --signal KILL --full || true
    (eventually queue_is_empty) || true
    for server in "${SERVERS[@]}"; do
        kill "$server" || true
        wait "$server" || true
    done
    trap clean_up EXIT
}

start_slurm() {
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # with 127.0.0.1 alone, the resolver finds no IPv4
    mkdir -p slurm/state slurm/spool
    export SLURM_CONF=$PWD/slurm/slurm.conf
    write_configuration >"$SLURM_CONF"
    trap stop_slurm EXIT
    mungekey --create --keyfile slurm/munge.key
    serve munged --foreground --force --key-file "$PWD/slurm/munge.key" --socket "$PWD/slurm/munge" \
        --pid-file "$PWD/slurm/munged.pid" --seed-file "$PWD/slurm/munged.seed"
    eventually test -S slurm/munge
    serve slurmctld -D
    serve slurmd -D -N node
    (eventually node_is_idle) || fail "$(cat slurm/log)"
}

# submit TASKS FLAG...
submit() {
    sbatch --parsable --array "$1" --output 'task-%a.log' "${@:2}" "$ROOT/tools/redactfs-slurm.sh" \
        4 src work key --json
}

has_a_block() {
    (($(wc -c <"$1") > 50))
}

test_four_shards_and_one_of_them_killed() {
    local job
    make_tree
    sample prose 4000000 >src/long.txt
    settle
    redactfs warm --cache single --key key src >/dev/null
    read_view whole --cache single
    start_slurm

    # On the slowest tier, task 3 cannot end before it is killed.
    cat >slowed <<EOF
#!/bin/sh
[ "\$SLURM_ARRAY_TASK_ID" != 3 ] || { shift && set -- cache --kernel scalar "\$@"; }
exec "$REDACTFS" "\$@"
EOF
    chmod +x slowed
    job=$(REDACTFS=$PWD/slowed submit 1-4)
    eventually has_a_block work/3-of-4.marks
    scancel --signal KILL --full "${job}_3"
    eventually queue_is_empty
    cat work/{1..4}-of-4.marks | assert_status 1 redactfs cache import --json --cache early --key key
    assert_equal '3 1' "$(jq -r '"\(.whole_exports) \(.incomplete_exports)"' out)"

    REDACTFS=$REDACTFS submit 3 --wait >/dev/null
    (($(jq .span_hits task-3.log) > 0)) || fail "it did not go on where it stopped"
    cat work/{1..4}-of-4.marks | redactfs cache import --json --cache merged --key key >out
    assert_equal 4 "$(jq .whole_exports out)"
    jq -c '{shard, bytes, span_hits, blocks_tagged}' task-?.log
    stop_slurm
    assert_untagged_view whole --cache merged
}

run_tests
