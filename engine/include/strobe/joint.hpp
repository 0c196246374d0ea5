#pragma once

/// @file
/// Views of what all joints have. A joint acts while both of its bodies are enabled and one is dynamic.

#include <strobe/detail/views.hpp>
#include <strobe/export.hpp>
#include <strobe/joint_def.hpp>
#include <strobe/joint_kinds.hpp>
#include <strobe/machine_joints.hpp>

#include <cstdint>
#include <string_view>

namespace strobe {

/// Reads a joint. Safe to keep until its world is destroyed. With a stale id, each call is misuse and returns a neutral
/// value.
template <int D>
class STROBE_API ConstJoint {
public:
    /// The id that the view was made with.
    [[nodiscard]] JointId id() const { return id_; }
    [[nodiscard]] JointKind kind() const;         ///< Tells which of the views below to ask for.
    [[nodiscard]] Pose<D> world_frame_a() const;  ///< Body a's pose times `frame_a`.
    [[nodiscard]] Pose<D> world_frame_b() const;  ///< Body b's pose times `frame_b`.

    /// @{
    /// As in `HingeJointDef`, and every other def.
    [[nodiscard]] BodyId body_a() const;
    [[nodiscard]] BodyId body_b() const;
    [[nodiscard]] Pose<D> frame_a() const;
    [[nodiscard]] Pose<D> frame_b() const;
    [[nodiscard]] bool collide_connected() const;
    [[nodiscard]] float break_force() const;
    [[nodiscard]] float break_torque() const;
    [[nodiscard]] std::string_view name() const;  ///< Lasts until the world next changes.
    [[nodiscard]] std::uint64_t user_data() const;
    /// @}

    /// The mean on `body_b` over the last step in which it was awake, in N and world axes.
    [[nodiscard]] Vec<D> force() const;
    /// Likewise, in N m about frame b's origin.
    [[nodiscard]] Angular<D> torque() const;

    /// @{
    /// What one kind of joint has of its own. Asking for the wrong kind is misuse, and gives a view that does nothing.
    [[nodiscard]] ConstHingeJoint<D> hinge() const { return view<ConstHingeJoint<D>>(JointKind::Hinge); }
    [[nodiscard]] ConstSliderJoint<D> slider() const { return view<ConstSliderJoint<D>>(JointKind::Slider); }
    [[nodiscard]] ConstDistanceJoint<D> distance() const { return view<ConstDistanceJoint<D>>(JointKind::Distance); }
    [[nodiscard]] ConstWheelJoint<D> wheel() const { return view<ConstWheelJoint<D>>(JointKind::Wheel); }
    [[nodiscard]] ConstTargetJoint<D> target() const { return view<ConstTargetJoint<D>>(JointKind::Target); }
    [[nodiscard]] ConstGearJoint<D> gear() const { return view<ConstGearJoint<D>>(JointKind::Gear); }
    [[nodiscard]] ConstPulleyJoint<D> pulley() const { return view<ConstPulleyJoint<D>>(JointKind::Pulley); }
    [[nodiscard]] ConstPathJoint<D> path() const { return view<ConstPathJoint<D>>(JointKind::Path); }
    template <int Dimensions = D>
    [[nodiscard]] ConstBallJoint ball() const requires(Dimensions == 3) {
        return view<ConstBallJoint>(JointKind::Ball);
    }
    template <int Dimensions = D>
    [[nodiscard]] ConstSixDofJoint six_dof() const requires(Dimensions == 3) {
        return view<ConstSixDofJoint>(JointKind::SixDof);
    }
    /// @}

private:
    friend class World<D>;
    friend class Joint<D>;
    ConstJoint(detail::Simulation<D>* simulation, JointId id) : simulation_(simulation), id_(id) {}
    [[nodiscard]] detail::JointHandle<D> as(JointKind kind) const;
    template <class View>
    [[nodiscard]] View view(JointKind kind) const {
        return detail::JointViews::make<View>(as(kind));
    }

    detail::Simulation<D>* simulation_;
    JointId id_;
};

using ConstJoint2 = ConstJoint<2>;
using ConstJoint3 = ConstJoint<3>;

/// Reads and edits a joint. An edit wakes both bodies. A bad value is misuse, and changes nothing.
template <int D>
class STROBE_API Joint : public ConstJoint<D> {
public:
    /// @{
    /// As in `HingeJointDef`, and every other def.
    void set_frame_a(const Pose<D>& frame) const;
    void set_frame_b(const Pose<D>& frame) const;
    void set_collide_connected(bool collide) const;
    void set_break_force(float force) const;
    void set_break_torque(float torque) const;
    void set_name(std::string_view name) const;
    void set_user_data(std::uint64_t user_data) const;
    /// @}

    /// @{
    /// What one kind of joint has of its own. Asking for the wrong kind is misuse, and gives a view that does nothing.
    [[nodiscard]] HingeJoint<D> hinge() const { return view<HingeJoint<D>>(JointKind::Hinge); }
    [[nodiscard]] SliderJoint<D> slider() const { return view<SliderJoint<D>>(JointKind::Slider); }
    [[nodiscard]] DistanceJoint<D> distance() const { return view<DistanceJoint<D>>(JointKind::Distance); }
    [[nodiscard]] WheelJoint<D> wheel() const { return view<WheelJoint<D>>(JointKind::Wheel); }
    [[nodiscard]] TargetJoint<D> target() const { return view<TargetJoint<D>>(JointKind::Target); }
    [[nodiscard]] GearJoint<D> gear() const { return view<GearJoint<D>>(JointKind::Gear); }
    [[nodiscard]] PulleyJoint<D> pulley() const { return view<PulleyJoint<D>>(JointKind::Pulley); }
    [[nodiscard]] PathJoint<D> path() const { return view<PathJoint<D>>(JointKind::Path); }
    template <int Dimensions = D>
    [[nodiscard]] BallJoint ball() const requires(Dimensions == 3) {
        return view<BallJoint>(JointKind::Ball);
    }
    template <int Dimensions = D>
    [[nodiscard]] SixDofJoint six_dof() const requires(Dimensions == 3) {
        return view<SixDofJoint>(JointKind::SixDof);
    }
    /// @}

private:
    friend class World<D>;
    Joint(detail::Simulation<D>* simulation, JointId id) : ConstJoint<D>(simulation, id) {}
    template <class View>
    [[nodiscard]] View view(JointKind kind) const {
        return ConstJoint<D>::template view<View>(kind);
    }

    using ConstJoint<D>::simulation_;
    using ConstJoint<D>::id_;
};

using Joint2 = Joint<2>;
using Joint3 = Joint<3>;

}  // namespace strobe
