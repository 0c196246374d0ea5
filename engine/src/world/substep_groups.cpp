#include "world/substep_groups.hpp"

#include <algorithm>

namespace strobe::detail {

template <int D>
void SubstepGroups<D>::solve(Solver<D>& solver, std::span<const Index> awake_bodies, float dt, SolverStats& stats) {
    Bodies<D>& bodies = state_.bodies;
    const int usual = state_.settings.substeps;
    int substeps = assign_substeps(awake_bodies);
    if (substeps == usual) {
        solver.solve(task_for(awake_bodies, dt, usual), stats);
        return;
    }

    while (substeps >= usual) {
        // Joints in any group may follow a kinematic body, so it moves with each, and starts over for the next.
        members_.clear();
        int next = substeps > usual ? usual : 0;
        for (const Index body : awake_bodies) {
            const int own = by_body_[body];
            if (own == 0) bodies.frames.edit(body).rotation = bodies[body].pose.rotation;
            const bool joins_in = own == 0 && (substeps == usual || state_.joints.by_body.degree(body) > 0);
            if (own == substeps || joins_in) members_.push_back(body);
            if (own < substeps) next = std::max(next, own);
        }
        SolverTask<D> task = task_for(members_, dt, substeps);
        task.substeps_by_body = by_body_.data();
        if (!members_.empty()) solver.solve(task, stats);
        substeps = next;
    }
    for (const Index body : awake_bodies) by_body_[body] = by_island_[state_.islands.island_of(body)] = 0;
}

template <int D>
int SubstepGroups<D>::assign_substeps(std::span<const Index> awake_bodies) {
    const Bodies<D>& bodies = state_.bodies;
    const int usual = state_.settings.substeps;
    int most = usual;
    bodies.substepped.for_each([&](Index body) {
        const int wanted = bodies[body].substeps;
        if (wanted <= usual || !bodies.awake.contains(body) || !bodies[body].is_dynamic()) return;
        by_island_.grow_to(state_.islands.end(), 0);
        std::uint16_t& island = by_island_[state_.islands.island_of(body)];
        island = std::max(island, static_cast<std::uint16_t>(wanted));
        most = std::max(most, wanted);
    });
    if (most == usual) return usual;

    by_body_.grow_to(bodies.slots.end(), 0);
    for (const Index body : awake_bodies) {
        if (!bodies[body].is_dynamic()) continue;
        by_body_[body] = std::max(by_island_[state_.islands.island_of(body)], static_cast<std::uint16_t>(usual));
    }
    return most;
}

template <int D>
SolverTask<D> SubstepGroups<D>::task_for(std::span<const Index> bodies, float dt, int substeps) const {
    Bodies<D>& all = state_.bodies;
    const SolverArrays<D> arrays{all.velocities.data_for_kernels(),
                                 all.travels.data_for_kernels(),
                                 all.frames.data_for_kernels(),
                                 all.inverse_masses.data(),
                                 all.drives.data(),
                                 state_.pairs.patches.data_for_kernels(),
                                 state_.joints.data.data_for_kernels(),
                                 state_.joints.axes.data_for_kernels()};
    const Settings<D>& settings = state_.settings;
    return {arrays, bodies, &state_.coloring, settings.gravity, settings.tolerances, dt, state_.previous_dt, substeps};
}

template class SubstepGroups<2>;
template class SubstepGroups<3>;

}  // namespace strobe::detail
