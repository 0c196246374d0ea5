#include "adapters/adapter.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <vector>

namespace strobe::bench {
namespace {

b2Vec2 to_box2d(const Vec2& v) {
    return {v.x, v.y};
}

b2BodyType to_box2d(BodyType type) {
    if (type == BodyType::Static) return b2_staticBody;
    return type == BodyType::Kinematic ? b2_kinematicBody : b2_dynamicBody;
}

struct AttachBox2dShape {
    b2BodyId body;
    const b2ShapeDef* def;
    Vec2 offset;

    void operator()(const Circle& ball) const {
        const b2Circle circle{to_box2d(offset), ball.radius};
        b2CreateCircleShape(body, def, &circle);
    }
    void operator()(const Capsule2& plan) const {
        const b2Capsule capsule{to_box2d(plan.a + offset), to_box2d(plan.b + offset), plan.radius};
        b2CreateCapsuleShape(body, def, &capsule);
    }
    void operator()(const Box2& box) const {
        const b2Polygon polygon =
            b2MakeOffsetBox(box.half_extents.x, box.half_extents.y, to_box2d(offset), b2Rot_identity);
        b2CreatePolygonShape(body, def, &polygon);
    }
    void operator()(const scenes::HullPoints<2>& plan) const {
        std::vector<b2Vec2> points;
        for (const Vec2& point : plan.points) points.push_back(to_box2d(point + offset));
        const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
        const b2Polygon polygon = b2MakePolygon(&hull, 0);
        b2CreatePolygonShape(body, def, &polygon);
    }
    /// Box2D's chains are open on the right, and their first and last segments do not collide.
    void operator()(const scenes::ChainPoints& plan) const {
        std::vector<b2Vec2> points{to_box2d(plan.points.front() - Vec2{1, 0})};
        for (const Vec2& point : plan.points) points.push_back(to_box2d(point));
        points.push_back(to_box2d(plan.points.back() + Vec2{1, 0}));
        std::reverse(points.begin(), points.end());
        b2ChainDef chain = b2DefaultChainDef();
        chain.points = points.data();
        chain.count = static_cast<int>(points.size());
        chain.materials = &def->material;
        chain.materialCount = 1;
        b2CreateChain(body, &chain);
    }
};

/// Default settings and Box2D's own scheduler, as in its own benchmarks.
class Box2dAdapter final : public Adapter<2> {
public:
    Box2dAdapter(const scenes::Blueprint<2>& blueprint, int threads) : blueprint_(blueprint) {
        b2WorldDef def = b2DefaultWorldDef();
        def.gravity = to_box2d(blueprint.gravity);
        def.enableSleep = blueprint.sleeping;
        def.workerCount = threads;
        world_ = b2CreateWorld(&def);
        for (const scenes::BodyPlan<2>& plan : blueprint.bodies) bodies_.push_back(create_body(plan));
        for (const scenes::JointPlan<2>& plan : blueprint.joints) create_joint(plan);
    }
    ~Box2dAdapter() override { b2DestroyWorld(world_); }

    void optimize() override { b2World_RebuildStaticTree(world_); }
    void step(float dt) override { b2World_Step(world_, dt, blueprint_.substeps); }

    void destroy_bodies() override {
        for (const b2BodyId body : bodies_) b2DestroyBody(body);
        bodies_.clear();
    }

    int cast_rays(std::span<const Ray2> rays) const override {
        const b2QueryFilter filter = b2DefaultQueryFilter();
        int hits = 0;
        for (const Ray2& ray : rays) {
            hits += b2World_CastRayClosest(world_, to_box2d(ray.origin), to_box2d(ray.translation), filter).hit ? 1 : 0;
        }
        return hits;
    }

    Pose2 pose(std::size_t body) const override {
        const auto transform = b2Body_GetTransform(bodies_[body]);
        return {{transform.p.x, transform.p.y}, {transform.q.c, transform.q.s}};
    }

    Velocity<2> velocity(std::size_t body) const override {
        const b2Vec2 v = b2Body_GetLinearVelocity(bodies_[body]);
        return {{v.x, v.y}, b2Body_GetAngularVelocity(bodies_[body])};
    }

    void set_velocity(std::size_t body, const Vec2& linear) override {
        b2Body_SetLinearVelocity(bodies_[body], to_box2d(linear));
    }

    bool is_awake(std::size_t body) const override { return b2Body_IsAwake(bodies_[body]); }

    std::vector<Vec2> hit_normals() const override {
        const b2ContactEvents events = b2World_GetContactEvents(world_);
        std::vector<Vec2> normals;
        for (const b2ContactHitEvent& hit : std::span(events.hitEvents, static_cast<std::size_t>(events.hitCount))) {
            normals.push_back({hit.normal.x, hit.normal.y});
        }
        return normals;
    }

    bool explode(const Blast<2>& blast) override {
        b2ExplosionDef def = b2DefaultExplosionDef();
        def.position = to_box2d(blast.position);
        def.radius = blast.radius;
        def.impulsePerLength = blast.impulse_per_area;
        b2World_Explode(world_, &def);
        return true;
    }

private:
    b2BodyId create_body(const scenes::BodyPlan<2>& plan) {
        const scenes::BodyDetails<2> details = blueprint_.details_of(plan);
        b2BodyDef def = b2DefaultBodyDef();
        def.type = to_box2d(plan.type);
        def.position = to_box2d(plan.position);
        def.rotation = {details.rotation.cos, details.rotation.sin};
        def.linearVelocity = to_box2d(plan.linear_velocity);
        def.angularVelocity = plan.angular_velocity;
        def.isBullet = details.bullet;
        const b2BodyId body = b2CreateBody(world_, &def);

        b2ShapeDef shape_def = b2DefaultShapeDef();
        shape_def.density = details.density;
        shape_def.material.friction = details.friction;
        shape_def.material.restitution = details.restitution;
        shape_def.material.tangentSpeed = details.belt_speed;
        shape_def.enableHitEvents = blueprint_.hit_events;
        if (!plan.collides) shape_def.filter.maskBits = 0;
        for (const scenes::ColliderPlan<2>& collider : blueprint_.colliders_of(plan)) {
            std::visit(AttachBox2dShape{body, &shape_def, collider.offset}, blueprint_.shapes[collider.shape]);
        }
        return body;
    }

    void create_joint(const scenes::JointPlan<2>& plan) {
        const auto connect = [&](b2JointDef& base) {
            base.bodyIdA = bodies_[plan.body_a];
            base.bodyIdB = bodies_[plan.body_b];
            base.localFrameA.p = to_box2d(blueprint_.local_anchor(plan, plan.body_a));
            base.localFrameB.p = to_box2d(blueprint_.local_anchor(plan, plan.body_b));
        };
        if (plan.weld) {
            b2WeldJointDef def = b2DefaultWeldJointDef();
            connect(def.base);
            b2CreateWeldJoint(world_, &def);
            return;
        }
        b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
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
        b2CreateRevoluteJoint(world_, &def);
    }

    const scenes::Blueprint<2>& blueprint_;
    b2WorldId world_{};
    std::vector<b2BodyId> bodies_;
};

}  // namespace

Engine<2> box2d_engine() {
    const b2Version version = b2GetVersion();
    return {"box2d", version_text(version.major, version.minor, version.revision), B2_MAX_POLYGON_VERTICES,
            create_adapter<2, Box2dAdapter>};
}

}  // namespace strobe::bench
