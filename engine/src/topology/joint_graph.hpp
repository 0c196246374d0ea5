#pragma once

#include "state/state.hpp"

namespace strobe::detail {

/// What a joint is made with, besides its record.
template <int D>
struct JointPlan {
    std::array<AxisSettings<D>, max_joint_axes> axes{};  ///< By slot.
    Rotor<D> motor_target = Rotor<D>::identity();
    float swing_aspect = 1;
    std::optional<MachineData<D>> machine{};
};

/// Keeps the joints, the islands and the colours in step with each other. Arguments have been checked.
template <int D>
class JointGraph {
public:
    explicit JointGraph(State<D>& state) : state_(state), joints_(state.joints) {}

    Index create(const JointRecord<D>& record, const JointPlan<D>& plan);
    /// The part of `create` that loading needs, for a slot that is in use already.
    void add_rows(Index joint, JointRecord<D> record, const JointPlan<D>& plan);
    /// Also destroys the gears that couple it.
    void destroy(Index joint);
    /// Destroys those that couple any of the body's joints.
    void destroy_gears_on(Index body);
    /// After a body has changed its type, or been enabled or disabled.
    void update_gears();
    /// After a step: destroys the joints that bore too much.
    void break_overloaded();

    // A joint acts between these. They do nothing if it cannot start, or has not started.
    void start(Index joint);
    void stop(Index joint);
    /// The next step starts it from rest.
    void forget_forces(Index joint);

    void set_axis(Index joint, unsigned slot, const AxisSettings<D>& settings);
    /// The same, but it wakes nothing.
    void change_axis(Index joint, unsigned slot, const AxisSettings<D>& settings);
    void set_swing_aspect(Index joint, float aspect);
    /// Takes the frames from `moved`, an edited copy of its record.
    void set_frames(Index joint, const JointRecord<D>& moved);
    void set_collide_connected(Index joint, bool collide);
    void set_strength(Index joint, float break_force, float break_torque);
    /// After a change to its frames, or to a body's centre of mass.
    void place_frames(Index joint);
    void wake_bodies(Index joint);
    /// If a hinge or ball joint is out of place, has the direct solve close it, which leaves no speed behind.
    void hold_if_apart(Index joint);
    /// For the hinges of kinematic bodies that the solver does not see, as they hold no dynamic one.
    void count_idle_turns();
    /// Sets the count of whole turns in a hinge's angle.
    void set_turns(Index joint, int turns);

private:
    /// Lists it under its two bodies.
    void link(Index joint);
    void unlink(Index joint);
    [[nodiscard]] bool links_islands(Index joint) const;
    [[nodiscard]] std::uint8_t choose_twist_axis(Index joint) const;
    template <class IsDoomed>
    void destroy_gears(const IsDoomed& is_doomed);
    void drop_pairs(Index joint);
    void restore_pairs(Index joint);

    State<D>& state_;
    Joints<D>& joints_;
};

}  // namespace strobe::detail
