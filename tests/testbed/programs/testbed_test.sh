#!/usr/bin/env bash
# Usage: testbed_test.sh TESTBED CASE. Runs one of the functions below in an empty folder.
set -euo pipefail

testbed=$1
folder=$(mktemp -d)
started=
trap '[[ -z $started ]] || kill "$started"; rm -rf "$folder"' EXIT
cd "$folder"

fail() {
    echo "FAILED: $*" >&2
    tail -n 50 out err >&2 || true
    exit 1
}

# expect STATUS ARGUMENT...: runs the testbed, leaving what it printed in the files `out` and `err`.
expect() {
    local status=0
    "$testbed" "${@:2}" >out 2>err || status=$?
    [[ $status == "$1" ]] || fail "'${*:2}' exited with $status, not $1"
}

holds() { grep -Eq -- "$2" "$1" || fail "no '$2' in $1"; }
is_empty() { [[ ! -s $1 ]] || fail "$1 is not empty"; }

prints_help_and_scenes() {
    unset DISPLAY WAYLAND_DISPLAY
    expect 0 --help
    holds out '--screenshot FILE'
    expect 0 --list
    holds out '^2d/pyramid +[A-Z]'
    holds out '^3d/pyramid +[A-Z]'
}

runs_headless_without_a_display() {
    unset DISPLAY WAYLAND_DISPLAY
    expect 0 --headless --stats --scene 2d/sleep --steps 3 --threads 2
    holds out '^2d/sleep: 3 steps of 4 substeps on 2 threads$'
    holds out '^solver/warm_start +[0-9.]+ +[0-9.]+ +[0-9.]+%$'
    is_empty err
    expect 0 --json --scene 3d/sleep --steps 3
    holds out '"state_hash": "[0-9a-f]{16}"'
    is_empty err
}

refuses_bad_usage() {
    expect 2 --scene 3d/piramid
    holds err "no scene '3d/piramid'. Did you mean 3d/pyramid\?"
    is_empty out
}

explains_a_missing_display() {
    unset DISPLAY WAYLAND_DISPLAY
    expect 1
    holds err 'no display.*--headless'
}

reports_a_failed_write() {
    if "$testbed" --list >&- 2>err; then fail "it succeeded with its output closed"; fi
    holds err 'cannot write to standard output'
}

loads_a_model() {
    printf 'v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4\n' >flat.obj
    expect 0 --mesh flat.obj --headless --steps 3
    holds out '^3d/model: 3 steps'
    expect 1 --mesh flat.obj --hull --headless
    holds err "cannot load 'flat.obj': .*the points are flat"
    expect 1 --mesh missing.obj
    holds err "cannot load 'missing.obj': No such file or directory"
    expect 1 --mesh .
    holds err "cannot load '.': Is a directory"
    expect 2 --hull
    holds err '--hull needs a model'
    expect 2 --mesh flat.obj --scene 3d/tower
    holds err 'cannot go with --scene'
}

saves_a_screenshot() {
    echo old >shot.png
    expect 0 --scene 3d/sleep --steps 5 --stats --size 513x300 --screenshot shot.png
    # The signature, then the header's width and height.
    [[ $(od -An -tx1 -N24 shot.png | tr -d ' \n') == 89504e470d0a1a0a0000000d49484452000002010000012c ]] ||
        fail "not a PNG of 513 by 300"
    [[ $(ls -A | tr '\n' ' ') == "err out shot.png " ]] || fail "it left files behind: $(ls -A)"
}

reports_a_screenshot_that_cannot_be_written() {
    expect 1 --scene 2d/sleep --steps 0 --size 200x200 --screenshot missing/shot.png
    holds err "cannot write 'missing/shot.png': No such file or directory"
    mkdir taken
    expect 1 --scene 2d/sleep --steps 0 --size 200x200 --screenshot taken
    holds err "cannot write 'taken': Is a directory"
}

exits_after_its_steps() {
    expect 0 --scene 2d/sleep --steps 5 --size 200x200
}

follows_the_keyboard() {
    window_of() { timeout 60 xdotool search --sync --name "^$1 - " || fail "$1 did not open"; }
    "$testbed" --scene 2d/shapes --size 640x480 >out 2>err &
    started=$!
    xdotool windowfocus --sync "$(window_of 2d/shapes)"
    xdotool key bracketright
    window_of 2d/tower
    xdotool key bracketleft
    window_of 2d/shapes
    xdotool key Escape
    wait "$started" || fail "it exited with $?"
    started=
}

"$2"
