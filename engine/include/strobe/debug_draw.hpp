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
    /// @{
    /// From 0 to 255.
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    /// @}
    std::uint8_t a = 255;  ///< Opacity: 255 hides what is behind.

    friend constexpr bool operator==(const Color&, const Color&) = default;
};

/// What `World::draw` shows.
struct DrawOptions {
    bool shapes = true;            ///< Of every collider.
    bool bounds = false;           ///< The enlarged boxes in the broad phase.
    bool contacts = false;         ///< Points and normals.
    bool centers_of_mass = false;  ///< Of dynamic bodies.
    bool joints = true;            ///< With their limits.
    /// Shapes, centres and joints are drawn as `ConstBody::interpolated_pose` places them for this, from 0 to 1. Give
    /// it `FixedTimestep::fraction`.
    float fraction = 1;
};

/// One collider to draw.
template <int D>
struct DrawnShape {
    Shape<D> shape;                    ///< In the collider's frame.
    Pose<D> pose;                      ///< Of that frame, in the world.
    Color color;                       ///< A suggestion that tells the body's type and whether it sleeps.
    BodyId body;                       ///< That carries it.
    ColliderId collider;               ///< A key for a renderer's cache.
    BodyType type = BodyType::Static;  ///< The body's.
    bool awake = false;                ///< Whether the body is.
    bool sensor = false;               ///< Whether the collider is one.
    std::uint64_t user_data = 0;       ///< The collider's.
};

using DrawnShape2 = DrawnShape<2>;
using DrawnShape3 = DrawnShape<3>;

/// The game's renderer. Only `line` is required. Its functions may read the world, but not change it.
template <int D>
class STROBE_API DebugDraw {
public:
    virtual ~DebugDraw() = default;

    /// A straight line between two places in the world.
    virtual void line(const Position<D>& from, const Position<D>& to, Color color) = 0;
    /// By default, a small cross of lines. `size` is in metres.
    virtual void point(const Position<D>& at, float size, Color color);
    /// By default, a wire frame of lines.
    virtual void shape(const DrawnShape<D>& drawn);
};

using DebugDraw2 = DebugDraw<2>;
using DebugDraw3 = DebugDraw<3>;

}  // namespace strobe
