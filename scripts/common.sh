# shellcheck shell=bash
# Shared by the scripts: installing packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)

# Paths are hashed relative to the build folder, so that other checkouts and outside projects reuse the objects.
export CCACHE_BASEDIR=$root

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

# configure PRESET
configure() {
    need g++ cmake ninja-build ccache pkg-config libeigen3-dev libxsimd-dev libimgui-dev libstb-dev libglfw3-dev \
        libgl-dev libgl1-mesa-dri libtinyobjloader-dev libgtest-dev nlohmann-json3-dev libbenchmark-dev || return
    local launcher
    launcher=$(command -v ccache >/dev/null && echo ccache) || true
    cmake -S "$root" --preset "$1" -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" --log-level=NOTICE >/dev/null
}

# build PRESET [TARGET]. Progress goes to standard error, which leaves standard output to the program that follows.
build() {
    configure "$1" || return
    (cd "$root" && cmake --build --preset "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target "${2:-all}" >&2)
}
