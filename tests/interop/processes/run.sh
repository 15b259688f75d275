#!/usr/bin/env bash
# Components in other processes, and clients in Python. Every socket is on loopback.
set -euo pipefail

/usr/bin/python3 tests/interop/processes/processes_test.py --verbose
