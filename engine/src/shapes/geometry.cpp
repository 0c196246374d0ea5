#include "shapes/geometry.hpp"

#include "math/convert.hpp"
#include "shapes/level.hpp"
#include "shapes/placement.hpp"
#include "shapes/polytope.hpp"
#include "shapes/shape_access.hpp"

namespace strobe::detail {
namespace {

/// Null if the shape is convex.
template <int D>
const LevelShape<D>* level_shape_in(const Shape<D>& shape) {
    if constexpr (D == 2) {
        return shape.template get_if<Chain>();
    } else {
        if (const auto* mesh = shape.template get_if<Mesh>()) return mesh;
        return shape.template get_if<HeightField>();
    }
}

template <int D>
MassData<D> axis_aligned_mass(float mass, const Vector<D>& mean_squares) {
    return {mass, Vector<D>::Zero(), inertia_from_moments(Symmetric<D>::diagonal(mean_squares * mass))};
}

/// A shaft, and a ball whose halves are moved out to its ends. A ball is a capsule without a shaft.
template <int D>
MassData<D> capsule_mass(const Geometry<D>& capsule, float density) {
    const float r = capsule.rounding;
    const Vector<D> half_span = (capsule.b - capsule.a) / 2;
    const float h = length(half_span);
    const Vector<D> axis = half_span * inverse_or_zero(h);

    const float ball = density * (D == 2 ? pi * r * r : 4 * pi / 3 * r * r * r);
    const float shaft = density * 2 * h * (D == 2 ? 2 * r : pi * r * r);
    const float half_ball_center = r * (D == 2 ? 4 / (3 * pi) : 3.0f / 8);
    // Within a ball of n dimensions, the mean square of a coordinate is r^2 / (n + 2).
    const float ball_moment = ball * r * r / (D + 2);
    const float across = ball_moment + shaft * r * r / (D + 1);
    const float along = ball_moment + ball * h * (h + 2 * half_ball_center) + shaft * h * h / 3;
    const auto moments =
        Symmetric<D>::from([&](int i, int j) { return (i == j ? across : 0) + (along - across) * axis[i] * axis[j]; });
    return {ball + shaft, capsule.a + half_span, inertia_from_moments(moments)};
}

template <int D>
Aabb<D> hull_bounds(const HullData<D>& hull, const Transform<D>& pose) {
    const Placement<D> frame = Placement<D>::of(pose);
    const Vector<D, Quad> first = frame.rotate(hull.vertex_quads.front());
    Aabb<D, Quad> lanes{first, first};
    for (const Vector<D, Quad>& quad : std::span(hull.vertex_quads).subspan(1)) {
        const Vector<D, Quad> turned_quad = frame.rotate(quad);
        lanes = lanes.merged({turned_quad, turned_quad});
    }
    Aabb<D> bounds;
    for (int i = 0; i < D; ++i) {
        bounds.low[i] = pose.position[i] - greatest_lane(-lanes.low[i]);
        bounds.high[i] = pose.position[i] + greatest_lane(lanes.high[i]);
    }
    return bounds;
}

}  // namespace

template <int D>
Geometry<D> make_geometry(const Shape<D>& shape) {
    Geometry<D> geometry{shape.kind(), 0, Vector<D>::Zero(), Vector<D>::Zero(), nullptr};
    if (const auto* ball = shape.template get_if<Ball<D>>()) {
        geometry.rounding = ball->radius;
    } else if (const auto* capsule = shape.template get_if<Capsule<D>>()) {
        geometry.rounding = capsule->radius;
        geometry.a = to_engine(capsule->a);
        geometry.b = to_engine(capsule->b);
    } else if (const auto* box = shape.template get_if<Box<D>>()) {
        geometry.a = to_engine(box->half_extents);
    } else if (const auto* hull = shape.template get_if<Hull<D>>()) {
        geometry.hull = ShapeAccess::data(*hull);
    } else if (const auto* cylinder = shape.template get_if<Cylinder>()) {
        geometry.a.setConstant(cylinder->radius);
        geometry.a[1] = cylinder->half_height;
    } else if (const LevelShape<D>* level = level_shape_in(shape)) {
        geometry.a = to_engine(level->scale());
        geometry.level = ShapeAccess::data(*level);
    }
    return geometry;
}

template <int D>
Aabb<D> bounds_of(const Geometry<D>& geometry, const Transform<D>& pose) {
    switch (geometry.kind) {
        case ShapeKind::Ball: return Aabb<D>::around(pose.position, Vector<D>::Constant(geometry.rounding));
        case ShapeKind::Capsule: {
            const Vector<D> a = pose * geometry.a;
            const Vector<D> b = pose * geometry.b;
            return Aabb<D>{a, a}.merged({b, b}).grown(geometry.rounding);
        }
        case ShapeKind::Box: {
            const Placement<D> sizes{pose.rotation.matrix().cwiseAbs(), pose.position};
            return Aabb<D>::around(pose.position, sizes.rotate(geometry.a));
        }
        case ShapeKind::Hull: return hull_bounds(*geometry.hull, pose);
        case ShapeKind::Mesh:
        case ShapeKind::HeightField:
        case ShapeKind::Chain: return moved(local_bounds(geometry), Placement<D>::of(pose));
        case ShapeKind::Cylinder: break;
    }
    const Matrix<D, D> axes = pose.rotation.matrix();
    Vector<D> half;
    for (int i = 0; i < D; ++i)
        half[i] = geometry.a[1] * abs(axes(i, 1)) + geometry.a[0] * sqrt(square(axes(i, 0)) + square(axes(i, D - 1)));
    return Aabb<D>::around(pose.position, half);
}

template <int D>
MassData<D> mass_of(const Geometry<D>& geometry, float density) {
    const Vector<D> squares = geometry.a.cwiseAbs2();
    switch (geometry.kind) {
        case ShapeKind::Ball:
        case ShapeKind::Capsule: return capsule_mass(geometry, density);
        case ShapeKind::Box: return axis_aligned_mass<D>(density * (2 * geometry.a).prod(), squares / 3);
        case ShapeKind::Hull: {
            const float mass = density * geometry.hull->volume;
            return {mass, geometry.hull->ball.center, geometry.hull->inertia_per_mass * mass};
        }
        case ShapeKind::Mesh:
        case ShapeKind::HeightField:
        case ShapeKind::Chain: return axis_aligned_mass<D>(0, Vector<D>::Zero());
        case ShapeKind::Cylinder: break;
    }
    Vector<D> mean_squares = squares / 4;
    mean_squares[1] = squares[1] / 3;
    return axis_aligned_mass<D>(density * 2 * pi * squares[0] * geometry.a[1], mean_squares);
}

template <int D>
InnerBall<D> inner_ball(const Geometry<D>& geometry) {
    switch (geometry.kind) {
        case ShapeKind::Ball:
        case ShapeKind::Capsule: return {(geometry.a + geometry.b) / 2, geometry.rounding};
        case ShapeKind::Hull: return geometry.hull->ball;
        case ShapeKind::Mesh:
        case ShapeKind::HeightField:
        case ShapeKind::Chain: return {local_bounds(geometry).center(), 0};
        case ShapeKind::Box:
        case ShapeKind::Cylinder: break;
    }
    return {Vector<D>::Zero(), geometry.a.minCoeff()};
}

template <int D>
float core_reach(const Geometry<D>& geometry, const Vector<D>& point) {
    switch (geometry.kind) {
        case ShapeKind::Ball:
        case ShapeKind::Capsule:
            return sqrt(max(length_squared(geometry.a - point), length_squared(geometry.b - point)));
        case ShapeKind::Box: return length(geometry.a + point.cwiseAbs());
        case ShapeKind::Hull: {
            Quad farthest = 0.0f;
            for (const Vector<D, Quad>& quad : geometry.hull->vertex_quads)
                farthest = max(farthest, length_squared(quad - spread(point)));
            return sqrt(greatest_lane(farthest));
        }
        case ShapeKind::Mesh:
        case ShapeKind::HeightField:
        case ShapeKind::Chain: {
            const Aabb<D> bounds = local_bounds(geometry);
            return length(bounds.size() / 2 + (point - bounds.center()).cwiseAbs());
        }
        case ShapeKind::Cylinder: break;
    }
    return length(Vector2(geometry.a[0] + length(Vector2(point[0], point[D - 1])), geometry.a[1] + abs(point[1])));
}

template Geometry<2> make_geometry(const Shape<2>&);
template Geometry<3> make_geometry(const Shape<3>&);
template Aabb<2> bounds_of(const Geometry<2>&, const Transform<2>&);
template Aabb<3> bounds_of(const Geometry<3>&, const Transform<3>&);
template MassData<2> mass_of(const Geometry<2>&, float);
template MassData<3> mass_of(const Geometry<3>&, float);
template InnerBall<2> inner_ball(const Geometry<2>&);
template InnerBall<3> inner_ball(const Geometry<3>&);
template float core_reach(const Geometry<2>&, const Vector<2>&);
template float core_reach(const Geometry<3>&, const Vector<3>&);

}  // namespace strobe::detail
