#include "scenes/blueprint.hpp"

namespace strobe::scenes {
namespace {

template <int D>
struct ShapeBuilder {
    Shape<D> operator()(const auto& primitive) const { return primitive; }
    /// Points that make no shape give an empty one, which the world refuses with an error.
    Shape<D> operator()(const HullPoints<D>& hull) const { return *Hull<D>::from_points(hull.points); }
    Shape2 operator()(const ChainPoints& chain) const { return *Chain::from_points(chain.points); }
    Shape3 operator()(const MeshTriangles& mesh) const { return *Mesh::from_triangles(mesh.vertices, mesh.indices); }
};

template <int D>
void create_joint(World<D>& world, const Blueprint<D>& blueprint, const JointPlan<D>& joint,
                  const std::vector<BodyId>& ids) {
    const auto create = [&](auto def) {
        def.body_a = ids[joint.body_a];
        def.body_b = ids[joint.body_b];
        def.frame_a.position = blueprint.local_anchor(joint, joint.body_a);
        def.frame_b.position = blueprint.local_anchor(joint, joint.body_b);
        world.create_joint(def);
    };
    if (joint.weld) return create(WeldJointDef<D>{});
    if constexpr (D == 3) {
        if (joint.ball) return create(BallJointDef{});
    }
    const float hertz = blueprint.details_of(joint).motor_hertz;
    create(HingeJointDef<D>{.limit = joint.limit,
                            .motor = {.max_force = hertz > 0 ? constants::infinity : 0, .hertz = hertz}});
}

void create_car(World3& world, const CarPlan& car, BodyId chassis) {
    std::vector<WheelDef3> wheels;
    wheels.reserve(car.wheels.size());
    for (const Vec3& position : car.wheels) {
        wheels.push_back({.position = position,
                          .radius = car.wheel_radius,
                          .max_steer = position.x > 0 ? car.max_steer : 0,
                          .inertia = car.wheel_inertia,
                          .suspension = {.stiffness = car.stiffness,
                                         .damping_ratio = car.damping_ratio,
                                         .bump_travel = car.bump_travel,
                                         .droop_travel = car.droop_travel}});
    }
    const VehicleId id = world.create_vehicle({.body = chassis,
                                               .wheels = wheels,
                                               .engine = {.max_torque = car.max_torque,
                                                          .idle_speed = car.idle_speed,
                                                          .max_speed = car.max_speed,
                                                          .inertia = car.engine_inertia},
                                               .gearbox = {.ratios = car.gear_ratios},
                                               .cast = WheelCast::Ray});
    world.vehicle(id).set_input({.throttle = car.throttle, .steer = car.steer});
}

}  // namespace

template <int D>
std::vector<BodyId> build(const Blueprint<D>& blueprint, World<D>& world) {
    world.set_gravity(blueprint.gravity);
    world.set_substeps(blueprint.substeps);
    world.set_sleeping(blueprint.sleeping);

    std::vector<Shape<D>> shapes;
    shapes.reserve(blueprint.shapes.size());
    for (const ShapePlan<D>& shape : blueprint.shapes) shapes.push_back(std::visit(ShapeBuilder<D>{}, shape));

    std::vector<BodyId> ids;
    ids.reserve(blueprint.bodies.size());
    for (const BodyPlan<D>& body : blueprint.bodies) {
        const BodyDetails<D> details = blueprint.details_of(body);
        ids.push_back(world.create_body({.type = body.type,
                                         .position = body.position,
                                         .rotation = details.rotation,
                                         .linear_velocity = body.linear_velocity,
                                         .angular_velocity = body.angular_velocity,
                                         .bullet = details.bullet}));
        const Material<D> material{.friction = details.friction,
                                   .restitution = details.restitution,
                                   .surface_velocity = {details.belt_speed, 0}};
        for (const ColliderPlan<D>& collider : blueprint.colliders_of(body)) {
            world.create_collider(ids.back(), shapes[collider.shape],
                                  {.pose = {.position = collider.offset},
                                   .density = details.density,
                                   .material = material,
                                   .filter = body.collides ? Filter{} : Filter{.mask = 0}});
        }
    }
    for (const JointPlan<D>& joint : blueprint.joints) create_joint(world, blueprint, joint, ids);
    if constexpr (D == 3) {
        for (const std::uint32_t chassis : blueprint.chassis) create_car(world, blueprint.car, ids[chassis]);
    }
    for (const Pose<D>& pose : blueprint.ragdoll_poses) {
        const std::vector<BodyId> bones = world.ragdoll(world.create_ragdoll(blueprint.ragdoll, pose)).bodies();
        ids.insert(ids.end(), bones.begin(), bones.end());
    }
    return ids;
}

template std::vector<BodyId> build(const Blueprint<2>&, World<2>&);
template std::vector<BodyId> build(const Blueprint<3>&, World<3>&);

}  // namespace strobe::scenes
