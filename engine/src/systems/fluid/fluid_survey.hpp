#pragma once

#include <span>

#include "state/state.hpp"
#include "systems/fluid/immersion.hpp"

namespace strobe::detail {

/// A collider of an awake body, and a fluid whose bounds meet its own.
struct FluidPair {
    Index body;
    Index collider;
    Index fluid;
};

/// How a body lies in one fluid. The matrices act on its velocity or its travel, about its centre of mass.
template <int D>
struct Submersion {
    Index fluid = no_index;
    float volume = 0;
    float waterplane_area = 0;
    Motion<D> buoyancy = Motion<D>::zero();  ///< The force and torque.
    Square<freedoms<D>> stiffness{};         ///< How fast the buoyancy falls as the body rises or tilts.
    Square<freedoms<D>> drag{};              ///< The drag is this times the velocity, times the speed.
    Vector<D> flow = Vector<D>::Zero();      ///< The fluid's mean velocity there.
    Spin<D> spin = Spin<D>::Zero();          ///< At which waves tilt it.
    Vector<D> rise = Vector<D>::Zero();      ///< That of its top, by waves and by its carrier. It is upright.
    Freedoms<D> impulse{};                   ///< In the present substep.
};

/// Where a body is within a step.
template <int D>
struct BodyPosture {
    WorldPoint<D> center;
    Rotor<D> rotation;
};

/// Measures a body in each of its fluids. `pairs` are by collider and then from the densest fluid, and `submersions`
/// has one for each fluid among them. `ahead` is the time into the step. Returns the number of facets.
template <int D>
Index survey_fluids(const State<D>& state, std::span<const FluidPair> pairs, const BodyPosture<D>& posture, float ahead,
                    std::span<Submersion<D>> submersions);

}  // namespace strobe::detail
