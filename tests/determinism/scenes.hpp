#pragma once

#include <span>
#include <string_view>

#include "run.hpp"

namespace strobe::test {

template <int D>
struct Scene {
    std::string_view name;
    void (*play)(Run<D>& run);
};

/// Between them they use every shape, joint, stage and query, and each is large enough to be shared between threads.
template <int D>
std::span<const Scene<D>> scenes();

}  // namespace strobe::test
