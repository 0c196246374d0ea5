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
    bool lacks_feature = false;  ///< The engine does not offer what the scene is about.
    std::string failure{};       ///< As in `Adapter`.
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

    /// Runs until every dynamic body sleeps, for at most `seconds`.
    void run_until_asleep(float seconds) {
        for (long steps = std::lround(seconds / blueprint_.time_step); steps > 0 && awake_count() > 0; --steps) {
            step(blueprint_.time_step);
        }
    }

    /// Of the dynamic bodies.
    [[nodiscard]] int awake_count() const {
        int count = 0;
        for (std::uint32_t body = 0; body < body_count(); ++body) {
            if (blueprint_.bodies[body].type == BodyType::Dynamic && world_->is_awake(body)) ++count;
        }
        return count;
    }

    void set_velocity(std::uint32_t body, const Vec<D>& linear) { world_->set_velocity(body, linear); }
    void explode(const Blast<D>& blast) { subject_.lacks_feature |= !world_->explode(blast); }
    void add_character(const Position<D>& feet, float mass) {
        subject_.lacks_feature |= !world_->add_character(feet, mass);
    }

    [[nodiscard]] std::vector<Vec<D>> hit_normals() const { return world_->hit_normals(); }
    [[nodiscard]] Pose<D> pose(std::uint32_t body) const { return world_->pose(body); }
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

/// How many of `trials` go wrong. `goes_wrong` is given a fraction, which rises evenly from 0 to just under 1.
inline float count_faults(int trials, const auto& goes_wrong) {
    int faults = 0;
    for (int i = 0; i < trials; ++i) faults += goes_wrong(static_cast<float>(i) / static_cast<float>(trials)) ? 1 : 0;
    return static_cast<float>(faults);
}

}  // namespace strobe::bench::accuracy
