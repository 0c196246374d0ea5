#!/usr/bin/env bash
# The flags of one program. Usage: programs.sh testbed|bench|gate PROGRAM [A_PROGRAM_FOR_THE_GATE]
set -euo pipefail
program=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# prints PATTERN ARGUMENT...: the program succeeds, and its output matches.
prints() {
    local pattern=$1 output
    shift
    output=$("$program" "$@")
    grep -qE -- "$pattern" <<<"$output" || { printf 'With %s, it no longer prints %s:\n%s\n' "$*" "$pattern" "$output"; exit 1; }
}

testbed() {
    prints '^3d/pyramid' --list
    prints 'solver/warm_start' --headless --scene 2d/pyramid --steps 2 --threads 2 --substeps 2 --stats --profile stages
    prints '"state_hash"' --json --scene=3d/pyramid --steps=1 --profile detail --trace trace.json
    grep -q traceEvents trace.json
    prints . --why --steps 1 --hold-space
    printf 'v 0 0 0\nv 0 0 1\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >model.obj
    prints . --headless --steps 1 --mesh model.obj --hull
    # These need a window to act. An unknown flag or value fails even beside --help.
    prints --screenshot --screenshot shot.png --select ball --size 640x480 --watch --no-fps --help
    local value
    for value in body cost island sleep; do prints --color --color "$value" --help; done
    for value in stages why costs timeline spikes counters store; do prints --tab --tab "$value" --help; done
    prints --profile --profile off -h
}

bench() {
    prints --threads --help
    prints '^3d/pile/strobe/threads:3' --short --threads=1,3 --benchmark_list_tests
    prints 'work/collision/contact_count' --size=0.01 --steps=2 --threads=1 --benchmark_filter=^3d/pile/strobe/
}

gate() {
    local subject=$1
    "$program" baseline baseline.json "$subject" --record >/dev/null
    prints . baseline baseline.json "$subject" --filter crates
    prints . programs "$subject" "$subject" --judge work --rounds 5 --threshold 10 --allow-new --keep runs
    prints . files runs/old.json runs/new.json --judge work --drift 50
    prints '--build' revisions --help
    prints '--program' revisions --help
}

"$1" "${@:3}"
