#pragma once

#include "state/state.hpp"
#include "systems/ragdoll/ragdolls.hpp"

namespace strobe::detail {

template <int D>
JointRecord<D> unbreakable_joint(JointKind kind, Index body_a, const Transform<D>& frame_a, Index body_b,
                                 const Transform<D>& frame_b) {
    return {.kind = kind,
            .collide_connected = false,
            .body_a = body_a,
            .body_b = body_b,
            .base = Vector<D>::Zero(),
            .frame_a = frame_a,
            .frame_b = frame_b,
            .axes = {},
            .break_force = infinity,
            .break_torque = infinity,
            .name = {},
            .user_data = 0};
}

/// Sets the motors of one ragdoll's joints.
///
/// A spring that pulls towards a moving pose lags behind it. So each is a velocity motor, whose speed is that of the
/// pose plus a share of the error, and whose torque is the bone's strength. With no speed and little torque it is
/// friction.
template <int D>
class RagdollMotors {
public:
    RagdollMotors(State<D>& state, Ragdolls<D>& ragdolls, Index ragdoll)
        : state_(state), ragdolls_(ragdolls), ragdoll_(ragdoll) {}

    /// For a step of `dt` towards the bones' targets. It wakes nothing. Returns how many bones it set.
    Index drive(float dt);
    void go_limp();
    void wake();

private:
    /// From `from` to `to` in one step, while making up for being at `now`. All are rotations in one frame.
    [[nodiscard]] Spin<D> spin_towards(Index body, const Rotor<D>& now, const Rotor<D>& from, const Rotor<D>& to,
                                       float dt) const;
    [[nodiscard]] float power_of(const BoneRecord<D>& bone) const {
        return square(ragdolls_[ragdoll_].strength * bone.strength);
    }
    /// False if the bone has no joint any more.
    bool drive_joint(const BoneRecord<D>& bone, float dt);
    void drive_root(float dt);
    void release_root();
    void set_motor(Index joint, const Spin<D>& speed, float max_torque);
    template <int N>
    void set_servo(Index joint, unsigned slot, const Vector<N>& speed, float max_force);

    State<D>& state_;
    Ragdolls<D>& ragdolls_;
    Index ragdoll_;
};

}  // namespace strobe::detail
