#pragma once

// The list of the kinds of shape, and what each must provide. A kind is a view of a `Geometry`, in the shape's frame.

#include <concepts>
#include <type_traits>

#include "core/errors/assert.hpp"
#include "shapes/kinds/adjusted.hpp"
#include "shapes/kinds/ball.hpp"
#include "shapes/kinds/box.hpp"
#include "shapes/kinds/capsule.hpp"
#include "shapes/kinds/compound.hpp"
#include "shapes/kinds/cylinder.hpp"
#include "shapes/kinds/frustum.hpp"
#include "shapes/kinds/grid.hpp"
#include "shapes/kinds/hull.hpp"
#include "shapes/kinds/level.hpp"
#include "shapes/kinds/plane.hpp"
#include "shapes/kinds/tapered_capsule.hpp"

namespace strobe::detail {

template <class... Kinds>
struct KindList {};

// By `Form`.
template <int D, class... Own>
using ConvexKindsWith =
    KindList<BoxShape<D>, BallShape<D>, HullShape<D>, CapsuleShape<D>, Own..., TaperedCapsuleShape<D>>;
template <int D>
using ConvexKinds =
    std::conditional_t<D == 2, ConvexKindsWith<2>, ConvexKindsWith<3, CylinderShape, ConeShape, TaperedCylinderShape>>;
template <int D>
using AdjustedKinds = KindList<AdjustedKind<D, BoxShape<D>>, AdjustedKind<D, HullShape<D>>>;
template <int D>
using CompositeKinds = KindList<GridShape<D>, CompoundShape<D>, PlaneShape<D>>;
template <int D>
using LevelKinds = std::conditional_t<D == 2, KindList<ChainShape>, KindList<MeshShape, HeightFieldShape>>;

template <class Kind, int D>
concept AnyKind = requires(const Kind shape, const typename Kind::Public given, const Tolerances tolerances,
                           const Transform<D> pose, const Vector<D> point) {
    { Kind::validate(given, tolerances) } -> std::same_as<Fault>;
    { Kind::of(Kind::to_geometry(given)) } -> std::same_as<Kind>;
    { shape.bounds(pose) } -> std::same_as<Aabb<D>>;
    { shape.mass(1.0f) } -> std::same_as<MassData<D>>;  // At that density.
    { shape.inner_ball() } -> std::same_as<InnerBall<D>>;
    { shape.core_reach(point) } -> std::same_as<float>;
    { shape.rolling_radius() } -> std::same_as<float>;  // 0 if it does not roll.
    { shape.corner_count() } -> std::same_as<int>;      // How costly it is to collide, as a polytope's corners are.
};

/// A core, and `Geometry::rounding` around it.
template <class Kind, int D>
concept ConvexKind = AnyKind<Kind, D> &&
    requires(const Kind shape, const Vector<D> direction, Outline<D> face, RayPassage<D> passage, const Pen<D> pen) {
    { shape.support(direction) } -> std::same_as<Vector<D>>;     // The core's farthest point. The length is any.
    shape.support_face(direction, face);                         // Adds the face, edge or point that has it.
    shape.cast_ray(passage);                                     // Clips the ray to the shape.
    { shape.projected_size(direction) } -> std::same_as<float>;  // Its area or width, seen along a unit vector.
    shape.outline(pen);
};

/// These are as in convex_parts.hpp. It may also give a `first_hit` and an `outline` that are better than its parts'.
template <class Kind, int D>
concept CompositeKind = AnyKind<Kind, D> && requires(const Kind shape, const Aabb<D> box, const Vector<D> translation,
                                                     const ConvexPart<D> part, PartVisitor<D> visit) {
    shape.for_each_part(box, visit);
    shape.sweep_parts(box, translation, 1.0f, visit);
    shape.for_each_neighbor(part, box, visit);
};

/// A convex kind may also give its flat faces, as in polytope.hpp. Seams, sweeps and characters then use them.
template <class Kind>
concept HasFaces = requires(const Kind shape) {
    shape.faces();
    &Kind::face_normal_near;
};

template <int D, class... Convex, class... Adjusted, class... Composite, class... Level>
constexpr KindList<Convex..., Composite..., Level...> join_kinds(KindList<Convex...> /*convex*/,
                                                                 KindList<Adjusted...> /*adjusted*/,
                                                                 KindList<Composite...> /*composite*/,
                                                                 KindList<Level...> /*level*/) {
    static_assert((ConvexKind<Convex, D> && ...) && (ConvexKind<Adjusted, D> && ...));
    static_assert((CompositeKind<Composite, D> && ...) && (AnyKind<Level, D> && ...));
    return {};
}
/// One for each alternative of `Shape`.
template <int D>
using AllKinds = decltype(join_kinds<D>(ConvexKinds<D>{}, AdjustedKinds<D>{}, CompositeKinds<D>{}, LevelKinds<D>{}));

template <class Public, class First, class... Rest>
constexpr auto find_kind(KindList<First, Rest...> /*kinds*/) {
    if constexpr (std::is_same_v<Public, typename First::Public>) {
        return std::type_identity<First>{};
    } else {
        static_assert(sizeof...(Rest) > 0, "Each alternative of Shape needs a kind in the lists above");
        return find_kind<Public>(KindList<Rest...>{});
    }
}
/// The kind of a public shape, such as `Ball<D>`.
template <int D, class Public>
using KindOf = typename decltype(find_kind<Public>(AllKinds<D>{}))::type;

template <class First, class... Rest, int D, class Visit>
auto visit_among(KindList<First, Rest...> /*kinds*/, const Geometry<D>& geometry, const Visit& visit) {
    if constexpr (sizeof...(Rest) > 0) {
        if (geometry.kind != First::kind) return visit_among(KindList<Rest...>{}, geometry, visit);
    }
    STROBE_ASSERT(geometry.kind == First::kind);
    return visit(First::of(geometry));
}

/// Returns `visit(shape)`, where `shape` is the geometry as its own kind.
template <int D, class Visit>
auto visit_shape(const Geometry<D>& geometry, const Visit& visit) {
    if (geometry.form == Form::Adjusted) [[unlikely]]
        return visit_among(AdjustedKinds<D>{}, geometry, visit);
    return visit_among(AllKinds<D>{}, geometry, visit);
}
template <int D, class Visit>
auto visit_convex(const Geometry<D>& geometry, const Visit& visit) {
    if (geometry.form == Form::Adjusted) [[unlikely]]
        return visit_among(AdjustedKinds<D>{}, geometry, visit);
    return visit_among(ConvexKinds<D>{}, geometry, visit);
}
template <int D, class Visit>
auto visit_composite(const Geometry<D>& geometry, const Visit& visit) {
    return visit_among(CompositeKinds<D>{}, geometry, visit);
}

/// Returns `visit(faces)` for a convex shape that has flat faces, and `otherwise()` for a round one.
template <int D, class Visit, class Otherwise>
auto visit_faces(const Geometry<D>& geometry, const Visit& visit, const Otherwise& otherwise) {
    return visit_convex(geometry, [&]<class Kind>(const Kind& shape) {
        if constexpr (HasFaces<Kind>) {
            return visit(shape.faces());
        } else {
            return otherwise();
        }
    });
}

template <int D>
float rolling_radius(const Geometry<D>& geometry) {
    return visit_shape(geometry, [](const auto& shape) { return shape.rolling_radius(); });
}

/// Where its surface faces `outward`. A kind that has both round and flat parts says which with `is_flat_along`.
template <int D>
float rolling_radius(const Geometry<D>& geometry, const Vector<D>& outward) {
    return visit_shape(geometry, [&](const auto& shape) {
        if constexpr (requires { shape.is_flat_along(outward); }) {
            if (shape.is_flat_along(outward)) return 0.0f;
        }
        return shape.rolling_radius();
    });
}

}  // namespace strobe::detail
