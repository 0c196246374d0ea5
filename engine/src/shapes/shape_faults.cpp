// Why no collider can have a shape.

#include <array>
#include <string_view>

#include "shapes/describe.hpp"
#include "shapes/level.hpp"
#include "shapes/polytope.hpp"
#include "shapes/shape_access.hpp"

namespace strobe::detail {
namespace {

/// In length units. Smaller shapes are lost in rounding, and their inertia underflows.
constexpr float least_size = 1e-4f;

Fault size_fault(std::string_view field, float size, const Tolerances& tolerances) {
    const float least = least_size * tolerances.unit;
    if (size >= least && size <= tolerances.world_extent) return std::nullopt;
    return std::string(field) + " is " + to_text(size) + ", but must be from " + to_text(least) + " to " +
           to_text(tolerances.world_extent);
}

template <int D>
Fault point_fault(std::string_view field, const Vec<D>& point, const Tolerances& tolerances) {
    if (is_within(point, tolerances.world_extent)) return std::nullopt;
    return describe_stray(std::string(field), point, tolerances.world_extent);
}

template <int D>
Fault hull_fault(const HullData<D>* hull, const Tolerances& tolerances) {
    if (hull == nullptr) return "the Hull is empty: it is a default one, or comes from a failed Hull::from_points";
    for (const Vec<D>& vertex : hull->vertices) {
        if (Fault fault = point_fault("a vertex of the Hull", vertex, tolerances)) return fault;
    }
    return size_fault("half the Hull's thickness", hull->ball.radius, tolerances);
}

template <int D>
Fault level_fault(const Geometry<D>& geometry, const Tolerances& tolerances) {
    const std::string name = level_name(geometry.kind);
    if (geometry.level == nullptr) return "the " + name + " is empty: it is a default one, or its builder failed";
    constexpr float greatest_scale = 1e6f;
    const auto sizes = geometry.a.array().abs();
    if (!(sizes >= 1 / greatest_scale && sizes <= greatest_scale).all()) {
        return "the scale of the " + name + " is " + describe_point(to_public(geometry.a)) +
               ", but each factor's size must be from 1e-6 to 1e6";
    }
    const Aabb<D> bounds = local_bounds(geometry);
    for (const Vector<D>& corner : {bounds.low, bounds.high}) {
        if (const Fault fault = point_fault("'s bounds", to_public(corner), tolerances))
            return "a corner of the " + name + *fault;
    }
    return std::nullopt;
}

}  // namespace

template <int D>
Fault find_fault(const Shape<D>& shape, const Tolerances& tolerances) {
    if (const auto* ball = shape.template get_if<Ball<D>>())
        return size_fault("Ball::radius", ball->radius, tolerances);
    if (const auto* capsule = shape.template get_if<Capsule<D>>()) {
        if (Fault fault = point_fault("Capsule::a", capsule->a, tolerances)) return fault;
        if (Fault fault = point_fault("Capsule::b", capsule->b, tolerances)) return fault;
        return size_fault("Capsule::radius", capsule->radius, tolerances);
    }
    if (const auto* box = shape.template get_if<Box<D>>()) {
        constexpr std::array fields{"Box::half_extents.x", "Box::half_extents.y", "Box::half_extents.z"};
        for (int i = 0; i < D; ++i) {
            if (Fault fault = size_fault(fields[static_cast<std::size_t>(i)], box->half_extents[i], tolerances))
                return fault;
        }
    }
    if (const auto* hull = shape.template get_if<Hull<D>>()) return hull_fault(ShapeAccess::data(*hull), tolerances);
    if (const auto* cylinder = shape.template get_if<Cylinder>()) {
        if (Fault fault = size_fault("Cylinder::half_height", cylinder->half_height, tolerances)) return fault;
        return size_fault("Cylinder::radius", cylinder->radius, tolerances);
    }
    if (is_level(shape.kind())) return level_fault(make_geometry(shape), tolerances);
    return std::nullopt;
}

template Fault find_fault(const Shape<2>&, const Tolerances&);
template Fault find_fault(const Shape<3>&, const Tolerances&);

}  // namespace strobe::detail
