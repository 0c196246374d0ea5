// In the file, a mass or a moment of 0 stands for infinity.

#include "motion.hpp"

namespace strobe::gltf::detail {
namespace {

/// What stands for an infinite moment, in the body's finite ones. The inverse stays precise in a float.
constexpr float endless_moment = 1e5f;

bool is_immovable(const Field& motion) {
    return motion["mass"].number(1) == 0;
}

/// The sum of moment times axis axis^T.
InertiaTensor tensor_of(const Vec3& moments, const Rotation3& orientation) {
    const Affine axes = Affine::of({{}, orientation});
    const auto element = [&](int i, int j) {
        return moments.x * axes.axes[0][i] * axes.axes[0][j] + moments.y * axes.axes[1][i] * axes.axes[1][j] +
               moments.z * axes.axes[2][i] * axes.axes[2][j];
    };
    return {element(0, 0), element(1, 1), element(2, 2), element(0, 1), element(0, 2), element(1, 2)};
}

/// Directions in a node's space follow its mirroring, but not its scale.
Vec3 unscaled(const Affine& stretch, const Vec3& v) {
    return {stretch.axes[0].x < 0 ? -v.x : v.x, v.y, v.z};
}

void apply_mass(const Field& motion, const Affine& stretch, const Body3& body) {
    if (motion["mass"] && !is_immovable(motion)) body.set_mass(motion["mass"].number());
    AxisLocks locks;
    locks.linear_x = locks.linear_y = locks.linear_z = is_immovable(motion);
    MassProperties3 mass = body.mass_properties();
    if (motion["centerOfMass"]) mass.center = stretch * motion["centerOfMass"].vector();
    if (motion["inertiaDiagonal"]) {
        Vec3 moments = motion["inertiaDiagonal"].vector();
        const float greatest =
            moments != Vec3{} ? std::max({moments.x, moments.y, moments.z}) : mass.inertia.xx + mass.inertia.yy;
        // Locks are exact, but would also stop the spin that it starts with.
        locks.angular_x = locks.angular_y = locks.angular_z =
            moments == Vec3{} && motion["angularVelocity"].vector() == Vec3{};
        for (int i = 0; i < 3; ++i) moments[i] = moments[i] != 0 ? moments[i] : endless_moment * greatest;
        mass.inertia = tensor_of(moments, motion["inertiaOrientation"].rotation());
    }
    if (mass != body.mass_properties()) body.set_mass_properties(mass);
    body.set_locks(locks);
}

}  // namespace

BodyType type_of(const Field& motion) {
    const bool cannot_turn = motion["inertiaDiagonal"].vector() == Vec3{};
    return motion["isKinematic"].flag() || (is_immovable(motion) && cannot_turn) ? BodyType::Kinematic
                                                                                 : BodyType::Dynamic;
}

void apply_motion(const Field& motion, const Affine& stretch, const Body3& body) {
    if (body.type() == BodyType::Dynamic) apply_mass(motion, stretch, body);
    body.set_gravity_scale(motion["gravityFactor"].number(1));
    body.set_linear_velocity(body.rotation() * unscaled(stretch, motion["linearVelocity"].vector()));
    body.set_angular_velocity(body.rotation() * unscaled(stretch, motion["angularVelocity"].vector()));
}

}  // namespace strobe::gltf::detail
