#include "adapters/adapter.hpp"

#include <box3d/box3d.h>

#include <vector>

namespace strobe::bench {
namespace {

b3Vec3 to_box3d(const Vec3& v) {
    return {v.x, v.y, v.z};
}

b3BodyType to_box3d(BodyType type) {
    if (type == BodyType::Static) return b3_staticBody;
    return type == BodyType::Kinematic ? b3_kinematicBody : b3_dynamicBody;
}

using Box3dMesh = std::unique_ptr<b3MeshData, decltype(&b3DestroyMesh)>;

/// With the median split that Box3D advises for grids, and the adjacency that it needs against ghost collisions.
Box3dMesh create_box3d_mesh(const scenes::MeshTriangles& plan) {
    std::vector<b3Vec3> vertices;
    vertices.reserve(plan.vertices.size());
    for (const Vec3& vertex : plan.vertices) vertices.push_back(to_box3d(vertex));
    std::vector<std::int32_t> indices(plan.indices.begin(), plan.indices.end());
    b3MeshDef def{};
    def.vertices = vertices.data();
    def.vertexCount = static_cast<int>(vertices.size());
    def.indices = indices.data();
    def.triangleCount = static_cast<int>(indices.size() / 3);
    def.useMedianSplit = true;
    def.identifyEdges = true;
    return {b3CreateMesh(&def, nullptr, 0), b3DestroyMesh};
}

/// Spares a run of equal boxes from being worked out again, as a game would.
struct LastBox {
    Vec3 half_extents;
    Vec3 offset;
    b3BoxHull hull{};
};

/// The world copies each hull, and shares equal ones. It only refers to a mesh.
struct AttachBox3dShape {
    b3BodyId body;
    const b3ShapeDef* def;
    Vec3 offset;
    std::vector<Box3dMesh>* meshes;
    LastBox* last_box;

    void operator()(const Sphere& ball) const {
        const b3Sphere sphere{to_box3d(offset), ball.radius};
        b3CreateSphereShape(body, def, &sphere);
    }
    void operator()(const Capsule3& plan) const {
        const b3Capsule capsule{to_box3d(plan.a + offset), to_box3d(plan.b + offset), plan.radius};
        b3CreateCapsuleShape(body, def, &capsule);
    }
    void operator()(const Box3& box) const {
        const Vec3& half = box.half_extents;
        if (last_box->half_extents != half || last_box->offset != offset)
            *last_box = {half, offset, b3MakeOffsetBoxHull(half.x, half.y, half.z, to_box3d(offset))};
        b3CreateHullShape(body, def, &last_box->hull.base);
    }
    void operator()(const scenes::HullPoints<3>& plan) const {
        std::vector<b3Vec3> points;
        for (const Vec3& point : plan.points) points.push_back(to_box3d(point + offset));
        const int count = static_cast<int>(points.size());
        b3HullData* hull = b3CreateHull(points.data(), count, count);
        b3CreateHullShape(body, def, hull);
        b3DestroyHull(hull);
    }
    void operator()(const scenes::MeshTriangles& plan) const {
        b3CreateMeshShape(body, def, meshes->emplace_back(create_box3d_mesh(plan)).get(), {1, 1, 1});
    }
};

/// Default settings and Box3D's own scheduler, as in its own benchmarks.
class Box3dAdapter final : public Adapter<3> {
public:
    Box3dAdapter(const scenes::Blueprint<3>& blueprint, int threads) : blueprint_(blueprint) {
        b3WorldDef def = b3DefaultWorldDef();
        def.gravity = to_box3d(blueprint.gravity);
        def.enableSleep = blueprint.sleeping;
        def.workerCount = static_cast<std::uint32_t>(threads);
        world_ = b3CreateWorld(&def);
        for (const scenes::BodyPlan<3>& plan : blueprint.bodies) bodies_.push_back(create_body(plan));
        for (const scenes::JointPlan<3>& plan : blueprint.joints) create_joint(plan);
    }
    ~Box3dAdapter() override { b3DestroyWorld(world_); }

    void optimize() override { b3World_RebuildStaticTree(world_); }
    void step(float dt) override { b3World_Step(world_, dt, blueprint_.substeps); }

    void destroy_bodies() override {
        for (const b3BodyId body : bodies_) b3DestroyBody(body);
        bodies_.clear();
    }

    int cast_rays(std::span<const Ray3> rays) const override {
        const b3QueryFilter filter = b3DefaultQueryFilter();
        int hits = 0;
        for (const Ray3& ray : rays) {
            hits += b3World_CastRayClosest(world_, to_box3d(ray.origin), to_box3d(ray.translation), filter).hit ? 1 : 0;
        }
        return hits;
    }

    Pose3 pose(std::size_t body) const override {
        const auto [p, q] = b3Body_GetTransform(bodies_[body]);
        return {{p.x, p.y, p.z}, {q.v.x, q.v.y, q.v.z, q.s}};
    }

