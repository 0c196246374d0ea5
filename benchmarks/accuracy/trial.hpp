#pragma once

/// @file
/// Runs a blueprint on one engine, and reads its bodies.

#include "adapters/adapter.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace strobe::bench::accuracy {

using scenes::Blueprint;

/// The figure of a scene that did not get as far as what it measures.
inline constexpr float no_figure = std::numeric_limits<float>::quiet_NaN();

/// The engine under test, and what went wrong in any of a scene's trials.
template <int D>
struct Subject {
    Engine<D> engine;
    bool blew_up = false;
    std::string failure{};  ///< As in `Adapter`.
};

/// One world on one thread. Only one may live at a time, because Jolt has global state.
template <int D>
class Trial {
public:
    Trial(Subject<D>& subject, Blueprint<D> blueprint)
        : subject_(subject), blueprint_(std::move(blueprint)), world_(subject.engine.create(blueprint_, 1)) {
        world_->optimize();
    }

    /// Does nothing once the engine has blown up, since stepping a NaN may crash it.
    void step(float dt) {
        if (subject_.blew_up) return;
        world_->step(dt);
        for (std::uint32_t body = 0; body < body_count(); ++body) {
            subject_.blew_up |= !std::isfinite(speed(body) + spin(body)) || !(length(position(body)) < farthest);
        }
        if (!subject_.blew_up && subject_.failure.empty()) subject_.failure = world_->failure();
    }

    /// Calls `observe()` after each step.
    void run(float seconds, const auto& observe) {
        for (long steps = std::lround(seconds / blueprint_.time_step); steps > 0; --steps) {
            step(blueprint_.time_step);
            observe();
        }
    }

    void run(float seconds) {
        run(seconds, [] {});
    }

    /// Runs, and returns the greatest that `read()` was after any step.
    float peak(float seconds, const auto& read) {
        float greatest = -constants::infinity;
        run(seconds, [&] { greatest = std::max(greatest, read()); });
        return greatest;
    }

    [[nodiscard]] const Blueprint<D>& blueprint() const { return blueprint_; }
    [[nodiscard]] std::uint32_t body_count() const { return static_cast<std::uint32_t>(blueprint_.bodies.size()); }
    [[nodiscard]] std::uint32_t last_body() const { return body_count() - 1; }
    [[nodiscard]] Position<D> position(std::uint32_t body) const { return world_->pose(body).position; }
    [[nodiscard]] Vec<D> velocity(std::uint32_t body) const { return world_->velocity(body).linear; }
    [[nodiscard]] float speed(std::uint32_t body) const { return length(velocity(body)); }

    /// Since the start.
    [[nodiscard]] Vec<D> displacement(std::uint32_t body) const {
        return position(body) - blueprint_.bodies[body].position;
    }

    /// In rad/s, about any axis.
    [[nodiscard]] float spin(std::uint32_t body) const {
        if constexpr (D == 2) {
            return std::abs(world_->velocity(body).angular);
        } else {
            return length(world_->velocity(body).angular);
        }
    }

    /// Between the joint's anchors on its two bodies.
    [[nodiscard]] float gap(const scenes::JointPlan<D>& joint) const {
        const auto anchor_on = [&](std::uint32_t body) {
            return world_->pose(body) * blueprint_.local_anchor(joint, body);
        };
        return distance(anchor_on(joint.body_a), anchor_on(joint.body_b));
    }

    /// The greatest `read(body)` of all bodies.
    [[nodiscard]] float greatest(const auto& read) const {
        float result = -constants::infinity;
        for (std::uint32_t body = 0; body < body_count(); ++body) result = std::max(result, read(body));
        return result;
    }

private:
    static constexpr float farthest = 1e5f;  // In metres. A minute of free fall is 18 km.

    Subject<D>& subject_;
    Blueprint<D> blueprint_;
    std::unique_ptr<Adapter<D>> world_;
};

}  // namespace strobe::bench::accuracy
