#include <strobe/world.hpp>

#include "api/commands/gear_commands.hpp"

namespace strobe {

template <int D>
template <class Def>
JointId World<D>::add_joint(const Def& def, const Position<D>* anchor, const Vec<D>* axis) {
    const auto given = [](const Vec<D>* value) { return value != nullptr ? std::optional(*value) : std::nullopt; };
    return detail::execute(simulation_.get(), detail::CreateJoint<D, Def>{def, given(anchor), given(axis)});
}

// Clang would otherwise hide each of these, as it does the def.
template STROBE_API JointId World2::add_joint(const HingeJointDef2&, const Position2*, const Vec2*);
template STROBE_API JointId World2::add_joint(const SliderJointDef2&, const Position2*, const Vec2*);
template STROBE_API JointId World2::add_joint(const DistanceJointDef2&, const Position2*, const Vec2*);
template STROBE_API JointId World2::add_joint(const WeldJointDef2&, const Position2*, const Vec2*);
template STROBE_API JointId World2::add_joint(const WheelJointDef2&, const Position2*, const Vec2*);
template STROBE_API JointId World2::add_joint(const TargetJointDef2&, const Position2*, const Vec2*);
template STROBE_API JointId World3::add_joint(const HingeJointDef3&, const Position3*, const Vec3*);
template STROBE_API JointId World3::add_joint(const SliderJointDef3&, const Position3*, const Vec3*);
template STROBE_API JointId World3::add_joint(const DistanceJointDef3&, const Position3*, const Vec3*);
template STROBE_API JointId World3::add_joint(const WeldJointDef3&, const Position3*, const Vec3*);
template STROBE_API JointId World3::add_joint(const WheelJointDef3&, const Position3*, const Vec3*);
template STROBE_API JointId World3::add_joint(const TargetJointDef3&, const Position3*, const Vec3*);
template STROBE_API JointId World2::add_joint(const GearJointDef2&, const Position2*, const Vec2*);
template STROBE_API JointId World2::add_joint(const PulleyJointDef2&, const Position2*, const Vec2*);
template STROBE_API JointId World2::add_joint(const PathJointDef2&, const Position2*, const Vec2*);
template STROBE_API JointId World3::add_joint(const GearJointDef3&, const Position3*, const Vec3*);
template STROBE_API JointId World3::add_joint(const PulleyJointDef3&, const Position3*, const Vec3*);
template STROBE_API JointId World3::add_joint(const PathJointDef3&, const Position3*, const Vec3*);
template STROBE_API JointId World3::add_joint(const BallJointDef&, const Position3*, const Vec3*);
template STROBE_API JointId World3::add_joint(const SixDofJointDef&, const Position3*, const Vec3*);

}  // namespace strobe
