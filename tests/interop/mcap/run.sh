#!/usr/bin/env bash
set -euo pipefail

build/attune run scenarios/courier.yaml --set customer.orders=3 --out build/interop/mcap/run
tests/interop/node_test.sh mcap
