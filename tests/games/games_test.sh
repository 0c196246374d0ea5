#!/usr/bin/env bash
# Usage: games_test.sh GAME CASE
set -euo pipefail
game=$1
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

# exits STATUS PATTERN ARGUMENT...: the game must exit with STATUS, and print something that matches PATTERN.
exits() {
    local printed status=0
    printed=$("$game" "${@:3}" 2>&1) || status=$?
    [[ $status == "$1" && $printed =~ $2 ]] && return
    echo "'${*:3}' should exit with $1 and print '$2'. It exited with $status, and printed: $printed" >&2
    return 1
}

fails_short_of_its_goal() {
    exits 1 'failed at step 300: the game is not won' --headless --steps 300
}

explains_its_options() {
    exits 0 '--screenshot FILE' --help
    exits 2 "unknown option '--headles'. Did you mean --headless" --headles
    exits 2 "--steps needs a whole number.*'-1'" --steps -1
    exits 2 "--steps needs a whole number.*'3x'" --steps 3x
    exits 2 '--steps needs a whole number' --steps
    exits 2 '--screenshot needs the name of a file' --screenshot --autoplay
    exits 2 '--screenshot needs a window' --headless --screenshot shot.png
}

explains_a_missing_window() {
    unset DISPLAY WAYLAND_DISPLAY
    exits 1 '(no display|without the window libraries).*--headless'
}

saves_screenshots() {
    exits 0 '.*' --steps 120 --screenshot idle.png
    exits 0 '.*' --steps 120 --screenshot again.png
    exits 0 '.*' --steps 120 --screenshot played.png --autoplay
    cmp idle.png again.png
    if cmp -s idle.png played.png; then
        echo "--autoplay changed nothing in the picture" >&2
        return 1
    fi
    exits 1 "cannot write 'missing/shot.png'" --steps 0 --screenshot missing/shot.png
}

exits_after_its_steps() {
    exits 0 '.*' --autoplay --stats --steps 10
}

"$2"
