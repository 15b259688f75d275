#!/usr/bin/env bash
# Sweeps through a real Slurm of one node, in namespaces of its own: its network is loopback only,
# and its daemons end with this script.
set -euo pipefail
work=$PWD/build/interop/slurm
attune=$PWD/build/attune
PATH=$PATH:/usr/sbin

if [[ ${1:-} != inside ]]; then
  apart=(unshare --net --uts --pid --mount-proc --fork --kill-child)
  ((EUID == 0)) || apart+=(--map-root-user)
  if ! "${apart[@]}" ip link set lo up; then
    echo "Namespaces are not allowed here."
    exit 77
  fi
  exec timeout --foreground --signal=KILL 400 "${apart[@]}" bash "$0" inside
fi

fail() {
  echo "FAILED: $*" >&2
  tail -n 20 "$work"/{err,slurmctld.log,slurmd.log} >&2
  exit 1
}

# expect STATUS TEXT COMMAND...: the command ends with that status, and says that on standard error.
expect() {
  local status=0
  "${@:3}" >"$work/out" 2>"$work/err" || status=$?
  ((status == $1)) || fail "status $status, not $1, from ${*:3}"
  grep --quiet --fixed-strings -- "$2" "$work/err" || fail "no '$2' from ${*:3}"
}

wait_for() {
  local limit=$((SECONDS + 30))
  while ((SECONDS < limit)); do
    "$@" && return
    sleep 0.1
  done
  fail "waited in vain for $*"
}

is_queue_empty() { [[ -z $(squeue --noheader) ]]; }
is_queue_busy() { ! is_queue_empty; }
is_node_idle() { [[ $(sinfo --noheader --partition=short --format=%t 2>/dev/null) == idle ]]; }

same_tables() {
  for table in results.csv curves.csv summary.csv differences.csv; do
    cmp "$1/$table" "$2/$table" || fail "$table differs between $1 and $2"
  done
}

start_slurm() {
  ip link set lo up
  # Slurm's getaddrinfo finds nothing where the only address is 127.0.0.1.
  ip address add 127.0.0.2/8 dev lo
  hostname localhost
  mkdir -p "$work"/{state,spool}
  # Only the array limit and the handling of impossible jobs matter here, and both are the default.
  cat >"$SLURM_CONF" <<CONF
ClusterName=attune
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=2000
PartitionName=short Nodes=localhost MaxTime=10 Default=YES
CONF
  mungekey --keyfile="$work/munge.key"
  munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
    --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" 2>"$work/munge.log" &
  wait_for test -S "$work/munge.socket"
  slurmctld -D >"$work/slurmctld.log" 2>&1 &
  slurmd -D >"$work/slurmd.log" 2>&1 &
  wait_for is_node_idle
}

rm -rf "$work"
mkdir -p "$work"
export SLURM_CONF=$work/slurm.conf ATTUNE_CACHE=$work/cache
start_slurm
grounding=("$attune" sweep scenarios/grounding/learner.yaml --seeds 1-6 --vary "learner.preset=default,paper")

echo "The tables are the same on one core, on two and through Slurm, in a folder of any name."
odd="$work/it's 100%j \$(touch run) #1"
expect 0 "12 to do" "${grounding[@]}" --threads 1 --out "$work/one"
expect 0 "12 to do" "${grounding[@]}" --threads 2 --out "$work/two"
expect 0 "in 4 tasks" "${grounding[@]}" --out "$odd" \
  --slurm --tasks 4 --partition short --time 5 --mem 300M --sbatch comment=test
same_tables "$work/one" "$work/two"
same_tables "$work/one" "$odd"
jobs=$(scontrol show job)
for passed in Partition=short TimeLimit=00:05:00 MinMemoryNode=300M Comment=test; do
  [[ $jobs == *"$passed"* ]] || fail "Slurm did not get $passed"
done

echo "A sweep whose command is killed finds its job again. One whose tasks are cancelled resumes."
for ending in release cancel; do
  "${grounding[@]}" --slurm --tasks 2 --sbatch hold --out "$work/$ending" 2>/dev/null &
  wait_for is_queue_busy
  kill $!
  wait $! || true
  job=$(squeue --noheader --format=%F)
  (
    sleep 1
    scontrol release "${job}_0"
    if [[ $ending == release ]]; then scontrol release "${job}_1"; else scancel "${job}_1"; fi
  ) &
  [[ $ending == release ]] && left="0 to do" || left="6 to do, and 6 done before"
  expect 0 "$left" "${grounding[@]}" --slurm --tasks 2 --out "$work/$ending"
  same_tables "$work/one" "$work/$ending"
done

echo "Ten thousand runs fit in the default array limit."
cat >"$work/tiny.yaml" <<YAML
components: {floor: {type: io.map, file: $PWD/scenarios/planning/maps/open_field.map}}
YAML
expect 0 "in 100 tasks" "$attune" sweep "$work/tiny.yaml" --seeds 1-10000 --slurm --out "$work/back\slash"
[[ $(grep --count ,passed, "$work/back\slash/results.csv") == 10000 ]] || fail "runs are missing"

echo "A Slurm that is missing, refuses or would never start the job says so, and nothing is queued."
refused=("${grounding[@]}" --slurm --out "$work/refused")
mkdir "$work/bin" && ln -s /bin/sh "$work/bin/sh"
expect 3 "not on the PATH" env PATH="$work/bin" "${refused[@]}"
expect 3 "invalid partition specified: nowhere" "${refused[@]}" --partition nowhere
expect 3 "Memory specification can not be satisfied" "${refused[@]}" --mem 1T
expect 3 "for the reason Partition" "${refused[@]}" --time 60
is_queue_empty || fail "jobs are left"
echo "Slurm passed."
