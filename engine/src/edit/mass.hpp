#pragma once

#include "state/state.hpp"

namespace strobe::detail {

/// Masses and moments of inertia within these keep the solver's products of them within a float.
inline constexpr float min_mass = 1e-18f;
inline constexpr float max_mass = 1e24f;

/// Whether `inertia` is positive definite, with moments from `min_mass` to `max_mass`.
template <int N>
bool is_usable_inertia(const Symmetric<N>& inertia) {
    const Symmetric<N> inverse = inertia.inverse();
    for (int i = 0; i < N; ++i) {
        if (!(inertia(i, i) >= min_mass && inertia(i, i) <= max_mass && inverse(i, i) > 0)) return false;
    }
    return true;
}

/// In world axes, for the body's present rotation.
template <int D>
Symmetric<spin_axes<D>> world_inverse_inertia(const BodyRecord<D>& body, const BodyDynamics<D>& dynamics) {
    if (!body.inertia_turns) return dynamics.local_inverse_inertia;
    if constexpr (D == 3) {
        const std::array locked{dynamics.locks.angular_x, dynamics.locks.angular_y, dynamics.locks.angular_z};
        if (locked[0] || locked[1] || locked[2]) {
            // The free axes answer to their own block of the inertia, whose inverse is not a block of the inverse.
            const Symmetric<3> inertia = rotate_tensor(body.pose.rotation, dynamics.mass.inertia);
            return Symmetric<3>::from([&](int i, int j) {
                       return locked[static_cast<std::size_t>(i)] || locked[static_cast<std::size_t>(j)]
                                  ? 0
                                  : inertia(i, j);
                   })
                .inverse();
        }
    }
    return rotate_tensor(body.pose.rotation, dynamics.local_inverse_inertia);
}

/// Derives what the solver needs to know of a body from its colliders and its properties.
template <int D>
class Mass {
public:
    explicit Mass(State<D>& state) : state_(state) {}

    /// As given, or from the colliders.
    static MassData<D> of(const State<D>& state, Index body);
    /// What one collider adds, in its body's frame.
    static MassData<D> of_part(const Colliders<D>& colliders, Index collider);
    static MassData<D> none() { return {0, Vector<D>::Zero(), Symmetric<spin_axes<D>>::zero()}; }

    /// After a change to the body's type, colliders or given mass. The origin stays put, and the centre may move.
    void update(Index body);
    /// The same after an edit to one collider, given its `of_part` before and after. The mass is right at once, but
    /// what only a step reads may wait for `update_deferred`.
    void replace_part(Index body, const MassData<D>& removed, const MassData<D>& added);
    /// Gives the body a mass that was worked out from so many `edits`, and lists it for `update_deferred`.
    void defer(Index body, const MassData<D>& mass, float edits);
    void update_deferred();
    /// After a change to its locks, damping, gravity scale or rotation.
    void update_response(Index body);
    /// Tells its joints and contacts that its mass or its locks have changed. `update` does this too.
    void announce_change(Index body);
    /// Stops a dynamic body along its locked axes.
    void enforce_locks(Index body);
    /// `update` does this for each collider of a body that is not static.
    void measure_reach(Index collider);

private:
    static MassData<D> sum_of(const State<D>& state, Index body);
    static MassData<D> made_usable(MassData<D> total, const Settings<D>& settings);
    /// Puts the body's centre where its mass has it. Returns whether it moved.
    bool move_center(Index body);
    void update_reach(Index body);

    State<D>& state_;
};

}  // namespace strobe::detail