    Velocity<3> velocity(std::size_t body) const override {
        const b3Vec3 v = b3Body_GetLinearVelocity(bodies_[body]);
        const b3Vec3 w = b3Body_GetAngularVelocity(bodies_[body]);
        return {{v.x, v.y, v.z}, {w.x, w.y, w.z}};
    }

    void set_velocity(std::size_t body, const Vec3& linear) override {
        b3Body_SetLinearVelocity(bodies_[body], to_box3d(linear));
    }

    bool is_awake(std::size_t body) const override { return b3Body_IsAwake(bodies_[body]); }

    std::vector<Vec3> hit_normals() const override {
        const b3ContactEvents events = b3World_GetContactEvents(world_);
        std::vector<Vec3> normals;
        for (const b3ContactHitEvent& hit : std::span(events.hitEvents, static_cast<std::size_t>(events.hitCount))) {
            normals.push_back({hit.normal.x, hit.normal.y, hit.normal.z});
        }
        return normals;
    }

    bool explode(const Blast<3>& blast) override {
        b3ExplosionDef def = b3DefaultExplosionDef();
        def.position = to_box3d(blast.position);
        def.radius = blast.radius;
        def.impulsePerArea = blast.impulse_per_area;
        b3World_Explode(world_, &def);
        return true;
    }

private:
    b3BodyId create_body(const scenes::BodyPlan<3>& plan) {
        const scenes::BodyDetails<3> details = blueprint_.details_of(plan);
        const Rotation3& q = details.rotation;
        b3BodyDef def = b3DefaultBodyDef();
        def.type = to_box3d(plan.type);
        def.position = to_box3d(plan.position);
        def.rotation = {{q.x, q.y, q.z}, q.w};
        def.linearVelocity = to_box3d(plan.linear_velocity);
        def.angularVelocity = to_box3d(plan.angular_velocity);
        def.isBullet = details.bullet;
        const b3BodyId body = b3CreateBody(world_, &def);

        b3ShapeDef shape_def = b3DefaultShapeDef();
        shape_def.density = details.density;
        shape_def.baseMaterial.friction = details.friction;
        shape_def.baseMaterial.restitution = details.restitution;
        shape_def.baseMaterial.tangentVelocity = {details.belt_speed, 0, 0};
        shape_def.enableHitEvents = blueprint_.hit_events;
        if (!plan.collides) shape_def.filter.maskBits = 0;
        for (const scenes::ColliderPlan<3>& collider : blueprint_.colliders_of(plan)) {
            std::visit(AttachBox3dShape{body, &shape_def, collider.offset, &meshes_, &last_box_},
                       blueprint_.shapes[collider.shape]);
        }
        return body;
    }

    void create_joint(const scenes::JointPlan<3>& plan) {
        const auto connect = [&](b3JointDef& base) {
            base.bodyIdA = bodies_[plan.body_a];
            base.bodyIdB = bodies_[plan.body_b];
            base.localFrameA.p = to_box3d(blueprint_.local_anchor(plan, plan.body_a));
            base.localFrameB.p = to_box3d(blueprint_.local_anchor(plan, plan.body_b));
        };
        if (plan.weld) {
            b3WeldJointDef def = b3DefaultWeldJointDef();
            connect(def.base);
            b3CreateWeldJoint(world_, &def);
            return;
        }
        if (plan.ball) {
            b3SphericalJointDef def = b3DefaultSphericalJointDef();
            connect(def.base);
            b3CreateSphericalJoint(world_, &def);
            return;
        }
        b3RevoluteJointDef def = b3DefaultRevoluteJointDef();
        connect(def.base);
        if (plan.is_limited()) {
            def.enableLimit = true;
            def.lowerAngle = plan.limit.min;
            def.upperAngle = plan.limit.max;
        }
        if (const float hertz = blueprint_.details_of(plan).motor_hertz; hertz > 0) {
            def.enableSpring = true;
            def.hertz = hertz;
            def.dampingRatio = 1;
        }
        b3CreateRevoluteJoint(world_, &def);
    }

    const scenes::Blueprint<3>& blueprint_;
    std::vector<Box3dMesh> meshes_;
    LastBox last_box_;
    b3WorldId world_{};
    std::vector<b3BodyId> bodies_;
};

}  // namespace

Engine<3> box3d_engine() {
    // Half-edges are numbered in a byte, and a hull of triangles has 6 V - 12 of them.
    constexpr int max_hull_vertices = 44;
    const b3Version version = b3GetVersion();
    return {"box3d", version_text(version.major, version.minor, version.revision), max_hull_vertices,
            create_adapter<3, Box3dAdapter>,
            [](const scenes::MeshTriangles& mesh) { return create_box3d_mesh(mesh) != nullptr; }};
}

}  // namespace strobe::bench
