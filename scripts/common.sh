# shellcheck shell=bash
# Shared by the scripts: installing packages, building, and running named parts.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)

# Paths are hashed relative to the build folder, so that other checkouts and outside projects reuse the objects.
export CCACHE_BASEDIR=$root

# Prints the compiler launcher, which is none without ccache.
launcher() {
    if command -v ccache >/dev/null; then echo "$root/scripts/cached-compile"; fi
}

# need PACKAGE...: installs those of these Debian packages that are missing.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian, so nothing is installed. If a step fails, get your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# need_npm_packages [FOLDER]: installs what that folder's lock file lists, unless that is done. By default the root's.
need_npm_packages() {
    local folder=${1:-$root}
    command -v npm >/dev/null || { echo "This needs Node 20.19 or later, with npm." >&2; return 1; }
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] && return
    npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund --silent >&2
}

# configure PRESET
configure() {
    need g++ cmake ninja-build ccache pkg-config libeigen3-dev libxsimd-dev libimgui-dev libstb-dev libglfw3-dev \
        libgl-dev libgl1-mesa-dri libtinyobjloader-dev libgtest-dev nlohmann-json3-dev libbenchmark-dev libtbb-dev \
        libcli11-dev libflatbuffers-dev libxxhash-dev libtinygltf-dev || return
    cmake -S "$root" --preset "$1" -DCMAKE_CXX_COMPILER_LAUNCHER="$(launcher)" --log-level=NOTICE >/dev/null
}

# build PRESET [TARGET], by default the preset's own. Progress goes to standard error, which leaves standard output to
# the program that follows.
build() {
    configure "$1" || return
    (cd "$root" && cmake --build --preset "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" ${2:+--target "$2"} >&2)
}

# run_parts [PART...]: calls part_PART for each one named, or for each of $all_parts. Each runs even if an earlier one
# failed, and a table ends the output. The caller must not have `set -e`.
run_parts() {
    # shellcheck disable=SC2154  # The caller sets all_parts.
    local parts=("${@:-${all_parts[@]}}") part start verdict status=0 summary=
    for part in "${parts[@]}"; do
        declare -F "part_$part" >/dev/null || { echo "There is no part '$part'. There are: ${all_parts[*]}" >&2; return 2; }
    done
    for part in "${parts[@]}"; do
        printf '\n==== %s\n' "$part"
        start=$SECONDS
        # Not in an `if` or before `||`, where bash would ignore `set -e`.
        (set -e; "part_$part")
        # shellcheck disable=SC2181
        if (($? == 0)); then verdict=ok; else verdict=FAILED status=1; fi
        summary+=$(printf '%-12s %5d s  %s' "$part" $((SECONDS - start)) "$verdict")$'\n'
    done
    printf '\n%s%-12s %5d s\n' "$summary" total "$SECONDS"
    return "$status"
}
