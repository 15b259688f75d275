#!/usr/bin/env bash
# Uses Attune from outside the checkout: installed, from its .deb, and through FetchContent.
set -euo pipefail

root=$PWD
here=$root/tests/interop/package
jobs=${ATTUNE_JOBS:-$(nproc)}
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

configure() { cmake -G Ninja --log-level=WARNING "$@" >/dev/null; }
build() { cmake --build "$1" --parallel "$jobs" --target "${@:2}" | { grep -v '^\[' || true; }; }
build_and_test() {
  configure -S "$1" -B "$2" -DCMAKE_PREFIX_PATH="$prefix" "${@:3}"
  build "$2" all
  ctest --test-dir "$2" --output-on-failure --no-tests=error | grep 'tests passed\|Failed\|error'
}
courier() { "$1" run courier.yaml --set customer.orders=3 --out "$2" "${@:3}" | tail -n 1; }
fail() {
  echo "$1" >&2
  exit 1
}

build build attune_package
cmake --install build --prefix "$outside/first" >/dev/null
cpack --config build/CPackConfig.cmake -B "$outside/deb" | tail -n 1
cd "$outside"
prefix=$outside/moved
mv first "$prefix"
PATH=$prefix/bin:$PATH
cp -r "$here/host" host

echo "Installed, and then moved"
! ldd "$prefix/bin/attune" | grep -F "$root/build/lib" || fail "It uses the build's libraries."
! grep -r find_dependency "$prefix"/lib*/cmake || fail "The package needs another."
! nm -DC --defined-only "$prefix"/lib*/libattune_*.so | grep Eigen:: || fail "Eigen is exported."
courier attune runs/installed
build_and_test "$prefix/share/attune/agents/examples" examples
mkdir later
printf 'cmake_minimum_required(VERSION 4.4)\nproject(later CXX)\nfind_package(attune 99 REQUIRED)\n' \
  >later/CMakeLists.txt
refusal=$(configure -S later -B later/build -DCMAKE_PREFIX_PATH="$prefix" 2>&1) || true
[[ $refusal == *"version: $(attune --version | cut -d ' ' -f 2)"* ]] || fail "Any version passes."

echo "What 'attune new' writes"
attune new lab.door_watcher >/dev/null
build_and_test door_watcher door_watcher/build -DCMAKE_CXX_FLAGS=-march=native
(cd door_watcher && attune run scenario.yaml --set subject.at=process | tail -n 1)
c++ -std=c++23 -shared -fPIC -D_GLIBCXX_DEBUG -I "$prefix/include" door_watcher/door_watcher.cpp -o odd.so
refusal=$(attune components --plugin odd.so 2>&1) || true
[[ $refusal == *"in debug mode), and this is Attune"* ]] || fail "Another ABI passes."

echo "A bundle, with no cache"
attune bundle courier.yaml --out packed
mv packed bundle
ATTUNE_CACHE=$outside/no-cache courier attune runs/bundled --set 'robot={type: bundle/agent.yaml}'
[[ ! -e no-cache ]] || fail "It trained."
cmp runs/{installed,bundled}/metrics.json

echo "A host with its own Eigen"
configure -S host -B host/build -DCMAKE_PREFIX_PATH="$prefix"
build host/build host
host/build/host bundle/agent.yaml door_watcher/scenario.yaml

echo "Schema and completion"
/usr/bin/python3 "$here/check_schema.py" "$prefix/share/attune"
line='attune run courier.yaml --set robot.ears.thres'
# shellcheck disable=SC2016
[[ $(COMP_LINE=$line COMP_POINT=${#line} bash -c '. "$0"; _attune attune 2>/dev/null; echo "${COMPREPLY[*]}"' \
  "$prefix/share/bash-completion/completions/attune") == robot.ears.threshold= ]] || fail "In bash."
[[ $(fish --no-config -c "source $prefix/share/fish/vendor_completions.d/attune.fish; complete -C '$line'") == \
  robot.ears.threshold= ]] || fail "In fish."
[[ $(timeout 60 zsh "$here/complete.zsh" "$prefix/share/zsh/vendor-completions" "$line") == \
  "${line}hold=" ]] || fail "In zsh."

echo "The .deb, unpacked"
dpkg-deb --field deb/attune_*.deb Depends | grep libyaml-cpp
dpkg-deb --extract deb/attune_*.deb unpacked
courier unpacked/usr/bin/attune runs/deb

echo "FetchContent"
mkdir origin
cp -r "$root"/{CMakeLists.txt,LICENSE,agents,cmake,components,framework,scenarios} origin
git -C origin init --quiet --initial-branch main
git -C origin add .
git -C origin -c user.name=test -c user.email=test@example.invalid commit --quiet --message Snapshot
configure -S host -B fetching -DATTUNE_URL="file://$outside/origin"
build fetching attune host
courier fetching/_deps/attune-build/attune runs/fetched
cmp runs/{installed,fetched}/metrics.json
fetching/host bundle/agent.yaml door_watcher/scenario.yaml
