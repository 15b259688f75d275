#!/usr/bin/env bash
# Runs the JavaScript tests of tests/interop/NAME, beside the npm packages that they need.
set -euo pipefail

scratch=build/interop/$1
cp "tests/interop/$1/package.json" "tests/interop/$1"/*.test.js "$scratch"
npm install --prefix "$scratch" --no-audit --no-fund --no-package-lock --loglevel=error
node --test "$scratch"/*.test.js
