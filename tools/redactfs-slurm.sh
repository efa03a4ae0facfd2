#!/usr/bin/env bash
#SBATCH --job-name=redactfs
#SBATCH --nodes=1
#SBATCH --requeue
#
# A Slurm job array: task K runs the model over shard K of SOURCE, and writes WORK/K-of-N.marks.
# A task that is run again goes on where it stopped. See redactfs-marks(7).
set -euo pipefail

refuse() {
    echo "redactfs-slurm.sh: $1" >&2
    echo "Usage: sbatch --array=1-N redactfs-slurm.sh N SOURCE WORK KEY [FLAG...]" >&2
    exit 2
}

(($# >= 4)) || refuse "it needs four operands"
# N is an operand, since Slurm's own count changes when only some tasks are run again.
shards=$1 source=$2 work=$3 key=$4
shard=${SLURM_ARRAY_TASK_ID:-}
[[ $shards =~ ^[1-9][0-9]*$ ]] || refuse "N is the number of shards, not '$shards'"
[[ $shard =~ ^[1-9][0-9]*$ && $shard -le $shards ]] ||
    refuse "this is not a task of an array from 1 to $shards"
[[ -f $key ]] || refuse "there is no key $key; it is the key file of the machine that will import"
[[ -d $source ]] || refuse "there is no directory $source"
# Each task would see another tree, and split it another way.
[[ $(realpath -m -- "$work")/ != "$(realpath -- "$source" | sed 's,/*$,/,')"* ]] ||
    refuse "$work must lie outside $source"

umask 077
mkdir -p -- "$work"
cpus=${SLURM_CPUS_ON_NODE:-1}
# Each shard has a cache of its own: one cannot be shared between machines.
exec "${REDACTFS:-redactfs}" cache export --shard "$shard/$shards" --key "$key" \
    --cache "$work/$shard-of-$shards.cache" --threads $((cpus < 256 ? cpus : 256)) "${@:5}" \
    -- "$source" >"$work/$shard-of-$shards.marks"
