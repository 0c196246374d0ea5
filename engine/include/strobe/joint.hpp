#pragma once

/// @file
/// Views of what all joints have. A joint acts while both of its bodies are enabled and one is dynamic.

#include <strobe/export.hpp>
#include <strobe/joint_def.hpp>
#include <strobe/joint_kinds.hpp>

#include <cstdint>
#include <string_view>

namespace strobe {

/// Reads a joint. Safe to keep until its world is destroyed. With a stale id, each call is misuse and returns a neutral
/// value. The getters of a def's fields are described in joint_def.hpp.
template <int D>
class STROBE_API ConstJoint {
public:
    [[nodiscard]] JointId id() const { return id_; }
    [[nodiscard]] JointKind kind() const;
    [[nodiscard]] BodyId body_a() const;
    [[nodiscard]] BodyId body_b() const;
    [[nodiscard]] Pose<D> frame_a() const;
    [[nodiscard]] Pose<D> frame_b() const;
    [[nodiscard]] Pose<D> world_frame_a() const;
    [[nodiscard]] Pose<D> world_frame_b() const;
    [[nodiscard]] bool collide_connected() const;
    [[nodiscard]] float break_force() const;
    [[nodiscard]] float break_torque() const;
    /// Lasts until the world next changes.
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] std::uint64_t user_data() const;

    /// The mean on `body_b` over the last step in which it was awake, in N and world axes.
    [[nodiscard]] Vec<D> force() const;
    /// Likewise, in N m about frame b's origin.
    [[nodiscard]] Angular<D> torque() const;

    // Asking for the wrong kind is misuse, and gives a view that does nothing.
    [[nodiscard]] HingeJoint<D, false> hinge() const { return HingeJoint<D, false>(as(JointKind::Hinge)); }
    [[nodiscard]] SliderJoint<D, false> slider() const { return SliderJoint<D, false>(as(JointKind::Slider)); }
    [[nodiscard]] DistanceJoint<D, false> distance() const { return DistanceJoint<D, false>(as(JointKind::Distance)); }
    [[nodiscard]] WheelJoint<D, false> wheel() const { return WheelJoint<D, false>(as(JointKind::Wheel)); }
    [[nodiscard]] TargetJoint<D, false> target() const { return TargetJoint<D, false>(as(JointKind::Target)); }
    template <int Dimensions = D>
    requires(Dimensions == 3) [[nodiscard]] BallJoint<false> ball() const {
        return BallJoint<false>(detail::JointHandle<Dimensions>(as(JointKind::Ball)));
    }
    template <int Dimensions = D>
    requires(Dimensions == 3) [[nodiscard]] SixDofJoint<false> six_dof() const {
        return SixDofJoint<false>(detail::JointHandle<Dimensions>(as(JointKind::SixDof)));
    }

protected:
    template <int>
    friend class World;
    ConstJoint(detail::Simulation<D>* simulation, JointId id) : simulation_(simulation), id_(id) {}
    [[nodiscard]] detail::JointHandle<D> as(JointKind kind) const;

    detail::Simulation<D>* simulation_;
    JointId id_;
};

using ConstJoint2 = ConstJoint<2>;
using ConstJoint3 = ConstJoint<3>;

/// Reads and edits a joint. An edit wakes both bodies. A bad value is misuse, and changes nothing.
template <int D>
class STROBE_API Joint : public ConstJoint<D> {
public:
    void set_frame_a(const Pose<D>& frame) const;
    void set_frame_b(const Pose<D>& frame) const;
    void set_collide_connected(bool collide) const;
    void set_break_force(float force) const;
    void set_break_torque(float torque) const;
    void set_name(std::string_view name) const;
    void set_user_data(std::uint64_t user_data) const;

    [[nodiscard]] HingeJoint<D> hinge() const { return HingeJoint<D>(as(JointKind::Hinge)); }
    [[nodiscard]] SliderJoint<D> slider() const { return SliderJoint<D>(as(JointKind::Slider)); }
    [[nodiscard]] DistanceJoint<D> distance() const { return DistanceJoint<D>(as(JointKind::Distance)); }
    [[nodiscard]] WheelJoint<D> wheel() const { return WheelJoint<D>(as(JointKind::Wheel)); }
    [[nodiscard]] TargetJoint<D> target() const { return TargetJoint<D>(as(JointKind::Target)); }
    template <int Dimensions = D>
    requires(Dimensions == 3) [[nodiscard]] BallJoint<> ball() const {
        return BallJoint<>(detail::JointHandle<Dimensions>(as(JointKind::Ball)));
    }
    template <int Dimensions = D>
    requires(Dimensions == 3) [[nodiscard]] SixDofJoint<> six_dof() const {
        return SixDofJoint<>(detail::JointHandle<Dimensions>(as(JointKind::SixDof)));
    }

private:
    template <int>
    friend class World;
    Joint(detail::Simulation<D>* simulation, JointId id) : ConstJoint<D>(simulation, id) {}

    using ConstJoint<D>::as;
    using ConstJoint<D>::simulation_;
    using ConstJoint<D>::id_;
};

using Joint2 = Joint<2>;
using Joint3 = Joint<3>;

}  // namespace strobe
