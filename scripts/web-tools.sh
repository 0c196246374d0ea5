# shellcheck shell=bash
# The tools of the WebAssembly build. They are installed outside the sources, under ~/.cache/strobe/web.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

export STROBE_WEB_TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/strobe/web
# Emscripten's package brings Binaryen 117, which cannot link optimised code for it.
export EM_BINARYEN_ROOT=$STROBE_WEB_TOOLS/binaryen

# from_conda_forge NAME PACKAGE...: installs these in $STROBE_WEB_TOOLS/NAME, unless they are there.
from_conda_forge() {
    local prefix=$STROBE_WEB_TOOLS/$1
    shift
    [[ $(cat "$prefix/installed" 2>/dev/null) == "$*" ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "The web build needs micromamba, to install $* from conda-forge. See docs/web.md." >&2
        return 1
    fi
    echo "Installing $* in $prefix" >&2
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || return
    echo "$*" >"$prefix/installed"
}

# Debian's binary package of Dear ImGui has no sources to compile, so this takes its source package. The version is
# Debian 12's, whose input functions the viewer uses.
install_imgui_sources() {
    local target=$STROBE_WEB_TOOLS/libraries/imgui mirror work
    [[ -d $target ]] && return
    # shellcheck disable=SC1091,SC2016  # apt expands the field.
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Component: main' \
        "Release: $(source /etc/os-release && echo "$VERSION_CODENAME")" | sed -n 1p)
    work=$(mktemp -d)
    mkdir -p "$work/lists/partial"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main" >"$work/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work")
    echo "Installing the sources of Dear ImGui in $target" >&2
    (cd "$work" && "${apt[@]}" update && "${apt[@]}" source --download-only imgui && tar -xf imgui_*.orig.tar.xz &&
        mv imgui-*/ "$target") >&2 || return
    rm -rf "$work"
}

install_web_tools() {
    need cmake ninja-build ccache python3 libeigen3-dev nlohmann-json3-dev libflatbuffers-dev libxxhash-dev \
        libtinygltf-dev libtinyobjloader-dev googletest fonts-dejavu-core xz-utils || return
    # Debian's Emscripten lacks std::atomic_ref, and its xsimd lacks WebAssembly.
    from_conda_forge emscripten emscripten=4.0.9 xsimd=14.2 || return
    from_conda_forge binaryen binaryen=121 || return

    # Named as they lie, these would bring all of this machine's /usr/include with them.
    mkdir -p "$STROBE_WEB_TOOLS/libraries/include"
    ln -sfn -t "$STROBE_WEB_TOOLS/libraries/include" "$STROBE_WEB_TOOLS/emscripten/include/xsimd" \
        /usr/include/{eigen3,nlohmann,flatbuffers,xxhash.h,tiny_gltf.h,tiny_obj_loader.h}
    install_imgui_sources
}

# build_web [TARGET...], by default all of them, in build/web.
build_web() {
    install_web_tools || return
    cmake -S "$root" --preset web -DCMAKE_CXX_COMPILER_LAUNCHER="$(launcher)" --log-level=NOTICE >/dev/null || return
    cmake --build "$root/build/web" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" ${1:+--target "$@"} >&2
}
