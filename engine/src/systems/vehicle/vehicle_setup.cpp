#include "systems/vehicle/vehicle_setup.hpp"

#include <algorithm>

#include "core/tuning/vehicles.hpp"
#include "math/convert.hpp"

namespace strobe::detail {

template <int D>
VehicleSetup<D>::VehicleSetup(const VehicleDef<D>& given, const Tolerances& tolerances)
    : wheels(given.wheels.begin(), given.wheels.end()),
      torque_curve(given.engine.torque_curve.begin(), given.engine.torque_curve.end()),
      given_ratios(given.gearbox.ratios.begin(), given.gearbox.ratios.end()),
      def(given),
      up(direction_or<D>(to_engine(given.up), Vector<D>::UnitY())) {
    def.body = {};
    def.wheels = wheels;
    def.engine.torque_curve = torque_curve;
    def.gearbox.ratios = given_ratios;
    forward = direction_or<D>(to_engine(given.forward) - up * up.dot(to_engine(given.forward)), tangents_of(up).col(0));
    axle = cross(up, forward);
    if constexpr (D == 3) {
        const Vector3 nearer_end = axle[1] < 0 ? Vector3(-axle) : axle;
        shape_rotation =
            Rotor<3>::from_half_tangent(cross(Vector3::UnitY(), nearer_end) / (1 + nearer_end[1])).normalized();
    }
    for (const WheelDef<D>& wheel : wheels) {
        Mount& mount = mounts.emplace_back(Mount{to_engine(wheel.position), forward.dot(to_engine(wheel.position)), 0});
        if constexpr (D == 3) mount.left = axle.dot(mount.position);
        reach = max(reach, length(mount.position) + wheel.radius);
    }
    find_axles();
    find_steering();
    find_gears(tolerances);
}

/// At the turn rate w a tyre at (x, y) from the middle slips w x sideways. The tracks make up for the moment of that by
/// slipping lengthwise, which needs a share sum(x^2) / sum(y^2) more speed.
template <int D>
float VehicleSetup<D>::scrub() const {
    float middle = 0;
    for (const Mount& mount : mounts) middle += mount.ahead / static_cast<float>(mounts.size());
    Vector2 spread = Vector2::Zero();
    for (const Mount& mount : mounts) spread += Vector2(square(mount.ahead - middle), square(mount.left - middle_left));
    return spread[0] * inverse_or_zero(spread[1]);
}

template <int D>
void VehicleSetup<D>::find_axles() {
    const auto [rightmost, leftmost] = std::ranges::minmax(mounts, {}, &Mount::left);
    middle_left = (leftmost.left + rightmost.left) / 2;
    const float track_width = leftmost.left - rightmost.left;
    balances = D == 3 && !def.tracked && track_width < wheels[0].radius / 10;
    track_lever = track_width * (1 + scrub());

    std::vector<bool> is_taken(wheels.size());
    for (Index first = 0; first < wheels.size(); ++first) {
        if (is_taken[first]) continue;
        Axle& own = axles.emplace_back(Axle{{first, first}, 1});
        const float tolerance = wheels[first].radius / 4;
        for (Index other = first + 1; other < wheels.size() && own.count == 1; ++other) {
            const Mount& a = mounts[first];
            const Mount& b = mounts[other];
            if (is_taken[other] || abs(a.ahead - b.ahead) > tolerance || abs(a.left - b.left) < tolerance ||
                abs(a.left + b.left - 2 * middle_left) > tolerance)
                continue;
            own = {{first, other}, 2};
            is_taken[other] = true;
        }
    }
}

/// The vehicle turns about a point in line with the wheels that do not steer, or if all do, with their middle.
template <int D>
void VehicleSetup<D>::find_steering() {
    const bool all_steer = std::ranges::all_of(wheels, [](const WheelDef<D>& wheel) { return wheel.max_steer != 0; });
    float count = 0;
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        if (all_steer || wheels[i].max_steer == 0) pivot_ahead += (mounts[i].ahead - pivot_ahead) / ++count;
    }
    for (std::size_t i = 0; i < wheels.size() && D == 3; ++i) {
        if (abs(wheels[i].max_steer) <= greatest_steer) continue;
        greatest_steer = abs(wheels[i].max_steer);
        wheelbase = abs(mounts[i].ahead - pivot_ahead);
    }
}

template <int D>
void VehicleSetup<D>::find_gears(const Tolerances& tolerances) {
    for (const WheelDef<D>& wheel : wheels) {
        if (wheel.driven) driven_radius += (wheel.radius - driven_radius) / static_cast<float>(++driven_count);
    }
    if (driven_count == 0) driven_radius = wheels[0].radius;
    gear_ratios = given_ratios;
    if (!gear_ratios.empty()) return;
    // Speeds of things that look alike go as the root of their size.
    const float usual =
        tuning::usual_top_speed * tolerances.unit * min(sqrt(driven_radius / (0.12f * tolerances.unit)), 1.0f);
    const float top = def.engine.max_speed * driven_radius / def.gearbox.top_speed.value_or(usual);
    for (const float factor : {4.0f, 2.6f, 1.8f, 1.3f, 1.0f}) gear_ratios.push_back(top * factor);
}

template <int D>
float VehicleSetup<D>::torque_share(float speed_share) const {
    static constexpr std::array usual{0.7f, 0.9f, 1.0f, 0.97f, 0.8f};
    const std::span<const float> curve = torque_curve.empty() ? std::span<const float>(usual) : torque_curve;
    const float place = clamp(speed_share, 0.0f, 1.0f) * static_cast<float>(curve.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return curve[below] +
           (curve[std::min(below + 1, curve.size() - 1)] - curve[below]) * (place - static_cast<float>(below));
}

template <int D>
Rotor<D> VehicleSetup<D>::wheel_rotation([[maybe_unused]] float steer, float angle) const {
    if constexpr (D == 3) {
        return rotor_from_spin<3>(up * -steer) * rotor_from_spin<3>(axle * angle);
    } else {
        return rotor_from_spin<2>(axle * angle);
    }
}

template <int D>
Shape<D> VehicleSetup<D>::wheel_shape(std::size_t wheel) const {
    const float radius = wheels[wheel].radius;
    if constexpr (D == 3) {
        return Cylinder{wheel_width(wheel) / 2, radius};
    } else {
        return Ball2{radius};
    }
}

template struct VehicleSetup<2>;
template struct VehicleSetup<3>;

}  // namespace strobe::detail
