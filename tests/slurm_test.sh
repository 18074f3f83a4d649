#!/usr/bin/env bash
# Starts a private one-node Slurm on loopback, runs a sweep through it, and stops it again.
# usage: slurm_test.sh PROGRAM
set -euo pipefail
drover=$1
PATH=$PATH:/usr/sbin
work=$(mktemp -d)
chmod 755 "$work" # munge wants its socket's folder open to all
daemons=()
stop() {
    local status=$?
    [ $status -eq 0 ] || tail -n 15 "$work"/*.log >&2
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
}
trap stop EXIT
fail() {
    echo "FAIL: $1" >&2
    exit 1
}

port=$((20000 + $$ % 10000))
node=$(hostname -s)
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<TEXT
ClusterName=drover
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$work/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MaxArraySize=4
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=$node NodeAddr=127.0.0.1 CPUs=2
PartitionName=herd Nodes=$node State=UP
TEXT
mkdir "$work/state" "$work/spool"
(umask 077 && head -c 128 /dev/urandom >"$work/munge.key")
munged --foreground --socket="$work/munge.socket" --key-file="$work/munge.key" --pid-file="$work/munge.pid" \
    --seed-file="$work/munge.seed" >"$work/munge.log" 2>&1 &
daemons+=($!)
for _ in $(seq 50); do [ -S "$work/munge.socket" ] || sleep 0.1; done
slurmctld -D >"$work/slurmctld.log" 2>&1 &
daemons+=($!)
slurmd -D -N "$node" >"$work/slurmd.log" 2>&1 &
daemons+=($!)
is_idle() { [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; }
for _ in $(seq 60); do is_idle || sleep 0.5; done
is_idle || fail "the node did not come up"

video=$(realpath "$(dirname "$0")/files/simulated-flight.mp4")
cd "$work"
cat >sweep.toml <<'TEXT'
format = 1
scenario = "drive-north"
replicates = 3
[vary]
"dogs.strategy" = ["line", "arc"]
"herd.fear" = { from = 0.5, to = 2, count = 2 }
TEXT
out="it's \"a\" \$(touch gotcha) folder"
sweep() { timeout 200 "$drover" sweep sweep.toml --figures none "$@"; }
sweep --out here --threads 1 >/dev/null 2>&1

# There is no default partition, so a job runs only if the user's option reaches sbatch.
if sweep --out "$out" --slurm --shards 3 >refused.log 2>&1; then fail "a job that sbatch refused counted as done"; fi
grep -q 'did not take the job' refused.log || fail "a refused job was not named as such"
[ ! -e "$out/runs.csv" ] || fail "a refused job wrote tables"
sweep --out "$out" --shard 2/3 >/dev/null
sweep --out "$out" --slurm --shards 3 --sbatch=--partition=herd >first.log 2>&1
grep -q 'shards 1-1,3-3 of 3' first.log || fail "it did not submit only the missing shards"
cmp here/runs.csv "$out/runs.csv" || fail "Slurm gave another runs.csv"
sweep --out "$out" --slurm --shards 3 --sbatch=--partition=herd >second.log 2>&1
if grep -q Submit second.log; then fail "a finished sweep was submitted again"; fi
# A held array stays queued while the same command is given again.
timeout 100 "$drover" sweep sweep.toml --figures none --out held --slurm --shards 9 \
    --sbatch='--partition=herd --hold --array=%1' >held.log 2>&1 &
daemons+=($!)
for _ in $(seq 100); do [ -n "$(squeue --noheader)" ] || sleep 0.2; done
grep -q 'MaxArraySize is 4' held.log || fail "it did not say that the array was made smaller"
squeue --noheader --format=%i | grep -q '1-3%1' || fail "the limit on tasks at once was lost"
timeout 100 "$drover" sweep sweep.toml --figures none --out held --slurm --sbatch=--partition=herd >again.log 2>&1 &
again=$!
for _ in $(seq 100); do grep -q 'still has 3 shards' again.log || sleep 0.2; done
scontrol release "$(squeue --noheader --format=%F)"
wait $again || fail "it did not wait for the shards that were queued"
if grep -q Submit again.log; then fail "queued shards were submitted again"; fi
cmp here/runs.csv held/runs.csv || fail "the held shards gave another runs.csv"
optimise() { timeout 400 "$drover" optimise farm --figures none --set herd.count=8 --set run.steps=900 --set optimise.runs=20 "$@" >/dev/null 2>&1; }
optimise --out dogs-here
optimise --out dogs-there --slurm --shards 2 --sbatch=--partition=herd
cmp dogs-here/strategies.csv dogs-there/strategies.csv || fail "Slurm gave another strategies.csv"
mkdir deaf
printf '#!/bin/sh\nexit 1\n' >deaf/squeue
chmod +x deaf/squeue
sweep --out unsure --slurm --shards 3 >/dev/null 2>&1 || true # refused, but it leaves its script
if PATH=$work/deaf:$PATH sweep --out unsure --slurm --sbatch=--partition=herd >unsure.log 2>&1; then fail "a failed squeue counted as an empty queue"; fi
grep -q 'squeue failed' unsure.log || fail "a failed squeue was not named"
sweep --out unsure --slurm --shards 3 --sbatch='--partition=herd --quiet' >quiet.log 2>&1
grep -q 'Submitted batch job' quiet.log || fail "--quiet hid whether the job was taken"
mkdir flights
for flight in a b c; do cp "$video" flights/$flight.mp4; done
track() { timeout 400 "$drover" track flights --set video.files=flights --set import.files=trials --set b:video.to=0.6 --set c:video.from=0.2 "$@"; }
track --out tracks-here >/dev/null 2>&1
track --out "$out tracks" --shard 2/3 >/dev/null
track --out "$out tracks" --slurm --sbatch=--partition=herd >flights.log 2>&1
grep -q 'shards 1-1,3-3 of 3' flights.log || fail "it did not submit a task for each flight that was missing"
cmp tracks-here/tracks.csv "$out tracks/tracks.csv" || fail "Slurm gave another tracks.csv"
[ -z "$(find . -name gotcha)" ] || fail "a path was run as a command"
echo "PASS: a sweep, an optimisation and three flights through Slurm give the same tables."
