#pragma once

// Every command that a recording can hold.

#include <algorithm>
#include <array>

#include "api/commands/axis_commands.hpp"
#include "api/commands/body_commands.hpp"
#include "api/commands/character_commands.hpp"
#include "api/commands/collider_commands.hpp"
#include "api/commands/create_joint.hpp"
#include "api/commands/gear_commands.hpp"
#include "api/commands/joint_commands.hpp"
#include "api/commands/ragdoll_commands.hpp"
#include "api/commands/vehicle_commands.hpp"
#include "api/commands/world_commands.hpp"

namespace strobe::detail {

template <class... Commands>
struct CommandList {
    static constexpr std::array opcodes{Commands::opcode...};
    static_assert(((std::ranges::count(opcodes, Commands::opcode) == 1) && ...), "Two commands have one opcode");
};

template <int D, class... Others>
using CommandsWith = CommandList<
    TakeStep<D>, CreateBody<D>, CreateCollider<D>, CreateBodies<D>, DestroyBody<D>, DestroyCollider<D>, DestroyJoint<D>,
    Explode<D>, SetGravity<D>, SetOrigin<D>, SetSubsteps<D>, SetSleeping<D>, SetImpactSpeed<D>, SetBodyType<D>,
    SetBodyPose<D>, SetBodyPosition<D>, SetBodyPrecisePosition<D>, SetBodyRotation<D>, SetKinematicTarget<D>,
    SetLinearVelocity<D>, SetAngularVelocity<D>, ApplyForce<D>, ApplyForceAtPoint<D>, ApplyTorque<D>, ApplyImpulse<D>,
    ApplyImpulseAtPoint<D>, ApplyAngularImpulse<D>, SetBodyMass<D>, SetMassProperties<D>, SetLinearDamping<D>,
    SetAngularDamping<D>, SetGravityScale<D>, SetLocks<D>, SetBullet<D>, SetCanSleep<D>, SetBodyEnabled<D>,
    SetBodySubsteps<D>, SetBodyName<D>, SetBodyUserData<D>, WakeBody<D>, SleepBody<D>, SetShape<D>, SetCell<D>,
    SetHeight<D>, SetColliderPose<D>, SetDensity<D>, SetMaterial<D>, SetFilter<D>, SetSensor<D>, SetOneWay<D>,
    SetEvents<D>, SetEditsContacts<D>, SetColliderName<D>, SetColliderUserData<D>, SetFrameA<D>, SetFrameB<D>,
    SetCollideConnected<D>, SetBreakForce<D>, SetBreakTorque<D>, SetJointName<D>, SetJointUserData<D>, SetLimit<D>,
    SetMotor<D>, SetSpring<D>, SetLimitSpring<D>, SetTurns<D>, SetTarget<D>, SetTargetPosition<D>, SetTargetMaxForce<D>,
    SetTargetMaxTorque<D>, SetTargetHertz<D>, SetTargetDampingRatio<D>, SetTargetStiffness<D>, SetTargetDamping<D>,
    SetTargetAngularStiffness<D>, SetTargetAngularDamping<D>, CreateCharacter<D>, DestroyCharacter<D>, MoveCharacter<D>,
    DropThrough<D>, SetCharacterHeight<D>, SetCharacterRadius<D>, SetCharacterVelocity<D>, SetCharacterPosition<D>,
    SetCharacterPrecisePosition<D>, SetCharacterUp<D>, SetInheritedVelocity<D>, SetMaxSlope<D>, SetStepHeight<D>,
    SetSnapDistance<D>, SetCharacterMass<D>, SetMaxPushForce<D>, CreateJoint<D, HingeJointDef<D>>,
    CreateJoint<D, SliderJointDef<D>>, CreateJoint<D, DistanceJointDef<D>>, CreateJoint<D, WeldJointDef<D>>,
    CreateJoint<D, WheelJointDef<D>>, CreateJoint<D, TargetJointDef<D>>, CreateJoint<D, PulleyJointDef<D>>,
    CreateJoint<D, PathJointDef<D>>, CreateJoint<D, GearJointDef<D>>, SetGearRatio<D>, SetFluid<D>, CreateVehicle<D>,
    DestroyVehicle<D>, SetVehicleInput<D>, SetVehicleGear<D>, CreateRagdoll<D>, DestroyRagdoll<D>, SetRagdollPose<D>,
    SetRagdollVelocity<D>, FollowPose<D>, DriveToPose<D>, GoLimp<D>, SetRagdollStrength<D>, SetBoneStrength<D>,
    Others...>;

template <int D>
using AllCommands =
    std::conditional_t<D == 2, CommandsWith<2>,
                       CommandsWith<3, SetSwingLimitSpring, SetSwingLimit, SetSwingLimits, SetRotationMotor,
                                    CreateJoint<3, BallJointDef>, CreateJoint<3, SixDofJointDef>>>;

}  // namespace strobe::detail
