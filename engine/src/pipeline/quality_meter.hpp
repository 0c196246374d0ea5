#pragma once

#include <strobe/stats.hpp>

#include "core/threads/workers.hpp"
#include "solver/direct/clusters.hpp"
#include "state/state.hpp"

namespace strobe::detail {

template <int D>
class SolverGroups;

template <int D>
struct QualityTables {
    const Settings<D>& settings;
    const Bodies<D>& bodies;
    const Pairs<D>& pairs;
    const Joints<D>& joints;
};

/// Finds a step's `QualityStats`. The kernels know each constraint's error anyway, and offer theirs to `worst()`.
template <int D>
class QualityMeter {
public:
    explicit QualityMeter(const QualityTables<D>& tables) : tables_(tables) {}

    WorstErrors& worst() { return worst_; }
    /// Before the solve. Measures the constraints of the direct solve, which no kernel sees.
    void begin(Clusters<D>& clusters);
    /// After finalizing. `fastest` are the bodies that may be at a speed limit, in rising order.
    [[nodiscard]] QualityStats end(const BlockOutput<Index>& fastest, const SolverGroups<D>& solver, float dt) const;

private:
    [[nodiscard]] float overlap_of(const Constraint& contact) const;

    WorstErrors worst_;
    QualityTables<D> tables_;
};

}  // namespace strobe::detail
