#include "api/queries/explosion.hpp"

#include "collision/contact_points.hpp"
#include "collision/convex/collide.hpp"
#include "collision/distance.hpp"
#include "collision/proximity.hpp"
#include "edit/body_editor.hpp"
#include "query/query_casts.hpp"
#include "query/silhouette.hpp"
#include "shapes/composites/convex_parts.hpp"
#include "shapes/levels/level.hpp"
#include "shapes/segment.hpp"

namespace strobe::detail {
namespace {

template <int D>
class Blast {
public:
    Blast(Simulation<D>& simulation, const ExplosionDef<D>& def)
        : state_(simulation.state),
          def_(def),
          source_(state_.settings.origin.to_world(def.position)),
          candidates_(state_, def.filter),
          done_(simulation.edit_scratch.marks),
          colliders_(simulation.edit_scratch.indices) {}

    void run() {
        if (def_.walls_shelter) {
            candidates_.in_order(world_box(source_, state_.settings.tolerances.slop), [&](Index collider) {
                if (is_wall(state_.colliders[collider])) lift_eye_off(state_.colliders[collider]);
                return true;
            });
        }
        done_.reset(state_.bodies.slots.end());
        candidates_.in_order(world_box(source_, reach()), [&](Index collider) {
            const Index body = state_.colliders[collider].body;
            if (state_.bodies[body].is_dynamic() && done_.insert(body)) push(body, collider);
            return true;
        });
    }

private:
    [[nodiscard]] float reach() const { return def_.radius + def_.falloff; }

    /// The filter has admitted `found`, one of its colliders.
    void push(Index body, Index found) {
        colliders_.clear();
        state_.for_each_collider(body, [&](Index collider) {
            if (collider == found || candidates_.admits(collider)) colliders_.push_back(collider);
        });
        const std::optional<NearestPoint<D>> nearest = nearest_point();
        if (!nearest) return;

        // From inside, a blast pushes towards the centre of mass, and from that very point no way at all.
        const Vector<D> center = -state_.bodies.arm_to(body, source_);
        if (nearest->distance <= 0 && length(center) <= state_.settings.tolerances.rounding) return;
        const Vector<D> way = nearest->distance > 0 ? Vector<D>(-nearest->normal) : Vector<D>(center / length(center));
        const float beyond = nearest->distance - def_.radius;
        const float share = beyond > 0 ? max(1 - beyond / def_.falloff, 0.0f) : 1;
        const bool may_shelter = def_.walls_shelter && nearest->distance > 0;
        float size = 0;
        for_each_outline_group<D>(state_.colliders, colliders_, way, [&](std::span<const Index> group) {
            size += outline_size(group, way) * (may_shelter ? exposed_share(group, way, source_ + nearest->point) : 1);
        });
        if (size == 0) return;
        const Vector<D> impulse = way * (def_.impulse_per_area * share * size);
        BodyEditor<D>(state_).apply_impulse(body, {impulse, Spin<D>::Zero()}, nearest->point - center);
    }

    /// Of `colliders_`, measured from the source.
    [[nodiscard]] std::optional<NearestPoint<D>> nearest_point() const {
        std::optional<NearestPoint<D>> nearest;
        for (const Index collider : colliders_) {
            const Transform<D> pose = state_.colliders[collider].world_pose.from(source_);
            const auto found =
                closest_point<D>(state_.colliders[collider].geometry, pose.to_local(Vector<D>::Zero()), reach());
            if (found && (!nearest || found->distance < nearest->distance))
                nearest = {found->distance, pose * found->point, pose.rotation * found->normal, no_index};
        }
        return nearest;
    }

    /// A convex collider's own outline is exact. Sampling then only tells how much they hide each other.
    [[nodiscard]] float outline_size(std::span<const Index> group, const Vector<D>& way) const {
        float sum = 0;
        for (const Index collider : group) {
            const ColliderRecord<D>& record = state_.colliders[collider];
            if (!is_convex(record.geometry))
                return Silhouette<D>(state_.colliders, group, way, tuning::outline_samples<D>).size();
            const Vector<D> view = record.world_pose.rotation.inverse() * way;
            sum += visit_convex(record.geometry, [&](const auto& shape) { return shape.projected_size(view); });
        }
        if (group.size() == 1) return sum;
        return sum * Silhouette<D>(state_.colliders, group, way, tuning::outline_samples<D>).distinct_share();
    }

