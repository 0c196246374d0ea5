#pragma once

#include "state/state.hpp"
#include "topology/joint_graph.hpp"

namespace strobe::detail {

/// The edits to bodies that involve more than their own records. Arguments have been checked. Systems hear of
/// those that go through `Simulation`.
template <int D>
class BodyEditor {
public:
    explicit BodyEditor(State<D>& state) : state_(state), bodies_(state.bodies) {}

    Index create(const BodyDef<D>& def);
    void destroy(Index body);
    void set_type(Index body, BodyType type);
    void set_enabled(Index body, bool enabled);
    void teleport(Index body, const WorldTransform<D>& pose);
    void set_velocity(Index body, const Motion<D>& velocity);
    void set_mass(Index body, const std::optional<MassData<D>>& mass);
    void set_substeps(Index body, int substeps);
    void apply_force(Index body, const Motion<D>& force, const Vector<D>& arm);
    void apply_impulse(Index body, const Motion<D>& impulse, const Vector<D>& arm);

    void set_target(Index body, const WorldTransform<D>& pose);
    /// The velocity that a target gave the body goes with it.
    void drop_target(Index body);
    /// Before a step: gives each body that has a target the velocity that reaches it.
    void steer_to_targets(float dt);

    // For loading, which gives each body its slot.
    void add_rows(Index body, const BodyRecord<D>& record, const BodyDynamics<D>& dynamics, const Motion<D>& velocity);
    /// `enter`, without starting its joints.
    void enter_alone(Index body);

private:
    // A body takes part in the simulation between these. Changing its type or disabling it goes through both.
    void enter(Index body);
    void leave(Index body);
    void for_each_joint(Index body, void (JointGraph<D>::*action)(Index));
    std::int64_t& count_of(BodyType type) { return bodies_.count_by_type[static_cast<std::size_t>(type)]; }

    State<D>& state_;
    Bodies<D>& bodies_;
};

}  // namespace strobe::detail
