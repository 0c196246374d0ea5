#pragma once

// What the views need to know of the world that makes them, and of each other.

#include <strobe/id.hpp>

namespace strobe {

template <int D>
class World;
template <int D>
class Body;
template <int D>
class Collider;
template <int D>
class Joint;
template <int D>
class ConstJointAxis;
template <int D>
class Character;
template <int D>
class Vehicle;
template <int D>
class Ragdoll;

namespace detail {

template <int D>
struct Simulation;

/// What the views of a joint's parts hold. `simulation` is null in the view that misuse returns, which does nothing.
template <int D>
struct JointHandle {
    Simulation<D>* simulation;
    JointId id;
};

/// Makes the views of a joint's parts, whose constructors are private.
struct JointViews {
    template <class View, class... Arguments>
    static View make(Arguments... arguments) {
        return View(arguments...);
    }
    /// Another view of the joint that `axis` belongs to.
    template <class View, int D>
    static View recast(const ConstJointAxis<D>& axis) {
        return View(axis.joint_);
    }
};

/// Where each kind of joint keeps its axes.
namespace slot {
inline constexpr unsigned only = 0;
inline constexpr unsigned drive = 0, suspension = 1, steering = 2;
inline constexpr unsigned twist = 0, swing = 1, rotation_motor = 2;
inline constexpr unsigned side_a = 1, side_b = 2;
inline constexpr unsigned pull = 0, turn = 1;
inline constexpr unsigned first_linear = 0, first_angular = 3;
}  // namespace slot

}  // namespace detail
}  // namespace strobe
