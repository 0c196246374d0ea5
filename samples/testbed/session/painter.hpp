#pragma once

#include "scenes/scene.hpp"
#include "testbed/files/waves.hpp"
#include "testbed/session/palette.hpp"
#include "testbed/settings.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

namespace strobe::testbed {

/// Colours shapes on their way from a world to a renderer.
template <int D>
class Painter final : public DebugDraw<D> {
public:
    Painter(DebugDraw<D>& renderer, const scenes::Run<D>& run, Coloring coloring)
        : renderer_(&renderer), run_(&run), coloring_(coloring) {
        if (coloring != Coloring::Cost) return;
        const std::vector<BodyCost> costs = run.world.costliest_bodies(std::numeric_limits<std::size_t>::max());
        const auto paying = std::ranges::count_if(costs, [](const BodyCost& cost) { return cost.time > Duration{}; });
        if (paying > 0) median_cost_ = costs[static_cast<std::size_t>(paying / 2)].time;
        for (const BodyCost& cost : costs) {
            if (!run.world.contains(cost.body)) continue;
            if (cost.body.index >= costs_.size()) costs_.resize(cost.body.index + 1);
            costs_[cost.body.index] = cost.time;
        }
    }

    void line(const Position<D>& from, const Position<D>& to, Color color) override {
        renderer_->line(from, to, color);
    }

    void point(const Position<D>& at, float size, Color color) override { renderer_->point(at, size, color); }

    void shape(const DrawnShape<D>& drawn) override {
        if (!drawn.collider) return draw_wheel(drawn);
        DrawnShape<D> painted = drawn;
        painted.color = color_of(drawn);
        if (drawn.sensor && coloring_ == Coloring::Cost) painted.color.a = faint_alpha;
        if (run_->script.is_see_through && run_->script.is_see_through(drawn)) painted.color.a = glass_alpha;
        if (is_fluid(drawn)) return draw_fluid(run_->world, painted, *renderer_);
        renderer_->shape(painted);
    }

private:
    static constexpr std::uint8_t glass_alpha = 14;
    static constexpr std::uint8_t faint_alpha = 28;  // The colours within a sensor must still be read.
    static constexpr float ground_tint = 0.12f;

    [[nodiscard]] bool is_fluid(const DrawnShape<D>& drawn) const {
        return drawn.sensor && run_->world.collider(drawn.collider).fluid();
    }

    /// A tyre, and in 3D a spoke in the chassis's colour that shows it turn.
    void draw_wheel(DrawnShape<D> wheel) const {
        [[maybe_unused]] const Color chassis = color_of(wheel);
        wheel.color = palette::tyre;
        renderer_->shape(wheel);
        if constexpr (D == 3) {
            const auto* tyre = wheel.shape.template get_if<Cylinder>();
            if (tyre == nullptr) return;
            wheel.shape = Box3{{0.7f * tyre->radius, 1.1f * tyre->half_height, 0.15f * tyre->radius}};
            wheel.color = chassis;
            renderer_->shape(wheel);
        }
    }

    [[nodiscard]] Color color_of(const DrawnShape<D>& drawn) const {
        const Color scenery = drawn.pose.position.y > 0 ? palette::fixed : palette::ground;
        if (coloring_ == Coloring::Cost) {
            const Duration cost = drawn.body.index < costs_.size() ? costs_[drawn.body.index] : Duration{};
            if (cost == Duration{}) return scenery;
            // In full colour, the ground would be all that one sees.
            const bool is_ground = drawn.type == BodyType::Static && scenery == palette::ground && !drawn.sensor;
            return palette::mix(scenery, palette::of_cost(cost, median_cost_), is_ground ? ground_tint : 1);
        }
        if (drawn.sensor) return is_fluid(drawn) ? palette::fluid : palette::sensor;
        if (coloring_ == Coloring::Body && run_->script.color_of) {
            // Pure white would show no shading in the sun.
            if (const std::optional<Color> own = run_->script.color_of(drawn))
                return palette::mix(*own, {0, 0, 0}, 0.2f);
        }
        if (drawn.type == BodyType::Static) return scenery;
        if (drawn.type == BodyType::Kinematic) return palette::kinematic;
        if (coloring_ == Coloring::Sleep) return drawn.awake ? palette::awake : palette::asleep;
        const BodyId owner = coloring_ == Coloring::Island ? run_->world.island_of(drawn.body) : drawn.body;
        return drawn.awake ? palette::hue(owner.index) : palette::faded(palette::hue(owner.index));
    }

    DebugDraw<D>* renderer_;
    const scenes::Run<D>* run_;
    Coloring coloring_;
    std::vector<Duration> costs_;  ///< By `BodyId::index`.
    Duration median_cost_{};
};

}  // namespace strobe::testbed
