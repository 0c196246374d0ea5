# shellcheck shell=bash
# Shared by the scripts that check Strobe against a library which the game brings.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$root" || exit
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
compile_flags=()
link_flags=()

# conda_prefix PACKAGE VERSION FILE VARIABLE: sets `prefix` to a folder that has FILE. That is the one which the
# environment's VARIABLE names, or else conda-forge's build, installed under ~/.cache/strobe. Without micromamba it ends
# the script, which is a failure only on a CI server.
conda_prefix() {
    local package=$1 version=$2 file=$3 variable=$4
    prefix=${!variable:-${XDG_CACHE_HOME:-$HOME/.cache}/strobe/$package-$version}
    [[ -f $prefix/$file ]] && return
    if [[ -n ${!variable:-} ]]; then
        echo "${0##*/}: $variable is $prefix, which lacks $file" >&2
        exit 1
    fi
    if ! command -v micromamba >/dev/null; then
        echo "${0##*/}: SKIPPED, and nothing was checked. Install micromamba, or set $variable to a $package $version." >&2
        [[ ${CI:-} == true ]] && exit 1
        exit 0
    fi
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$package=$version"
}

# build_like_a_game PROGRAM LIBRARY SOURCE...: compiles GoogleTest sources as a strict game would, with the arrays
# `compile_flags` and `link_flags`, and links them with Strobe and with LIBRARY of `prefix`. STROBE_PRESET chooses the
# build of Strobe, by default ci.
build_like_a_game() {
    local program=$1 library=$2 preset=${STROBE_PRESET:-ci} cxx=${CXX:-c++} launcher source
    shift 2
    build "$preset" strobe_diagnostics
    local folder=$root/build-$preset
    [[ $preset == release ]] && folder=$root/build
    launcher=$(launcher)
    for source in "$@"; do
        printf '%s\0' -c "$source" -o "$program.${source//\//_}.o"
    done | xargs -0 -n 4 -P "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" ${launcher:+"$launcher"} "$cxx" -std=c++20 \
        -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wold-style-cast \
        -Werror -Idiagnostics/include -Iengine/include -Itests "${compile_flags[@]}"
    # The library's own dependencies are newer than the system's, and are found beside it at run time.
    "$cxx" "$program".*.o "$folder/diagnostics/libstrobe_diagnostics"*.a "$folder/engine/libstrobe_engine"*.a \
        "$prefix/$library" -lgtest_main -lgtest -pthread -Wl,-rpath,"$prefix/lib" -Wl,--allow-shlib-undefined \
        "${link_flags[@]}" -o "$program"
}
