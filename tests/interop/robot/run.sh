#!/usr/bin/env bash
# Follows docs/robot.md with a stand-in robot, in namespaces of its own: its network is loopback
# only, its shared memory is private, and whatever it starts ends with it.
set -euo pipefail
here=$PWD/tests/interop/robot
work=$PWD/build/interop/robot
PATH=$PATH:/usr/sbin

if [[ ${1:-} != inside ]]; then
  apart=(unshare --net --ipc --pid --mount-proc --fork --kill-child)
  ((EUID == 0)) || apart+=(--map-root-user)
  if ! "${apart[@]}" ip link set lo up; then
    echo "Namespaces are not allowed here."
    exit 77
  fi
  mkdir -p "$work"
  (cd "$work" && idlc "$here/ros.idl" && cc -O1 -I. "$here/stand_in.c" ros.c -lddsc -lm -o stand_in)
  exec timeout --foreground --signal=KILL 400 "${apart[@]}" bash "$0" inside "$@"
fi

mount -t tmpfs none /dev/shm
ip link set lo up multicast on
ip route add 224.0.0.0/4 dev lo
ATTUNE_TEST_IS_APART=1 python3 -B "$here/robot_test.py" --verbose "${@:2}"
