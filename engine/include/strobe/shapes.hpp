#pragma once

/// @file
/// The shapes of colliders. Lengths are in metres, in the collider's frame. A world refuses a shape with a radius or
/// half extent under 0.1 mm, or with a size or coordinate over 1,000 km; both limits scale with its length unit.

#include <strobe/composite_shapes.hpp>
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

/// The convex hull of two balls on the y axis, which may differ in size.
template <int D>
struct TaperedCapsule {
    float half_height = 0.5f;    ///< From the origin to the centre of each ball, in metres.
    float top_radius = 0.25f;    ///< Of the ball towards +y, in metres.
    float bottom_radius = 0.5f;  ///< Of the other.
};

using TaperedCapsule2 = TaperedCapsule<2>;
using TaperedCapsule3 = TaperedCapsule<3>;

/// A rectangle or cuboid about the origin.
template <int D>
struct Box {
    Vec<D> half_extents{};    ///< From the origin to the faces. Must be set: the default of zero is refused.
    float corner_radius = 0;  ///< Rounds its edges off, within the same faces. At most the least half extent.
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

/// A 3D cylinder about the origin, along y, whose ends may differ in size. One of them may be a point.
struct TaperedCylinder {
    float half_height = 0.5f;    ///< From the origin to each end, in metres.
    float top_radius = 0.25f;    ///< Of the end towards +y, in metres.
    float bottom_radius = 0.5f;  ///< Of the other.
};

/// The solid half-space behind the origin, to 1e6 from it. It is for static and kinematic bodies.
template <int D>
struct Plane {
    Vec<D> normal{0, 1};  ///< Out of the solid. Of any length but zero.
};

using Plane2 = Plane<2>;
using Plane3 = Plane<3>;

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
    /// Points that are flat (thinner than 1/100,000 of their width) make a plate instead. It is 1/1,000 of its width
    /// thick, but at least 1 mm, or a tenth of its width if that is less.
    ///
    /// Fails with `ErrorCode::InvalidGeometry` if the points are too few or too many, if they all coincide or in 3D are
    /// on one line, or if a coordinate is not finite or is beyond 1e9.
    static Result<Hull> from_points(std::span<const Vec<D>> points);

    /// An instance that shares this one's data. A negative factor mirrors it. A world refuses a scale whose size is
    /// not from 1e-6 to 1e6.
    [[nodiscard]] Hull scaled(const Vec<D>& factors) const;
    /// An instance that shares this one's data, and has all points within `radius` of it, after any scaling. The radius
    /// replaces any that it had, and is not negative.
    [[nodiscard]] Hull rounded(float radius) const;
    /// The instance that was built, without `scale()` and `rounding()`.
    [[nodiscard]] Hull unscaled() const;
    /// The product of all that `scaled` has applied. One on each axis at first.
    [[nodiscard]] Vec<D> scale() const { return scale_; }
    /// As given to `rounded`. Zero at first.
    [[nodiscard]] float rounding() const { return rounding_; }

    /// Without `scale()` and `rounding()`. Counter-clockwise in 2D. The span lasts as long as any copy of the hull.
    [[nodiscard]] std::span<const Vec<D>> vertices() const;
    /// Faces in 3D, and edges in 2D.
    [[nodiscard]] int face_count() const;
    /// Indices into `vertices()`, counter-clockwise seen from outside. Empty if there is no such face.
    [[nodiscard]] std::span<const std::uint32_t> face(int index) const;

private:
    friend struct detail::ShapeAccess;
    std::shared_ptr<const detail::HullData<D>> data_;
    Vec<D> scale_ = detail::ones<D>();
    float rounding_ = 0;
};

using Hull2 = Hull<2>;
using Hull3 = Hull<3>;

/// Which shape a `Shape` holds.
enum class ShapeKind : std::uint8_t {
    Ball,             ///< 2D or 3D.
    Capsule,          ///< 2D or 3D.
    Box,              ///< 2D or 3D.
    Hull,             ///< 2D or 3D.
    Cylinder,         ///< 3D.
    Mesh,             ///< 3D, for levels.
    HeightField,      ///< 3D, for levels.
    Chain,            ///< 2D, for levels.
    Cone,             ///< 3D.
    TaperedCapsule,   ///< 2D or 3D.
    TaperedCylinder,  ///< 3D.
    Plane,            ///< 2D or 3D.
    Compound,         ///< 2D or 3D.
    Grid,             ///< 2D or 3D.
};

namespace detail {
/// By `ShapeKind`, as reports give them.
inline constexpr std::array shape_names{"ball",
                                        "capsule",
                                        "box",
                                        "hull",
                                        "cylinder",
                                        "mesh",
                                        "height field",
                                        "chain",
                                        "cone",
                                        "tapered capsule",
                                        "tapered cylinder",
                                        "plane",
                                        "compound",
                                        "grid"};
}  // namespace detail

/// Any one shape. Each shape of dimension `D` converts to it.
template <int D>
class Shape {
    template <class... Own>
    using CommonAnd =
        std::variant<Ball<D>, Capsule<D>, Box<D>, Hull<D>, TaperedCapsule<D>, Plane<D>, Compound<D>, Grid<D>, Own...>;
    using Variant =
        std::conditional_t<D == 2, CommonAnd<Chain>, CommonAnd<Cylinder, Mesh, HeightField, Cone, TaperedCylinder>>;

public:
    /// A default `Ball`.
    Shape() = default;
    /// Holds a copy of `shape`.
    template <detail::AlternativeOf<Variant> T>
    Shape(T shape) : shape_(std::move(shape)) {}

    /// Tells which type to ask `get_if` for.
    [[nodiscard]] ShapeKind kind() const {
        using K = ShapeKind;
        constexpr K first_own = D == 2 ? K::Chain : K::Cylinder;
        constexpr std::array kinds{K::Ball,           K::Capsule, K::Box,    K::Hull, K::TaperedCapsule, K::Plane,
                                   K::Compound,       K::Grid,    first_own, K::Mesh, K::HeightField,    K::Cone,
                                   K::TaperedCylinder};
        static_assert(std::variant_size_v<Variant> <= kinds.size());
        return kinds[shape_.index()];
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

/// One part of a `Compound`.
template <int D>
struct CompoundPart {
    Shape<D> shape{};  ///< Any convex one.
    Pose<D> pose{};    ///< In the compound's frame.
};

using CompoundPart2 = CompoundPart<2>;
using CompoundPart3 = CompoundPart<3>;

}  // namespace strobe
