#include "shapes/composites/convex_parts.hpp"

#include "shapes/kinds.hpp"

namespace strobe::detail {

template <int D>
void for_each_convex_part(const Geometry<D>& shape, const Aabb<D>& box, std::type_identity_t<PartVisitor<D>> visit) {
    if (!is_composite(shape)) return visit({shape});
    visit_composite(shape, [&](const auto& kind) { kind.for_each_part(box, visit); });
}

template <int D>
void for_each_convex_part(const Geometry<D>& shape, std::type_identity_t<PartVisitor<D>> visit) {
    for_each_convex_part(shape, Aabb<D>::around(Vector<D>::Zero(), Vector<D>::Constant(1e20f)), visit);
}

template <int D>
void sweep_convex_parts(const Geometry<D>& shape, const Aabb<D>& box, const Vector<D>& translation, const float& limit,
                        std::type_identity_t<PartVisitor<D>> visit) {
    if (!is_composite(shape)) return visit({shape});
    visit_composite(shape, [&](const auto& kind) { kind.sweep_parts(box, translation, limit, visit); });
}

template <int D>
void for_each_neighbor_part(const Geometry<D>& shape, const ConvexPart<D>& part, const Aabb<D>& box,
                            std::type_identity_t<PartVisitor<D>> visit) {
    if (is_composite(shape))
        visit_composite(shape, [&](const auto& kind) { kind.for_each_neighbor(part, box, visit); });
}

template void for_each_convex_part(const Geometry<2>&, const Aabb<2>&, PartVisitor<2>);
template void for_each_convex_part(const Geometry<3>&, const Aabb<3>&, PartVisitor<3>);
template void for_each_convex_part(const Geometry<2>&, PartVisitor<2>);
template void for_each_convex_part(const Geometry<3>&, PartVisitor<3>);
template void sweep_convex_parts(const Geometry<2>&, const Aabb<2>&, const Vector2&, const float&, PartVisitor<2>);
template void sweep_convex_parts(const Geometry<3>&, const Aabb<3>&, const Vector3&, const float&, PartVisitor<3>);
template void for_each_neighbor_part(const Geometry<2>&, const ConvexPart<2>&, const Aabb<2>&, PartVisitor<2>);
template void for_each_neighbor_part(const Geometry<3>&, const ConvexPart<3>&, const Aabb<3>&, PartVisitor<3>);

}  // namespace strobe::detail
