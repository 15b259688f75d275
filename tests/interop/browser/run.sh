#!/usr/bin/env bash
set -euo pipefail

# Two simulated hours, which fill the report's allowance, with the fully trained models.
build/attune run scenarios/cafe.yaml --set errands=180 --set 'record=[]' \
  --set expect.errands_percent.at_least=90 --set expect.goal_percent.at_least=80 \
  --out build/interop/browser/run
tests/interop/node_test.sh browser
