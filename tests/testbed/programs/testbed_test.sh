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
    printf 'v 0 0 0\nv 0 0 1\nv 0 0 2\n' >line.obj
    expect 1 --mesh line.obj --hull --headless
    holds err "cannot load 'line.obj': .*on the line through"
    expect 0 --open flat.obj --headless --steps 3
    echo '{"asset": {"version": "3.0"}}' >future.GLTF
    expect 1 --open future.GLTF --headless
    holds err "future.GLTF': it is glTF 3.0"
    expect 1 --mesh missing.obj
    holds err "cannot load 'missing.obj': No such file or directory"
    expect 1 --mesh .
    holds err "cannot load '.': Is a directory"
    expect 2 --hull
    holds err '--hull needs a model'
    expect 2 --mesh flat.obj --scene 3d/tower
    holds err 'cannot go with --scene'
}

saves_a_trace_without_a_display() {
    unset DISPLAY WAYLAND_DISPLAY
    expect 0 --headless --scene 2d/sleep --steps 3 --trace trace.json
    holds trace.json '"traceEvents"'
    holds trace.json '"ph": ?"X".*warm_start|warm_start.*"ph": ?"X"'
    expect 1 --headless --scene 2d/sleep --steps 3 --trace missing/trace.json
    holds err "missing/trace.json.*No such file or directory"
}

says_why_a_scene_is_slow() {
    unset DISPLAY WAYLAND_DISPLAY
    expect 0 --why --scene 2d/slow_motor --steps 185
    holds out '^LAST STEP$'
    expect 0 --why --scene 2d/sleep --steps 0
    is_empty err
}

# Which steps are spikes depends on the clock, but a pile that wakes is hundreds of times as slow as one that sleeps.
saves_and_reopens_a_spike() {
    expect 0 --headless --scene 3d/slow_motor --steps 181 --save-spikes kept
    local files=(kept/spike-*-step-181.recording)
    holds out "^Saved ${files[0]}$"
    expect 0 --open "${files[0]}" --why
    holds out '^AS RECORDED$'
    holds out '^Replayed, step 181 takes'
    holds out '^  without "windmill": .* becomes '
    expect 1 --headless --open "${files[0]}" --save-spikes again

    open_window --open "${files[0]}"
    await step = 181 && await paused = 1 && await selected = windmill && await tab = why
    close_window
}

saves_and_opens_files() {
    expect 0 --headless --scene 3d/bullets --steps 50 --save-recording play --save-world late
    tail -n 1 out >late_hash
    expect 0 --headless --open play --threads 2
    holds out '^3d/recording: 50 steps'
    holds out "$(<late_hash)"
    holds out 'match the recording\.'
    expect 0 --headless --open late --steps 0
    holds out "$(<late_hash)"

    head -c -700 play >cut_short
    expect 0 --headless --open cut_short
    holds out 'was cut short'
    head -c 700 late >cut_short
    expect 1 --headless --open cut_short
    holds err "cannot open 'cut_short': .*truncated"

    # One run less its closing chunk, and then another less its header.
    expect 0 --headless --scene 3d/locks --steps 5 --save-recording other
    { head -c -16 play && tail -c +17 other; } >spliced
    expect 1 --json --open spliced
    holds out '"matches_recording": false'
    holds err 'differs from its recording at step 50'
}

records_for_the_benchmark() {
    expect 0 --headless --scene 2d/bullets --steps 30 --save-recording level.recording
    "$BENCH" --replay level.recording --threads 1 --benchmark_format=json >out 2>err || fail "it could not replay"
    holds out '"name": "2d/level/replay/threads:1/iterations:30'
    holds out '"work/collision/contact_count"'
    STROBE_BENCH_BODIES=1 "$BENCH" --replay level.recording --threads 1 --benchmark_format=json >out 2>err
    holds out '"bodies/solver/'
    if "$BENCH" --replay level.recording --replay missing >out 2>err; then fail "it passed without a file"; fi
    holds err "cannot read 'missing'"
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
    expect 0 --scene 2d/sleep --steps 5 --size 200x200 --trace trace.json
    holds trace.json 'warm_start'
    expect 1 --scene 2d/sleep --size 200x200 --select nobody
    holds err "2d/sleep has no body named 'nobody'"
}

# The rest send real key and mouse events to a window of 1280 by 720, and read its state from what --watch prints.

# state KEY
state() { grep 'tab=[a-z]*$' out | tail -n 1 | tr '\t' '\n' | sed -n "s/^$1=//p"; }

# await KEY OPERATOR VALUE, as for `test`
await() {
    for _ in {1..300}; do
        if test "$(state "$1")" "$2" "$3" 2>/dev/null; then return; fi
        sleep 0.1
    done
    fail "$1 is '$(state "$1")', and never $2 '$3'"
}

