#include "shapes/shape.hpp"

#include "core/hasher.hpp"
#include "shapes/kinds.hpp"

namespace strobe::detail {
namespace {

/// Returns `use(a tag of its kind, the shape as it was given)`.
template <int D, class Use>
auto visit_given(const Shape<D>& shape, const Use& use) {
    return ShapeAccess::visit(shape, [&]<class Public>(const Public& given) {
        using Kind = KindOf<D, Public>;
        if constexpr (requires { is_adjusted(given); }) {
            if (is_adjusted(given)) return use(std::type_identity<AdjustedKind<D, Kind>>{}, given);
        }
        return use(std::type_identity<Kind>{}, given);
    });
}

}  // namespace

template <int D>
Fault find_fault(const Shape<D>& shape, const Tolerances& tolerances) {
    return visit_given(shape, [&]<class Kind>(std::type_identity<Kind>, const auto& given) {
        return Kind::validate(given, tolerances);
    });
}

template <int D>
Geometry<D> make_geometry(const Shape<D>& shape) {
    return visit_given(
        shape, []<class Kind>(std::type_identity<Kind>, const auto& given) { return Kind::to_geometry(given); });
}

template <int D>
STROBE_FLATTEN Aabb<D> bounds_of(const Geometry<D>& geometry, const Transform<D>& pose) {
    return visit_shape(geometry, [&](const auto& shape) { return shape.bounds(pose); });
}

template <int D>
MassData<D> mass_of(const Geometry<D>& geometry, float density) {
    return visit_shape(geometry, [&](const auto& shape) { return shape.mass(density); });
}

template <int D>
InnerBall<D> inner_ball(const Geometry<D>& geometry) {
    return visit_shape(geometry, [](const auto& shape) { return shape.inner_ball(); });
}

template <int D>
float core_reach(const Geometry<D>& geometry, const Vector<D>& point) {
    return visit_shape(geometry, [&](const auto& shape) { return shape.core_reach(point); });
}

template <int D>
std::uint64_t digest_of(const Geometry<D>& geometry) {
    Hasher hasher;
    hasher.add(geometry.kind);
    hasher.add(geometry.rounding);
    for (int i = 0; i < D; ++i) {
        hasher.add(geometry.a[i]);
        hasher.add(geometry.b[i]);
    }
    if (geometry.hull() != nullptr) hasher.add(geometry.hull()->digest);
    if (geometry.level() != nullptr) hasher.add(geometry.level()->digest);
    if (geometry.composite() != nullptr) hasher.add(geometry.composite()->digest);
    return hasher.value();
}

template Fault find_fault(const Shape<2>&, const Tolerances&);
template Fault find_fault(const Shape<3>&, const Tolerances&);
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
template std::uint64_t digest_of(const Geometry<2>&);
template std::uint64_t digest_of(const Geometry<3>&);

}  // namespace strobe::detail
