#pragma once

/// @file
/// The shapes of colliders. Lengths are in metres, in the collider's frame. A world refuses a shape with a radius or
/// half extent under 0.1 mm, or with a size or coordinate over 1,000 km; both limits scale with its length unit.

#include <strobe/error.hpp>
#include <strobe/export.hpp>
#include <strobe/level_shapes.hpp>
#include <strobe/math.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>

namespace strobe {

namespace detail {
template <int D>
struct HullData;

template <class T, class Variant>
inline constexpr bool is_alternative = false;
template <class T, class... Alternatives>
inline constexpr bool is_alternative<T, std::variant<Alternatives...>> = (std::is_same_v<T, Alternatives> || ...);
template <class T, class Variant>
concept AlternativeOf = is_alternative<T, Variant>;
}  // namespace detail

/// A circle or sphere about the origin.
template <int D>
struct Ball {
    float radius = 0.5f;  ///< In metres.
};

using Ball2 = Ball<2>;
using Ball3 = Ball<3>;
using Circle = Ball<2>;  ///< `Ball` in 2D, by its usual name.
using Sphere = Ball<3>;  ///< `Ball` in 3D, by its usual name.

/// All points within `radius` of the segment from `a` to `b`. The ends may coincide.
template <int D>
struct Capsule {
    Vec<D> a{0, -0.5f};   ///< The centre of one end.
    Vec<D> b{0, 0.5f};    ///< Of the other.
    float radius = 0.5f;  ///< In metres.
};

using Capsule2 = Capsule<2>;
using Capsule3 = Capsule<3>;

/// A rectangle or cuboid about the origin.
template <int D>
struct Box {
    Vec<D> half_extents{};  ///< From the origin to the faces. Must be set: the default of zero is refused.
};

using Box2 = Box<2>;
using Box3 = Box<3>;

/// A 3D cylinder about the origin, along y. It collides as a true round surface.
struct Cylinder {
    float half_height = 0.5f;  ///< From the origin to each flat end, in metres.
    float radius = 0.5f;       ///< In metres.
};

/// A 3D cone about the origin, with its tip towards +y. It collides as a true round surface. Its centre of mass is
/// halfway from the origin to its base.
struct Cone {
    float half_height = 0.5f;  ///< From the origin to the tip, and to the base, in metres.
    float radius = 0.5f;       ///< Of the base, in metres.
};

/// A convex polygon or polyhedron. Immutable, cheap to copy, and shared between colliders and worlds.
template <int D>
class STROBE_API Hull {
public:
    /// The most vertices that a hull has.
    static constexpr int max_vertices = 128;
    /// The most points that `from_points` takes.
    static constexpr int max_points = 10'000'000;

    /// An empty hull, which no call accepts.
    Hull() = default;

    /// The convex hull of `points`. Its vertices are some of those points, unmoved. Duplicates and points that stand
    /// out by no more than rounding are dropped, and coplanar faces are merged. If more than `max_vertices` remain, it
    /// keeps those that stand out most, and so lies slightly inside the true hull.
    ///
    /// Fails with `ErrorCode::InvalidGeometry` if the points are too few, too many or flat (thinner than 1/100,000 of
    /// their width), or if a coordinate is not finite or is beyond 1e9.
    static Result<Hull> from_points(std::span<const Vec<D>> points);

    /// Counter-clockwise in 2D. The span lasts as long as any copy of the hull.
    [[nodiscard]] std::span<const Vec<D>> vertices() const;
    /// Faces in 3D, and edges in 2D.
    [[nodiscard]] int face_count() const;
    /// Indices into `vertices()`, counter-clockwise seen from outside. Empty if there is no such face.
    [[nodiscard]] std::span<const std::uint32_t> face(int index) const;

private:
    friend struct detail::ShapeAccess;
    std::shared_ptr<const detail::HullData<D>> data_;
};

using Hull2 = Hull<2>;
using Hull3 = Hull<3>;

/// Which shape a `Shape` holds.
enum class ShapeKind : std::uint8_t {
    Ball,         ///< 2D or 3D.
    Capsule,      ///< 2D or 3D.
    Box,          ///< 2D or 3D.
    Hull,         ///< 2D or 3D.
    Cylinder,     ///< 3D.
    Mesh,         ///< 3D, for levels.
    HeightField,  ///< 3D, for levels.
    Chain,        ///< 2D, for levels.
    Cone,         ///< 3D.
};

namespace detail {
/// By `ShapeKind`, as reports give them.
inline constexpr std::array shape_names{"ball", "capsule",      "box",   "hull", "cylinder",
                                        "mesh", "height field", "chain", "cone"};
}  // namespace detail

/// Any one shape. Each shape of dimension `D` converts to it.
template <int D>
class Shape {
    using Variant =
        std::conditional_t<D == 2, std::variant<Ball<2>, Capsule<2>, Box<2>, Hull<2>, Chain>,
                           std::variant<Ball<3>, Capsule<3>, Box<3>, Hull<3>, Cylinder, Mesh, HeightField, Cone>>;

public:
    /// A default `Ball`.
    Shape() = default;
    /// Holds a copy of `shape`.
    template <detail::AlternativeOf<Variant> T>
    Shape(T shape) : shape_(std::move(shape)) {}

    /// Tells which type to ask `get_if` for.
    [[nodiscard]] ShapeKind kind() const {
        using K = ShapeKind;
        constexpr std::array in_2d{K::Ball, K::Capsule, K::Box, K::Hull, K::Chain};
        constexpr std::array in_3d{K::Ball, K::Capsule, K::Box, K::Hull, K::Cylinder, K::Mesh, K::HeightField, K::Cone};
        static_assert((D == 2 ? in_2d.size() : in_3d.size()) == std::variant_size_v<Variant>);
        return D == 2 ? in_2d[shape_.index()] : in_3d[shape_.index()];
    }

    /// The shape if it is a `T`, else null.
    template <class T>
    [[nodiscard]] const T* get_if() const {
        if constexpr (detail::is_alternative<T, Variant>) {
            return std::get_if<T>(&shape_);
        } else {
            return nullptr;
        }
    }

private:
    friend struct detail::ShapeAccess;
    Variant shape_;
};

using Shape2 = Shape<2>;
using Shape3 = Shape<3>;

}  // namespace strobe
