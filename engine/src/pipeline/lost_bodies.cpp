#include "pipeline/lost_bodies.hpp"

#include <algorithm>
#include <tuple>

#include "core/containers/sort.hpp"
#include "core/errors/call.hpp"
#include "topology/joint_graph.hpp"

namespace strobe::detail {

template <int D>
void LostBodies<D>::contain(const BlockOutput<LostBody>& lost) {
    suspects_.clear();
    culprits_.clear();
    lost.for_each([&](const LostBody& item) {
        item.is_finite ? culprits_.push_back(item) : suspects_.push_back(suspect(item.body));
        forget_forces(item.body);
    });

    // The hardest driven is the likeliest, and among equals the lightest, which any imbalance throws farthest.
    sort_items(suspects_, {},
               [](const Suspect& s) { return std::tuple(s.island, -s.acceleration, -s.inverse_mass, s.body); });
    Index island = no_index;
    for (const Suspect& s : suspects_) {
        if (std::exchange(island, s.island) != s.island || s.acceleration == infinity)
            culprits_.push_back({s.body, false});
    }
    sort_items(culprits_, {}, &LostBody::body);
}

template <int D>
typename LostBodies<D>::Suspect LostBodies<D>::suspect(Index body) const {
    const InverseMass<D>& inverse_mass = state_.bodies.inverse_masses[body];
    const Motion<D> push = state_.bodies.drives[body].acceleration(inverse_mass, state_.settings.gravity);
    const float size = push.linear.cwiseAbs().sum() + push.angular.cwiseAbs().sum() * state_.bodies[body].reach;
    return {state_.islands.island_of(body), size < infinity ? size : infinity, inverse_mass.linear.maxCoeff(), body};
}

template <int D>
void LostBodies<D>::forget_forces(Index body) {
    state_.bodies.drives.edit(body).clear_forces();
    Pairs<D>& pairs = state_.pairs;
    pairs.by_body.for_each_edge(body, [&](Index pair, Index) {
        if (!pairs.touching.contains(pair)) return;
        pairs.for_each_patch(pair, [&](Index patch) { pairs.patches.edit(patch).forces = PatchForces<D>::zero(); });
    });
    state_.joints.by_body.for_each_edge(body, [&](Index joint, Index) { JointGraph<D>(state_).forget_forces(joint); });
}

template <int D>
void LostBodies<D>::report(ErrorLog& errors) const {
    for (const auto& [body, is_finite] : culprits_) {
        const Tolerances& tolerances = state_.settings.tolerances;
        Call call(errors, tolerances, "World::step");
        call.set_subject("body", body, state_.names[state_.bodies[body].name]);
        const std::string cause =
            is_finite ? "left the world's bounds, which are " + to_text(tolerances.world_extent) + " from its zero"
                      : "went non-finite";
        call.refuse(ErrorCode::OutOfBounds, "the body " + cause + ", so it was put back and disabled");
    }
}

template class LostBodies<2>;
template class LostBodies<3>;

}  // namespace strobe::detail
