#pragma once

/// @file
/// The ordinary load of a game, for a fault to hide in.

#include "scenes/demos.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace strobe::scenes {

inline std::string numbered(const std::string& name, int number) {
    return name + " " + std::to_string(number);
}

/// Two rows of rocking tubs, in which balls, crates and kegs tumble and never sleep. They leave room on the ground
/// around the origin: they are above it in 2D, and behind it in 3D.
template <int D>
class Tubs {
public:
    static constexpr int bodies_per_tub = 100;

    Tubs(World<D>& world, int body_count, std::uint32_t seed) {
        SceneRandom random(seed);
        const int count = (body_count + bodies_per_tub - 1) / bodies_per_tub;
        const int columns = (count + 1) / 2;
        for (int i = 0; i < count; ++i) {
            const float x = (half_width + 1.5f) * static_cast<float>(2 * (i % columns) - columns + 1);
            const float row = i < columns ? 0 : 1;
            const Position<D> floor = D == 2 ? vec<D>(x, 8 + 8 * row, 0) : vec<D>(x, 1.3f, -4 - 5.5f * row);
            tubs_.push_back({add_tub(world, floor, numbered("tub", i + 1)), floor, random.uniform(1.2f, 1.9f)});
            fill(world, floor, i * bodies_per_tub, random);
        }
    }

    /// Before each step.
    void rock(World<D>& world) const {
        for (const Tub& tub : tubs_) {
            const float tilt = greatest_tilt * sine(tub.pace * end_of_step(world));
            world.body(tub.body).set_kinematic_target({tub.floor, roll<D>(tilt)});
        }
    }

    /// A place among the bodies of one of the tubs.
    [[nodiscard]] Position<D> somewhere_inside(SceneRandom& random) const {
        const auto index = static_cast<std::size_t>(random.uniform(0, static_cast<float>(tubs_.size())));
        return tubs_.at(index % tubs_.size()).floor + Vec<D>{0, 0.6f} + random.within(vec<D>(1.4f, 0.3f, 1.2f));
    }

    /// In 3D, the walls would hide the bodies.
    static bool is_wall(const DrawnShape<D>& drawn) {
        const Box<D>* plate = drawn.shape.template get_if<Box<D>>();
        return D == 3 && drawn.type == BodyType::Kinematic && plate && plate->half_extents.y == half_height;
    }

private:
    static constexpr float half_width = D == 2 ? 4.0f : 2.0f;
    static constexpr float half_depth = 1.7f;
    static constexpr float half_height = D == 2 ? 2.6f : 1.1f;
    static constexpr float half_thickness = 0.1f;
    static constexpr float greatest_tilt = 0.3f;

    struct Tub {
        BodyId body;
        Position<D> floor;
        float pace = 0;  ///< In rad/s.
    };

    static BodyId add_tub(World<D>& world, const Position<D>& floor, const std::string& name) {
        const BodyId tub = world.create_body({.type = BodyType::Kinematic, .position = floor, .name = name});
        const auto add_plate = [&](const Vec3& half_extents, const Vec3& middle) {
            world.create_collider(tub, Box<D>{flatten<D>(half_extents)}, {.pose = {flatten<D>(middle)}});
        };
        const float x = half_width + half_thickness;
        const float z = half_depth + half_thickness;
        add_plate({x + half_thickness, half_thickness, z + half_thickness}, {0, -half_thickness, 0});
        for (const float side : {-1.0f, 1.0f}) {
            add_plate({half_thickness, half_height, half_depth}, {side * x, half_height, 0});
            if (D == 3) add_plate({x + half_thickness, half_height, half_thickness}, {0, half_height, side * z});
        }
        return tub;
    }

    static void fill(World<D>& world, const Position<D>& floor, int bodies_before, SceneRandom& random) {
        constexpr std::array kinds{"ball", "crate", "keg"};  // As `assorted_shape` makes them.
        constexpr int columns = D == 2 ? 12 : 6;
        constexpr int rows = D == 2 ? 1 : 5;
        constexpr float pitch = 0.63f;
        for (int i = 0; i < bodies_per_tub; ++i) {
            const int number = bodies_before + i;
            const int layer = i / (columns * rows);
            const Vec<D> cell = vec<D>(centred(i % columns, columns), static_cast<float>(layer) + 0.5f,
                                       centred(i / columns % rows, rows));
            const float size = random.uniform(0.2f, 0.26f);
            add_body(world, assorted_shape<D>(number, size),
                     {.position = floor + pitch * cell + random.within(vec<D>(0.015f, 0, 0.015f)),
                      .name = numbered(kinds.at(static_cast<std::size_t>(number % 3)), number + 1)},
                     {.material = {.friction = 0.2f}});
        }
    }

    std::vector<Tub> tubs_;
};

}  // namespace strobe::scenes
