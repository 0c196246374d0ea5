// The alias of each template, in each dimension.

#include "stage.hpp"

namespace compatibility::release_0_1 {

// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is a template.
#define HAS_ALIASES(name) static_assert(std::is_same_v<name##2, name<2>> && std::is_same_v<name##3, name<3>>)

HAS_ALIASES(Angular);
HAS_ALIASES(Ball);
HAS_ALIASES(Body);
HAS_ALIASES(BodyDef);
HAS_ALIASES(BodyMoved);
HAS_ALIASES(Bounds);
HAS_ALIASES(Box);
HAS_ALIASES(Capsule);
HAS_ALIASES(Character);
HAS_ALIASES(CharacterContact);
HAS_ALIASES(CharacterDef);
HAS_ALIASES(ClosestPoint);
HAS_ALIASES(Collider);
HAS_ALIASES(ColliderDef);
HAS_ALIASES(ConstBody);
HAS_ALIASES(ConstCharacter);
HAS_ALIASES(ConstCollider);
HAS_ALIASES(ConstDistanceJoint);
HAS_ALIASES(ConstHingeJoint);
HAS_ALIASES(ConstJoint);
HAS_ALIASES(ConstJointAxis);
HAS_ALIASES(ConstSliderJoint);
HAS_ALIASES(ConstTargetJoint);
HAS_ALIASES(ConstWheelJoint);
HAS_ALIASES(Contact);
HAS_ALIASES(ContactBegin);
HAS_ALIASES(ContactEdit);
HAS_ALIASES(DebugDraw);
HAS_ALIASES(DistanceJoint);
HAS_ALIASES(DistanceJointDef);
HAS_ALIASES(DrawnShape);
HAS_ALIASES(Events);
HAS_ALIASES(ExplosionDef);
HAS_ALIASES(HingeJoint);
HAS_ALIASES(HingeJointDef);
HAS_ALIASES(Hit);
HAS_ALIASES(Hull);
HAS_ALIASES(Inertia);
HAS_ALIASES(Joint);
HAS_ALIASES(JointAxis);
HAS_ALIASES(JointBroken);
HAS_ALIASES(LevelShape);
HAS_ALIASES(MassProperties);
HAS_ALIASES(Material);
HAS_ALIASES(Overlap);
HAS_ALIASES(PartMaterials);
HAS_ALIASES(Pose);
HAS_ALIASES(Position);
HAS_ALIASES(Ray);
HAS_ALIASES(Rotation);
HAS_ALIASES(Shape);
HAS_ALIASES(SliderJoint);
HAS_ALIASES(SliderJointDef);
HAS_ALIASES(Snapshot);
HAS_ALIASES(TargetJoint);
HAS_ALIASES(TargetJointDef);
HAS_ALIASES(Vec);
HAS_ALIASES(WeldJointDef);
HAS_ALIASES(WheelJoint);
HAS_ALIASES(WheelJointDef);
HAS_ALIASES(World);
HAS_ALIASES(WorldDef);

static_assert(std::is_same_v<Circle, Ball2> && std::is_same_v<Sphere, Ball3>);
static_assert(std::is_same_v<Angular2, float> && std::is_same_v<Angular3, Vec3>);
static_assert(std::is_same_v<Inertia2, float> && std::is_same_v<Inertia3, InertiaTensor>);
static_assert(std::is_same_v<Duration, std::chrono::nanoseconds>);

}  // namespace compatibility::release_0_1
