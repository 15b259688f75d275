#!/usr/bin/env bash
set -euo pipefail

build/attune run scenarios/courier.yaml --set customer.orders=3 --out build/interop/mcap/run
build/attune run tests/interop/mcap/camera.yaml --out build/interop/mcap/camera
rm -rf build/interop/mcap/attune_msgs
build/attune messages --out build/interop/mcap/attune_msgs
/usr/bin/python3 tests/interop/mcap/rosidl_test.py >/dev/null
tests/interop/node_test.sh mcap
