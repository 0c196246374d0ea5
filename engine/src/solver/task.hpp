#pragma once

#include <span>

#include "solver/kernels.hpp"

namespace strobe::detail {

/// Constraints of one colour and kind.
struct ConstraintList {
    Index color;
    Index kind;
    const Constraint* constraints;
    Index count;
    Index border_count = 0;  ///< How many at the front have a body that another thread uses too.

    [[nodiscard]] std::span<const Constraint> items() const { return {constraints, count}; }
};

template <int D>
class Cluster;
template <int D>
struct External;

/// Bodies that take their substeps together, and the constraints among them.
template <int D>
struct SolverTask {
    SolverArrays<D> arrays;
    Strikes<D> strikes;
    WorstErrors* worst;
    Index body_end;  ///< The length of the arrays that are indexed by body.
    std::span<const Index> bodies;
    std::span<const ConstraintList> lists;   ///< In order of colour.
    std::span<Cluster<D>* const> clusters;   ///< Their constraints are in no list.
    std::span<const External<D>> externals;  ///< Stage by stage.
    Vector<D> gravity;
    Tolerances tolerances;
    float dt;
    float previous_dt;
    int substeps;
    int world_substeps;  ///< They set the stiffness of the iterative solver's springs.
    int speedup;         ///< A factor on the frequency of its contacts.
};

}  // namespace strobe::detail
