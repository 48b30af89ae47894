# shellcheck shell=bash
# What .ci/run and .ci/release share.
set -euo pipefail
cd "$(dirname "$0")/.."
top=$PWD
jobs=$(nproc)

# shellcheck disable=SC2034 # for the scripts that source this one
test_packages=(chromium chromium-driver clang clang-format clang-tidy curl eslint git graphviz
    ibsim-utils ibutils infiniband-diags libclang-rt-dev mandoc opensm perl procps prometheus
    python3 python3-jsonschema python3-junitparser python3-networkx python3-yaml shellcheck
    zlib1g-dev zsh)

step() { printf '\n== %s (at %d s)\n' "$*" $SECONDS; }

install_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    step packages
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# build_in DIRECTORY CONFIGURE-ARGUMENT...
build_in() {
    mkdir -p "build/$1"
    (cd "build/$1" && "$top/configure" --quiet --enable-werror "${@:2}")
    make -s -C "build/$1" -j"$jobs"
}
