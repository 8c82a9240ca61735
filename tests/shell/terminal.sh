# shellcheck shell=bash disable=SC2154 # common.sh sets the variables
# Sourced after common.sh by the scripts that drive jvmscope in tmux.

run_tmux() { tmux -L "jvmscope-${0##*/}-$$" -f /dev/null -u "$@"; }
trap 'run_tmux kill-server 2>/dev/null || true' EXIT
run_tmux new-session -d -s idle sleep 600

# start_in_terminal ARGUMENT...   Replaces the previous terminal. Its last line gives jvmscope's exit status.
start_in_terminal() {
    run_tmux kill-session -t test 2>/dev/null || true
    # shellcheck disable=SC2016 # the inner shell expands them
    run_tmux new-session -d -s test -x 80 -y 24 -c "$PWD" sh -c '"$@"; echo "exit status $?"; exec sleep 600' sh \
        "$jvmscope" "$@"
}

press_keys() { run_tmux send-keys -t test "$@"; }
type_line() { press_keys -l -- "$1" && press_keys Enter; }

# wait_for_screen PATTERN   The pattern is a glob for a part of the screen, which is printed on a timeout.
wait_for_screen() {
    local screen deadline=$((SECONDS + 60))
    until screen=$(run_tmux capture-pane -p -J -t test) && [[ $screen == *$1* ]]; do
        ((SECONDS < deadline)) || { echo "$screen" && return 1; }
        sleep 0.05
    done
}

expect_screen() { expect "$1" 0 '' wait_for_screen "$2"; }
