#pragma once

#include <cmath>

#include "shapes/segment.hpp"
#include "state/state.hpp"

namespace strobe::detail {

/// The waves under a body, as a plane.
template <int D>
struct Swell {
    float height = 0;
    Vector<D> slope = Vector<D>::Zero();     ///< The gradient of the height.
    Vector<D> velocity = Vector<D>::Zero();  ///< Of the fluid.
    Spin<D> spin = Spin<D>::Zero();          ///< At which a level layer of it tilts.
};

/// The waves of one fluid, by the linear theory for deep water. A wave of the number k = 2 pi / wavelength and the
/// frequency w = k speed has the height a sin(k x - w t). The fluid circles at the speed a w, which fades with the
/// depth d as exp(-k d).
template <int D>
class Waves {
public:
    /// `ahead` is in seconds after the fluid's own time.
    Waves(const State<D>& state, Index collider, float ahead = 0)
        : waves_(state.colliders.fluids[collider].waves),
          pose_(state.colliders[collider].world_pose),
          time_(state.colliders.fluids.records[collider].time + static_cast<double>(ahead)),
          gravity_(length(state.settings.gravity)),
          up_(direction_or<D>(-state.settings.gravity, Vector<D>::UnitY())) {}

    [[nodiscard]] float height_at(const WorldPoint<D>& point) const {
        return around(point, Vector<D>::Zero(), 0).height;
    }

    /// Averaged over a box with those half extents, which waves much shorter than it neither lift nor tilt.
    [[nodiscard]] Swell<D> around(const WorldPoint<D>& center, const Vector<D>& half_extents, float depth) const {
        Swell<D> swell;
        for (const Wave<D>& wave : waves_) {
            const Vector<D> given = pose_.rotation * to_engine(wave.direction);
            const Vector<D> along = direction_or<D>(given - up_ * up_.dot(given), Vector<D>::Zero());
            const float number = 2 * pi / wave.wavelength;
            const float speed = wave.speed.value_or(sqrt(gravity_ / number));
            const double distance = along.template cast<double>().dot(center.coordinates - pose_.position.coordinates);
            const double cycles =
                (distance - static_cast<double>(speed) * time_) / static_cast<double>(wave.wavelength);
            const SineCosine phase = sine_cosine(2 * pi * static_cast<float>(cycles - std::floor(cycles)) + wave.phase);

            // These follow sin(x) / x and exp(-x) while x is small, and then only fade.
            const float span = min(square(number * length(along.cwiseProduct(half_extents))), 1e9f);
            const float amplitude = wave.amplitude / (1 + span / 6 + square(span) / 50);
            const float sunk = min(number * max(depth, 0.0f), 1e9f);
            swell.height += amplitude * phase.sine;
            swell.slope += along * (amplitude * number * phase.cosine);
            const float orbit_speed = amplitude * number * speed / (1 + sunk + square(sunk));
            swell.velocity += (along * phase.sine - up_ * phase.cosine) * orbit_speed;
            swell.spin += cross(along, up_) * (orbit_speed * number * phase.sine);
        }
        return swell;
    }

private:
    std::span<const Wave<D>> waves_;
    WorldTransform<D> pose_;
    double time_;
    float gravity_;
    Vector<D> up_;
};

}  // namespace strobe::detail
