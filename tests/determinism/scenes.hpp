#pragma once

#include <span>
#include <string_view>

#include "run.hpp"

namespace strobe::test {

template <int D>
struct Scene {
    std::string_view name;
    void (*play)(Run<D>& run);
    bool is_long = false;  ///< Many steps, each too small to share. Runs on more than two threads leave it out.
};

/// Between them they use every shape, joint, stage and query, and most are large enough to be shared between threads.
template <int D>
std::span<const Scene<D>> scenes();

}  // namespace strobe::test
