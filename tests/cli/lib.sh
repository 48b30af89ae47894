# shellcheck shell=bash
# A command-level test file defines test_* functions and ends with run_tests. Each function runs in
# a fresh directory, and fails at its first failing command. The output is TAP.

top_srcdir=$(cd "${top_srcdir:-$(dirname "$0")/../..}" && pwd)
ibtriage=${IBTRIAGE:-$top_srcdir/build/ibtriage}
# shellcheck disable=SC2034 # for the files that source this one
formats=$top_srcdir/fixtures/formats cases=$top_srcdir/fixtures/cases demo=$top_srcdir/fixtures/cases/leaf-reboot
readonly SKIPPED=77

fail() {
    printf '%s\n' "$@"
    return 1
}

skip() {
    echo "$1"
    exit $SKIPPED
}

# expect STATUS ARGUMENT...: runs ibtriage into the files out and err.
expect() {
    local wanted=$1 status=0
    shift
    "$ibtriage" "$@" >out 2>err || status=$?
    [ $status = "$wanted" ] || fail "ibtriage $*: exit status $status, not $wanted" "$(head -c 3000 out err)"
}

# report ARGUMENT...: prints ibtriage's report, whatever its verdict. It fails where there is none.
report() {
    local status=0 text
    text=$("$ibtriage" "$@") || status=$?
    if [ $status -gt 2 ] || [ -z "$text" ]; then
        fail "ibtriage $*: exit status $status, and ${#text} characters of output" >&2
        return
    fi
    printf '%s\n' "$text"
}

# has FILE TEXT: line breaks and runs of blanks in the file count as one blank.
has() {
    [ -n "$2" ] || fail "no text to look for in $1" || return
    tr -s ' \n' '  ' <"$1" | grep -aF -- "$2" >/dev/null || fail "not in $1: $2" "$(head -c 3000 "$1")"
}

lacks() {
    [ -f "$1" ] && [ -r "$1" ] || fail "$1 cannot be read" || return
    ! { grep -qaF -- "$2" "$1" || tr -s ' \n' '  ' <"$1" | grep -qaF -- "$2"; } || fail "should not be in $1: $2"
}

same() {
    [ "$1" = "$2" ] || fail "got:      $1" "expected: $2"
}

# agree ONE OTHER: for the outputs of two commands, which are both empty if both have failed.
agree() {
    [ -n "$1" ] || fail 'there is nothing to compare' || return
    same "$1" "$2"
}

# json FILTER EXPECTED: applies a jq filter to the file out.
json() {
    local got
    [ -s out ] || fail 'the output is empty' || return
    got=$(jq -rc "$1" out) || return
    same "$got" "$2"
}

unpack_demo() {
    tar xf "$demo/before.tar.gz"
    tar xf "$demo/after.tar.gz"
}

# unpack_case NAME: into NAME/before and NAME/after.
unpack_case() {
    mkdir "$1"
    tar xf "$cases/$1/before.tar.gz" -C "$1"
    tar xf "$cases/$1/after.tar.gz" -C "$1"
}

needs() {
    local program
    for program; do command -v "$program" >/dev/null || skip "$program is not installed"; done
}

# Sets $python to one that has the module. Debian's modules serve only Debian's own.
needs_python() {
    for python in python3 /usr/bin/python3; do
        if "$python" -c "import $1" 2>/dev/null; then return 0; fi
    done
    skip "Python's $1 is not installed"
}

# literal_block PAGE SECTION: the first example in that section of a manual page.
literal_block() {
    sed -n "/^\.S[hs] $2\$/,/^\.Ed/p" "$top_srcdir/man/$1" | sed '1,/^\.Bd/d; $d; s/\\e/\\/g'
}

run_tests() {
    local name number=0 scratch status
    for name in $(declare -F | awk '$3 ~ /^test_/ { print $3 }'); do
        number=$((number + 1))
        scratch=$(mktemp -d)
        mkdir "$scratch/work"
        (
            set -e
            cd "$scratch/work"
            "$name"
        ) >"$scratch/log" 2>&1 </dev/null
        status=$?
        case $status in
        0) echo "ok $number - ${name#test_}" ;;
        "$SKIPPED") echo "ok $number - ${name#test_} # SKIP $(tail -n 1 "$scratch/log")" ;;
        *)
            echo "not ok $number - ${name#test_}"
            sed 's/^/# /' "$scratch/log"
            ;;
        esac
        chmod -R u+rwX "$scratch"
        rm -rf "$scratch"
    done
    [ $number != 0 ] || echo 'Bail out! No test is defined.'
    echo "1..$number"
}
