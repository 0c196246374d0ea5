#include <strobe/world.hpp>

#include "api/queries/query_guard.hpp"
#include "collision/distance.hpp"
#include "collision/proximity.hpp"
#include "collision/segment.hpp"
#include "edit/body_editor.hpp"
#include "query/query_search.hpp"

namespace strobe {

using namespace detail;

namespace {

/// The width of a convex shape seen along the unit vector `view`.
float outline_size(const Geometry<2>& shape, const Vector2& view) {
    const auto core = ConvexProxy<2>::of(shape);
    const Vector2 across = perpendicular(view);
    return core.extent(across) + core.extent(-across) + 2 * shape.rounding;
}

/// The front faces cover the outline once, and so do the back ones. A cross product is twice a triangle's area.
float hull_outline_size(const HullData<3>& hull, const Vector3& view) {
    float sum = 0;
    for (int face = 0; face < hull.face_count(); ++face) {
        const std::span<const std::uint32_t> corners = hull.corners(face);
        const auto spoke = [&](std::size_t i) {
            return Vector3(hull.vertex(static_cast<int>(corners[i])) - hull.vertex(static_cast<int>(corners[0])));
        };
        for (std::size_t i = 2; i < corners.size(); ++i) sum += abs(view.dot(cross(spoke(i - 1), spoke(i))));
    }
    return sum / 4;
}

/// The area of a convex shape seen along the unit vector `view`.
float outline_size(const Geometry<3>& shape, const Vector3& view) {
    const Vector3& a = shape.a;
    if (shape.kind == ShapeKind::Hull) return hull_outline_size(*shape.hull, view);
    if (shape.kind == ShapeKind::Box) return 4 * view.cwiseAbs().dot(Vector3(a[1] * a[2], a[2] * a[0], a[0] * a[1]));
    if (shape.kind == ShapeKind::Cylinder) {
        return pi * square(a[0]) * abs(view[1]) + 4 * a[0] * a[1] * sqrt(square(view[0]) + square(view[2]));
    }
    return pi * square(shape.rounding) + 2 * shape.rounding * length(cross(shape.b - a, view));
}

template <int D>
bool check_explosion(const Call& call, const State<D>& state, const ExplosionDef<D>& def) {
    return call.is_position("position", def.position) && call.in_range("radius", def.radius, 0.0f, Call::large) &&
           call.in_range("falloff", def.falloff, 0.0f, Call::large) &&
           call.within("impulse_per_area", def.impulse_per_area, Call::large) && check_filter(call, state, def.filter);
}

template <int D>
void blast_collider(State<D>& state, const ColliderRecord<D>& collider, const ExplosionDef<D>& def) {
    const Transform<D>& pose = collider.world_pose;
    const Vector<D> source = pose.to_local(to_engine(def.position));
    const std::optional<NearestPoint<D>> nearest = closest_point(collider.geometry, source, def.radius + def.falloff);
    if (!nearest) return;

    // From inside, a blast pushes towards the shape's middle, and from that very point no way at all.
    const Vector<D> way = nearest->distance > 0
                              ? Vector<D>(-nearest->normal)
                              : direction_or<D>(inner_ball(collider.geometry).center - source, Vector<D>::Zero());
    const float beyond = nearest->distance - def.radius;
    const float share = beyond > 0 ? max(1 - beyond / def.falloff, 0.0f) : 1;
    const Vector<D> impulse =
        pose.rotation * way * (def.impulse_per_area * share * outline_size(collider.geometry, way));
    const Vector<D> arm = pose * nearest->point - state.bodies.frames[collider.body].center;
    BodyEditor<D>(state).apply_impulse(collider.body, {impulse, Spin<D>::Zero()}, arm);
}

}  // namespace

template <int D>
void World<D>::explode(const ExplosionDef<D>& def) {
    edit(simulation_.get(), "World::explode", [&](const Call& call, State<D>& state) {
        if (!check_explosion(call, state, def)) return;
        const EditLock lock(simulation_->lock_count);
        const auto reach = Aabb<D>::around(to_engine(def.position), Vector<D>::Constant(def.radius + def.falloff));
        Candidates<D>(state, def.filter).in_order(reach, [&](Index collider) {
            const ColliderRecord<D>& record = state.colliders[collider];
            if (state.bodies[record.body].is_dynamic()) blast_collider(state, record, def);
            return true;
        });
    });
}

template void World<2>::explode(const ExplosionDef<2>&);
template void World<3>::explode(const ExplosionDef<3>&);

}  // namespace strobe
