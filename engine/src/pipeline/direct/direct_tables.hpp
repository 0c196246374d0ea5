#pragma once

#include "solver/external.hpp"
#include "state/state.hpp"

namespace strobe::detail {

/// For all that chooses what the direct solve takes.
template <int D>
struct DirectTables {
    const Settings<D>& settings;
    const std::int64_t& solve_count;
    const Islands& islands;
    const Externals<D>& externals;
    Bodies<D>& bodies;
    Pairs<D>& pairs;
    Joints<D>& joints;
    Coloring& coloring;
};

}  // namespace strobe::detail
