# shellcheck shell=bash
# Sourced by the scripts here, which are run as: SCRIPT JVMSCOPE WORKDIR. Moves to an empty WORKDIR, with its own cache.
set -euo pipefail

if (($# != 2)); then
    echo "usage: $0 JVMSCOPE WORKDIR" >&2
    exit 2
fi
# shellcheck disable=SC2034 # for the scripts
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..") jvmscope=$(realpath "$1") work=$(realpath -m "$2")/scratch
rm -rf "$work"
mkdir -p "$work"
cd "$work" || exit
export XDG_CACHE_HOME=$work/cache LC_ALL=C.UTF-8
export LSAN_OPTIONS=suppressions=$root/tests/shell/leaks.supp:print_suppressions=0
unset CLASSPATH LANGUAGE
passed=0 failed=0

# expect WHAT STATUS PATTERN COMMAND...   The pattern is a glob for the whole of stdout and stderr.
expect() {
    local what=$1 wanted=$2 pattern=$3 output status=0
    shift 3
    output=$("$@" 2>&1 </dev/null) || status=$?
    # On a slow machine any export may report its progress.
    [[ $pattern == Recording* || $output != *Recording* ]] || output=$(sed '/^Recording .*: [0-9]*%$/d' <<<"$output")
    # shellcheck disable=SC2053 # it is meant as a pattern
    if [[ $status == "$wanted" && $output == $pattern ]]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf 'FAIL %s\n  wanted status %s and: %s\n  got status %s and: %s\n' "$what" "$wanted" "$pattern" "$status" "$output"
    fi
}

# write FILE LINE...
write() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

finish() {
    echo "$passed passed, $failed failed"
    ((failed == 0))
}
