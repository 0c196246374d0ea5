#pragma once

#include "scenes/scene.hpp"
#include "testbed/settings.hpp"

#include <array>
#include <cstdint>

namespace strobe::testbed {

/// Chooses the colours of shapes on their way from a world to a renderer.
template <int D>
class Painter final : public DebugDraw<D> {
public:
    Painter(DebugDraw<D>& renderer, const scenes::Script<D>& script, Coloring coloring)
        : renderer_(&renderer), script_(&script), coloring_(coloring) {}

    void line(const Position<D>& from, const Position<D>& to, Color color) override {
        renderer_->line(from, to, color);
    }

    void point(const Position<D>& at, float size, Color color) override { renderer_->point(at, size, color); }

    void shape(const DrawnShape<D>& drawn) override {
        DrawnShape<D> painted = drawn;
        if (coloring_ == Coloring::Body) painted.color = body_color(drawn);
        if (script_->is_see_through && script_->is_see_through(drawn)) painted.color.a = glass_alpha;
        if (drawn.sensor) painted.color = sensor_color;
        renderer_->shape(painted);
    }

private:
    static constexpr std::uint8_t glass_alpha = 14;
    static constexpr Color ground_color{92, 100, 118};
    static constexpr Color static_color{140, 148, 166};
    static constexpr Color kinematic_color{176, 204, 236};
    static constexpr Color sensor_color{110, 230, 170, 60};
    static constexpr Color sleep_color{128, 134, 150};
    static constexpr std::array<Color, 6> hues{
        {{240, 113, 96}, {246, 174, 74}, {243, 222, 172}, {78, 196, 176}, {88, 156, 240}, {160, 132, 236}}};

    static Color halfway(Color a, Color b) {
        const auto mean = [](int x, int y) { return static_cast<std::uint8_t>((x + y) / 2); };
        return {mean(a.r, b.r), mean(a.g, b.g), mean(a.b, b.b)};
    }

    static Color body_color(const DrawnShape<D>& drawn) {
        if (drawn.type == BodyType::Static) return drawn.pose.position.y > 0 ? static_color : ground_color;
        if (drawn.type == BodyType::Kinematic) return kinematic_color;
        // Fibonacci hashing, so that the hues make no stripes in a regular layout.
        const std::uint32_t scrambled = drawn.body.index * 2654435769U;
        const Color hue = hues.at((std::uint64_t{scrambled} * hues.size()) >> 32U);
        return drawn.awake ? hue : halfway(hue, sleep_color);
    }

    DebugDraw<D>* renderer_;
    const scenes::Script<D>* script_;
    Coloring coloring_;
};

}  // namespace strobe::testbed
