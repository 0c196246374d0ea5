#pragma once

/// @file
/// A blueprint's cars and ragdolls, as settings for Jolt's own.

#include "scenes/blueprint.hpp"

// Jolt needs this header before its others.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/Ragdoll/Ragdoll.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

namespace strobe::bench {

inline JPH::Vec3 to_jolt(const Vec3& v) {
    return {v.x, v.y, v.z};
}

inline JPH::Quat to_jolt(const Rotation3& q) {
    return JPH::Quat(q.x, q.y, q.z, q.w).Normalized();
}

inline JPH::Mat44 to_jolt(const Pose3& pose) {
    return JPH::Mat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position));
}

/// Its spring hangs from the top of its travel, and is slack at the bottom. The tyre is Jolt's default.
inline JPH::Ref<JPH::WheelSettings> jolt_wheel(const scenes::CarPlan& car, const Vec3& position) {
    const JPH::Ref<JPH::WheelSettingsWV> wheel = new JPH::WheelSettingsWV;
    wheel->mPosition = to_jolt(position + Vec3{0, car.bump_travel, 0});
    wheel->mWheelForward = JPH::Vec3::sAxisX();
    wheel->mRadius = car.wheel_radius;
    wheel->mInertia = car.wheel_inertia;
    wheel->mMaxSteerAngle = position.x > 0 ? car.max_steer : 0;
    wheel->mSuspensionMinLength = 0;
    wheel->mSuspensionMaxLength = car.bump_travel + car.droop_travel;
    const float critical_damping = 2 * JPH::Sqrt(car.stiffness * car.mass / 4);
    wheel->mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping, car.stiffness,
                                car.damping_ratio * critical_damping};
    return wheel.GetPtr();
}

inline JPH::VehicleConstraintSettings jolt_car(const scenes::CarPlan& car) {
    constexpr float rpm_per_radian_per_second = 30 / JPH::JPH_PI;
    const JPH::Ref<JPH::WheeledVehicleControllerSettings> controller = new JPH::WheeledVehicleControllerSettings;
    controller->mEngine.mMaxTorque = car.max_torque;
    controller->mEngine.mInertia = car.engine_inertia;
    controller->mEngine.mMinRPM = car.idle_speed * rpm_per_radian_per_second;
    controller->mEngine.mMaxRPM = car.max_speed * rpm_per_radian_per_second;
    controller->mTransmission.mGearRatios.assign(car.gear_ratios.begin(), car.gear_ratios.end());

    JPH::VehicleConstraintSettings settings;
    settings.mForward = JPH::Vec3::sAxisX();
    settings.mController = controller;
    for (const Vec3& position : car.wheels) settings.mWheels.push_back(jolt_wheel(car, position));
    for (const int left : {0, 2}) {
        JPH::VehicleDifferentialSettings& differential = controller->mDifferentials.emplace_back();
        JPH::VehicleAntiRollBar& bar = settings.mAntiRollBars.emplace_back();
        differential.mLeftWheel = bar.mLeftWheel = left;
        differential.mRightWheel = bar.mRightWheel = left + 1;
        differential.mDifferentialRatio = 1;  // The gears' ratios include it.
        differential.mEngineTorqueRatio = 0.5f;
    }
    return settings;
}

/// A bone's joint to its parent, in the ragdoll's frame at rest.
inline JPH::Ref<JPH::TwoBodyConstraintSettings> jolt_bone_joint(const BoneDef3& bone) {
    const JPH::RVec3 anchor(to_jolt(bone.pose.position));
    const JPH::Quat frame = to_jolt(bone.pose.rotation) * to_jolt(bone.joint_frame);
    if (bone.swing_limit == Vec2{}) {
        const JPH::Ref<JPH::HingeConstraintSettings> hinge = new JPH::HingeConstraintSettings;
        hinge->mPoint1 = hinge->mPoint2 = anchor;
        hinge->mHingeAxis1 = hinge->mHingeAxis2 = frame.RotateAxisZ();
        hinge->mNormalAxis1 = hinge->mNormalAxis2 = frame.RotateAxisX();
        hinge->mLimitsMin = bone.limit.min;
        hinge->mLimitsMax = bone.limit.max;
        hinge->mMaxFrictionTorque = bone.friction.value_or(0);
        return hinge.GetPtr();
    }
    const JPH::Vec3 swing(bone.swing_center.x, bone.swing_center.y, 0);
    const JPH::Quat cone = frame * JPH::Quat::sRotation(swing.NormalizedOr(JPH::Vec3::sAxisX()), swing.Length());
    const JPH::Ref<JPH::SwingTwistConstraintSettings> ball = new JPH::SwingTwistConstraintSettings;
    ball->mPosition1 = ball->mPosition2 = anchor;
    ball->mTwistAxis1 = cone.RotateAxisZ();
    ball->mPlaneAxis1 = cone.RotateAxisY();
    ball->mTwistAxis2 = frame.RotateAxisZ();
    ball->mPlaneAxis2 = frame.RotateAxisY();
    // Jolt's "normal" angle limits the swing about the plane axis.
    ball->mNormalHalfConeAngle = bone.swing_limit.y;
    ball->mPlaneHalfConeAngle = bone.swing_limit.x;
    ball->mTwistMinAngle = bone.limit.min;
    ball->mTwistMaxAngle = bone.limit.max;
    ball->mMaxFrictionTorque = bone.friction.value_or(0);
    return ball.GetPtr();
}

/// `body_of(bone)` gives the settings of a bone's body at rest. `Stabilize` is left out, since it changes the masses.
inline JPH::Ref<JPH::RagdollSettings> jolt_ragdoll(const RagdollDef3& def, const auto& body_of) {
    JPH::Ref<JPH::RagdollSettings> settings = new JPH::RagdollSettings;
    settings->mSkeleton = new JPH::Skeleton;
    JPH::Array<JPH::Mat44> rest_pose;
    for (const BoneDef3& bone : def.bones) {
        settings->mSkeleton->AddJoint(bone.name, bone.parent);
        JPH::RagdollSettings::Part& part = settings->mParts.emplace_back();
        static_cast<JPH::BodyCreationSettings&>(part) = body_of(bone);
        if (bone.parent >= 0) part.mToParent = jolt_bone_joint(bone);
        rest_pose.push_back(to_jolt(bone.pose));
    }
    // Given the pose, this also parts the bones that overlap in it, as Strobe does.
    settings->DisableParentChildCollisions(rest_pose.data());
    settings->CalculateConstraintPriorities();
    return settings;
}

}  // namespace strobe::bench
