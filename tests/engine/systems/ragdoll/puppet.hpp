#pragma once

// A humanoid, a walk for it, and measures of how well it holds together.

#include <algorithm>
#include <string>

#include "support/worlds.hpp"

namespace strobe::test {

template <int D>
float degrees_between(const Rotation<D>& a, const Rotation<D>& b) {
    return std::abs(std::remainder((a.inverse() * b).angle(), 2 * pi)) * 180 / pi;
}

template <int D>
struct Puppet {
    using Poses = std::vector<Pose<D>>;

    Puppet(World<D>& home, float tall = 1.75f, float mass = 70, const Pose<D>& frame = {})
        : world(home),
          height(tall),
          def(RagdollDef<D>::humanoid(tall, mass)),
          ragdoll(home.ragdoll(home.create_ragdoll(def, frame))) {}

    [[nodiscard]] std::size_t index(std::string_view name) const {
        return static_cast<std::size_t>(def.find_bone(name));
    }
    [[nodiscard]] Body<D> bone(std::string_view name) const { return world.body(ragdoll.bodies()[index(name)]); }

    [[nodiscard]] Poses rest(const Pose<D>& frame = {}) const {
        Poses poses;
        for (const BoneDef<D>& own : def.bones) poses.push_back(frame * own.pose);
        return poses;
    }

    /// A brisk walk along x, in which the toes just clear the ground. At 1.75 m it goes at 1.4 m/s.
    [[nodiscard]] Poses walk(float seconds) const {
        const Stride stride = stride_at(seconds);
        Turns turns = upper_body(stride);
        for (const std::string side : {"left ", "right "}) {
            const float phase = stride.phase + (side == "left " ? 0 : pi);
            turns[index(side + "thigh")] = turn<D>(stride.ease * (0.15f + 0.4f * std::sin(phase)));
            turns[index(side + "shin")] =
                turn<D>(stride.ease * (-0.05f - 0.25f * std::pow(1 + std::cos(phase + 0.5f), 2.0f)));
            turns[index(side + "foot")] = turn<D>(stride.ease * 0.2f * std::sin(phase + 1));
        }
        return posed({0.8f * stride.progress, 0.033f + 0.01f * stride.ease * std::cos(2 * stride.phase)}, turns);
    }

    /// A slower one with bent knees, in which each foot is planted on the ground for half of the time.
    [[nodiscard]] Poses tread(float seconds) const {
        Stride stride = stride_at(seconds);
        stride.phase = 2 * pi * stride.progress / stride_time;
        Turns turns = upper_body(stride);
        constexpr float length_of_stride = 0.45f;
        const Vec<D> travel{length_of_stride * stride.progress / stride_time, -0.025f};
        for (const std::string side : {"left ", "right "}) {
            const float cycles = stride.phase / (2 * pi) + (side == "left " ? 0.25f : 0.75f);
            const float swing = std::max(2 * (cycles - std::floor(cycles)) - 1, 0.0f);
            const float strides = std::floor(cycles) + swing - std::sin(2 * pi * swing) / (2 * pi) + 0.25f - cycles;
            const Vec2 ankle{length_of_stride * strides,
                             0.04f * std::pow(std::sin(pi * swing), 2.0f) - 0.475f - travel.y};
            // The thigh is 0.235 of the height, and the shin 0.24.
            const float reach = length(ankle);
            const float knee = -std::acos((reach * reach - 0.235f * 0.235f - 0.24f * 0.24f) / (2 * 0.235f * 0.24f));
            const float hip = std::atan2(ankle.x, -ankle.y) - std::asin(0.24f * std::sin(knee) / reach);
            turns[index(side + "thigh")] = turn<D>(hip);
            turns[index(side + "shin")] = turn<D>(knee);
            turns[index(side + "foot")] = turn<D>(-(hip + knee) * (1 - std::pow(std::sin(pi * swing), 2.0f) / 2));
        }
        return posed(travel, turns);
    }

    /// The most that any bone is turned from its pose, in the world's axes.
    [[nodiscard]] float degrees_from(const Poses& poses) const {
        const Poses now = ragdoll.pose();
        float worst = 0;
        for (std::size_t i = 0; i < now.size(); ++i)
            worst = std::max(worst, degrees_between(now[i].rotation, poses[i].rotation));
        return worst;
    }

    [[nodiscard]] float metres_from(const Poses& poses) const {
        const Poses now = ragdoll.pose();
        float worst = 0;
        for (std::size_t i = 0; i < now.size(); ++i)
            worst = std::max(worst, distance(now[i].position, poses[i].position));
        return worst;
    }

    [[nodiscard]] float widest_gap() const {
        const Poses now = ragdoll.pose();
        float widest = 0;
        for (std::size_t i = 1; i < now.size(); ++i) {
            const auto parent = static_cast<std::size_t>(def.bones[i].parent);
            const Vec<D> anchor = def.bones[i].pose.position - def.bones[parent].pose.position;
            widest = std::max(widest, distance(now[parent] * anchor, now[i].position));
        }
        return widest;
    }

    World<D>& world;
    float height;
    RagdollDef<D> def;
    Ragdoll<D> ragdoll;

private:
    using Turns = std::vector<Rotation<D>>;  ///< By bone, against its parent.

    /// At 1.75 m. It scales as a pendulum's period does.
    static constexpr float stride_time = 1.1f;

    /// A walk starts from rest over its first second.
    struct Stride {
        float ease;
        float phase;
        float progress;  ///< In seconds at full speed.
    };

    [[nodiscard]] Stride stride_at(float seconds) const {
        const float time = seconds * std::sqrt(1.75f / height);
        const float ease = std::min(time, 1.0f);
        return {ease, 2 * pi * time / stride_time, ease * (time - ease / 2)};
    }

    [[nodiscard]] Turns upper_body(const Stride& stride) const {
        Turns turns(def.bones.size());
        const float sway = stride.ease * std::sin(stride.phase);
        turns[index("belly")] = turn<D>(-0.05f * stride.ease);
        turns[index("chest")] = turn<D>(0.03f * stride.ease * std::sin(2 * stride.phase));
        if constexpr (D == 3) {
            for (const char* name : {"belly", "chest"})
                turns[index(name)] = turns[index(name)] * Rotation3::from_axis_angle({0, 1}, 0.08f * sway);
        }
        for (const std::string side : {"left ", "right "}) {
            const float own = side == "left " ? sway : -sway;
            turns[index(side + "upper arm")] = turn<D>(-0.4f * own);
            turns[index(side + "forearm")] = turn<D>(0.4f * stride.ease - 0.25f * own);
        }
        return turns;
    }

    /// `travel` is in heights.
    [[nodiscard]] Poses posed(const Vec<D>& travel, const Turns& turns) const {
        Poses poses{{def.bones[0].pose.position + travel * height, turns[0]}};
        for (std::size_t i = 1; i < def.bones.size(); ++i) {
            const auto parent = static_cast<std::size_t>(def.bones[i].parent);
            poses.push_back(poses[parent] *
                            Pose<D>{def.bones[i].pose.position - def.bones[parent].pose.position, turns[i]});
        }
        return poses;
    }
};

}  // namespace strobe::test
