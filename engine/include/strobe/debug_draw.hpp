#pragma once

/// @file
/// Showing a world with the game's own renderer.

#include <strobe/body.hpp>
#include <strobe/export.hpp>
#include <strobe/id.hpp>
#include <strobe/math.hpp>
#include <strobe/shapes.hpp>

#include <cstdint>

namespace strobe {

/// An sRGB colour.
struct Color {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    friend constexpr bool operator==(const Color&, const Color&) = default;
};

/// What `World::draw` shows.
struct DrawOptions {
    bool shapes = true;
    bool bounds = false;           ///< The enlarged boxes in the broad phase.
    bool contacts = false;         ///< Points and normals.
    bool centers_of_mass = false;  ///< Of dynamic bodies.
    bool joints = true;            ///< With their limits.
};

/// One collider to draw.
template <int D>
struct DrawnShape {
    Shape<D> shape;
    Pose<D> pose;  ///< In the world.
    Color color;   ///< A suggestion that tells the body's type and whether it sleeps.
    BodyId body;
    ColliderId collider;
    BodyType type = BodyType::Static;
    bool awake = false;
    bool sensor = false;
};

using DrawnShape2 = DrawnShape<2>;
using DrawnShape3 = DrawnShape<3>;

/// The game's renderer. Only `line` is required. Its functions may read the world, but not change it.
template <int D>
class STROBE_API DebugDraw {
public:
    virtual ~DebugDraw() = default;

    virtual void line(const Position<D>& from, const Position<D>& to, Color color) = 0;
    /// By default, a small cross of lines. `size` is in metres.
    virtual void point(const Position<D>& at, float size, Color color);
    /// By default, a wire frame of lines.
    virtual void shape(const DrawnShape<D>& drawn);
};

using DebugDraw2 = DebugDraw<2>;
using DebugDraw3 = DebugDraw<3>;

}  // namespace strobe
