#include "draw/draw.hpp"

#include "draw/draw_joints.hpp"
#include "math/convert.hpp"
#include "state/interpolation.hpp"
#include "topology/placed_patch.hpp"

namespace strobe::detail {
namespace {

constexpr Color static_color{138, 148, 163};
constexpr Color kinematic_color{96, 165, 250};
constexpr Color awake_color{245, 158, 66};
constexpr Color bullet_color{239, 83, 80};
constexpr Color asleep_color{129, 140, 196};
constexpr Color sensor_color{45, 212, 191, 70};
constexpr Color bounds_color{250, 224, 94};
constexpr Color touching_color{74, 222, 128};
constexpr Color speculative_color{190, 196, 208};
constexpr Color center_color{255, 255, 255};

template <int D>
Color color_of(const BodyRecord<D>& body, bool awake) {
    if (!body.is_dynamic()) return body.type == BodyType::Static ? static_color : kinematic_color;
    if (!awake) return asleep_color;
    return body.bullet ? bullet_color : awake_color;
}

template <int D>
void draw_box(DebugDraw<D>& renderer, const Aabb<D>& box) {
    for (unsigned corner = 0; corner < 1U << D; ++corner) {
        Vector<D> from;
        for (int axis = 0; axis < D; ++axis) from[axis] = (corner >> axis & 1U) != 0 ? box.high[axis] : box.low[axis];
        for (int axis = 0; axis < D; ++axis) {
            if ((corner >> axis & 1U) != 0) continue;
            Vector<D> to = from;
            to[axis] = box.high[axis];
            renderer.line(to_public(from), to_public(to), bounds_color);
        }
    }
}

template <int D>
void draw_contact(const State<D>& state, DebugDraw<D>& renderer, Index index) {
    const Tolerances& tolerances = state.settings.tolerances;
    const Patch<D>& patch = state.pairs.patches[index];
    const PlacedPatch<D> placed(state, index);
    for (Index i = 0; i < patch.point_count; ++i) {
        const Vector<D> point = placed.point(i) - state.settings.origin.point;
        const Color color = patch.forces.normal[i] > 0 ? touching_color : speculative_color;
        renderer.point(to_public(point), 0.06f * tolerances.unit, color);
        renderer.line(to_public(point), to_public(point + placed.normal() * (0.25f * tolerances.unit)), color);
    }
}

}  // namespace

template <int D>
void draw_state(const State<D>& state, DebugDraw<D>& renderer, const DrawOptions& options) {
    const Origin<D>& origin = state.settings.origin;
    state.for_each_body([&](Index index) {
        const BodyRecord<D>& body = state.bodies[index];
        if (!body.enabled) return;
        const bool awake = state.bodies.awake.contains(index);
        const WorldTransform<D> pose = pose_at(state.bodies, index, options.fraction);
        state.for_each_collider(index, [&](Index collider) {
            const ColliderRecord<D>& record = state.colliders[collider];
            if (options.shapes) {
                renderer.shape({state.colliders.shape_of(collider),
                                origin.to_game(options.fraction == 1 ? record.world_pose
                                                                     : pose * state.colliders.local_pose_of(record)),
                                record.is_sensor ? sensor_color : color_of(body, awake), state.body_id(index),
                                state.collider_id(collider), body.type, awake, record.is_sensor, record.user_data});
            }
            if (options.bounds) draw_box(renderer, box_from(origin.point, state.broad_phase.boxes()[collider]));
        });
        if (options.centers_of_mass && body.is_dynamic()) {
            renderer.point(origin.to_game(pose * body.local_center), 0.1f * state.settings.tolerances.unit,
                           center_color);
        }
    });
    if (options.joints)
        state.for_each_joint([&](Index joint) { draw_joint(state, renderer, joint, options.fraction); });
    if (!options.contacts) return;
    state.pairs.touching.for_each([&](Index pair) {
        state.pairs.for_each_patch(pair, [&](Index patch) { draw_contact(state, renderer, patch); });
    });
}

template void draw_state(const State<2>&, DebugDraw<2>&, const DrawOptions&);
template void draw_state(const State<3>&, DebugDraw<3>&, const DrawOptions&);

}  // namespace strobe::detail
