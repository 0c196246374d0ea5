#pragma once

// Adding up costs, for the engine's profiler and for the reports.

#include <strobe/costs.hpp>

namespace strobe::detail {

inline Work& operator+=(Work& total, const Work& more) {
    total.tree_nodes += more.tree_nodes;
    total.pairs += more.pairs;
    total.collisions += more.collisions;
    total.triangles += more.triangles;
    total.rows += more.rows;
    total.sweeps += more.sweeps;
    total.iterations += more.iterations;
    total.wheels += more.wheels;
    total.facets += more.facets;
    total.parts += more.parts;
    total.direct_rows += more.direct_rows;
    total.substep_rows += more.substep_rows;
    total.load_rows += more.load_rows;
    total.callbacks += more.callbacks;
    total.obstacles += more.obstacles;
    return total;
}

inline CostParts& operator+=(CostParts& total, const CostParts& more) {
    total.broad_phase += more.broad_phase;
    total.narrow_phase += more.narrow_phase;
    total.islands += more.islands;
    total.solver += more.solver;
    total.swept_ccd += more.swept_ccd;
    total.systems += more.systems;
    return total;
}

}  // namespace strobe::detail