    [[nodiscard]] float exposed_share(std::span<const Index> group, const Vector<D>& way,
                                      const WorldPoint<D>& nearest) const {
        const WorldPoint<D> middle = state_.bodies.frames[state_.colliders[group[0]].body].center.joined();
        float exposed = 0;
        float all = 0;
        const auto look_at = [&](const WorldPoint<D>& point) {
            ++all;
            exposed += is_sheltered(point, middle) ? 0.0f : 1.0f;
        };
        Silhouette<D>(state_.colliders, group, way, tuning::shelter_samples<D>).for_each_point(look_at);
        if (all == 0) look_at(nearest);
        return exposed / all;
    }

    [[nodiscard]] bool is_wall(const ColliderRecord<D>& record) const {
        return !state_.bodies[record.body].is_dynamic() && !state_.characters.owns(record.body) && !record.is_sensor &&
               !record.is_one_way;
    }

    /// A body that leans on a surface has sunk into it a little, so its `middle` tells which side it is on.
    [[nodiscard]] bool is_sheltered(const WorldPoint<D>& point, const WorldPoint<D>& middle) const {
        const float sunk = state_.settings.tolerances.speculative_distance;
        const Vector<D> way = point - eye_;
        const WorldRay<D> ray{candidates_, eye_, way + clamp_length(way, state_.settings.tolerances.slop)};
        float limit = 1;
        candidates_.nearest_first(ray.probe(), limit, [&](Index collider) {
            if (!is_wall(state_.colliders[collider])) return;
            const auto hit = ray.against(collider, 1);
            if (hit && (hit->normal.dot(point - hit->point) < -sunk || hit->normal.dot(middle - hit->point) < 0))
                limit = -1;
        });
        return limit < 0;
    }

    /// A blast is often set off where a shot has hit, which rounding puts on either side of the surface. From just
    /// outside, that wall hides all that is behind it and nothing that is in front.
    void lift_eye_off(const ColliderRecord<D>& wall) {
        const Tolerances& tolerances = state_.settings.tolerances;
        const float slop = tolerances.slop;
        Vector<D> eye = wall.world_pose.to_local(eye_);
        if (is_level(wall.geometry)) {
            const float lowest = wall.geometry.level()->is_two_sided ? 0 : -slop;
            for_each_part(wall.geometry, Aabb<D>{eye, eye}.grown(slop), [&](const Part<D>& part) {
                const float height = part.normal().dot(eye - part.corners[0]);
                if (height >= lowest && height < slop) eye += part.normal() * (slop - height);
            });
        } else {
            for_each_convex_part(wall.geometry, Aabb<D>{eye, eye}.grown(2 * tolerances.speculative_distance),
                                 [&](const ConvexPart<D>& part) {
                                     FeatureCache features;
                                     const Manifold<D> manifold =
                                         collide(part.geometry, make_geometry<D>(Ball<D>{slop}),
                                                 Transform<D>{part.pose.to_local(eye), Rotor<D>::identity()},
                                                 tolerances, features);
                                     const float depth = manifold.count > 0 ? -deepest_point(manifold).separation : 0;
                                     if (depth > 0 && depth < slop + tolerances.speculative_distance)
                                         eye += part.pose.rotation * manifold.normal * depth;
                                 });
        }
        eye_ = wall.world_pose * eye;
    }

    WorldState<D>& state_;
    const ExplosionDef<D>& def_;
    WorldPoint<D> source_;
    WorldPoint<D> eye_ = source_;  ///< Where shelter is judged from.
    Candidates<D> candidates_;
    Marks& done_;              ///< By body.
    Array<Index>& colliders_;  ///< Those of the body in hand that the filter admits.
};

}  // namespace

template <int D>
void explode(Simulation<D>& simulation, const ExplosionDef<D>& def) {
    Blast<D>(simulation, def).run();
}

template void explode(Simulation<2>&, const ExplosionDef<2>&);
template void explode(Simulation<3>&, const ExplosionDef<3>&);

}  // namespace strobe::detail