open_window() {
    "$testbed" --size 1280x720 --watch "$@" >out 2>err &
    started=$!
    window=$(timeout 60 xdotool search --sync --name ' - Strobe testbed$') || fail "no window opened"
    xdotool windowfocus --sync "$window"
    await frame -gt 3
}

# ImGui sees the state of the mouse once a frame, and must see each change.
next_frames() { await frame -gt $(($(state frame) + 2)); }
move() {
    xdotool mousemove --window "$window" "$1" "$2"
    next_frames
}
button() {
    xdotool "mouse$1" 1
    next_frames
}
click() { move "$1" "$2" && button down && button up; }
press() {
    xdotool key "$1"
    next_frames
}

close_window() {
    await errors = 0
    xdotool key Escape
    wait "$started" || fail "it exited with $?"
    started=
}

follows_the_keyboard() {
    open_window --scene 2d/shapes
    press bracketright && await scene = 2d/tower
    press bracketleft && await scene = 2d/shapes
    press p && await paused = 1
    local step bodies
    step=$(state step) bodies=$(state bodies)
    press n && await step = $((step + 1))
    move 700 200
    press f && await bodies = $((bodies + 1))
    press b && await bodies = $((bodies + 2))
    press r && await bodies = "$bodies" && await step = 0

    press k && await color = cost && await profile = detail
    press k && await color = island
    press k && await color = sleep
    press l && await profile = off
    press l && await profile = stages
    press t && press o && await overlays = cnb

    press slash
    xdotool type 'marb'
    next_frames
    xdotool keydown Return && next_frames && xdotool keyup Return
    await scene = 2d/marble
    next_frames
    close_window
}

# follows_the_mouse DIMENSION
follows_the_mouse() {
    open_window --scene "$1/marble" --select marble
    press p
    local x y hash reach
    x=$(state selected_x) y=$(state selected_y) hash=$(state hash) reach=$(state reach)
    click "$x" "$y" && await selected = ''
    click "$x" "$y" && await selected = marble && await hash = "$hash"

    press p
    button down && move "$x" $((y - 150)) && await joints = 1 && await selected_y -lt $((y - 100))
    button up && await joints = 0 && await selected = marble

    xdotool click 4
    await reach != "$reach"
    close_window
}
follows_the_mouse_in_2d() { follows_the_mouse 2d; }
follows_the_mouse_in_3d() { follows_the_mouse 3d; }

rewinds() {
    open_window --scene 2d/sensors
    await step -gt 40
    press p
    local step hash bodies
    step=$(state step) hash=$(state hash) bodies=$(state bodies)
    press comma && await step = $((step - 1)) && await hash != "$hash"
    press period && await hash = "$hash"

    # Drag the slider to its start, which is still there after a step from it.
    move 900 700 && button down && await step -lt "$step"
    move 300 700 && await step = 1 && button up
    hash=$(state hash)
    press n && press comma && await step = 1 && await hash = "$hash"

    # Play on with a new body, and wind back to before it.
    move 700 200 && press b && press p && await step -gt 20 && await bodies = $((bodies + 1))
    move 900 700 && button down && await paused = 1
    move 300 700 && button up && await bodies = "$bodies" && await hash = "$hash"
    close_window
}

saves_and_scrubs_a_recording() {
    open_window --scene 2d/bullets
    await step -gt 30
    press b && press p && await paused = 1
    local step hash bodies
    step=$(state step) hash=$(state hash) bodies=$(state bodies)
    press F5 && press F6 && press k && await color = cost
    close_window

    expect 0 --headless --open 2d-bullets-1.world --steps 0
    open_window --open 2d-bullets-1.recording
    await paused = 1 && await step = "$step" && await hash = "$hash"
    press b && press comma && await step = $((step - 1)) && press n && await step = "$step"
    move 900 700 && button down && move 300 700 && await step = 0 && button up
    await bodies = $((bodies - 1))
    close_window
}

finds_a_body_picked_in_the_panel() {
    open_window --scene 2d/hitch --profile detail --tab costs
    press p
    # Where the rows are depends on the font.
    for ((y = 560; y > 200; y -= 30)); do
        click 800 "$y"
        [[ -z $(state selected) ]] || break
    done
    await selected != ''
    await selected_x = "$(state view_x)" && await selected_y = "$(state view_y)"
    close_window
}

plots_a_hitch() {
    open_window --scene 2d/hitch
    press h && await raw_peak -ge 120
    press p
    # The slider's ends: no smoothing to speak of, and several seconds of it.
    move 800 645 && button down
    move 400 645 && await tau = 0.01 && await smoothed_peak = "$(state raw_peak)"
    move 1275 645 && await tau = 5 && await smoothed_peak -lt "$(state raw_peak)"
    button up
    close_window
}

"$2"
