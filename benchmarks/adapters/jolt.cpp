#include "adapters/adapter.hpp"
#include "adapters/jolt_listener.hpp"
#include "adapters/jolt_systems.hpp"

// Jolt needs this header before its others.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/Character.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/VehicleCollisionTester.h>
#include <Jolt/RegisterTypes.h>

#include <optional>
#include <vector>

namespace strobe::bench {
namespace {

JPH::EMotionType motion_type(BodyType type) {
    if (type == BodyType::Static) return JPH::EMotionType::Static;
    return type == BodyType::Kinematic ? JPH::EMotionType::Kinematic : JPH::EMotionType::Dynamic;
}

/// Jolt's global state, for as long as one world lives.
struct JoltRuntime {
    JoltRuntime() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = &factory.emplace();
        JPH::RegisterTypes();
    }
    ~JoltRuntime() {
        JPH::UnregisterTypes();
        JPH::Factory::sInstance = nullptr;
    }

    std::optional<JPH::Factory> factory;
};

/// The split that Jolt recommends: one broad-phase tree for what moves, and one for what does not. Bodies that
/// touch nothing have a third, which no body searches.
struct JoltLayers {
    static constexpr JPH::uint8 still = 0;
    static constexpr JPH::uint8 moving = 1;
    static constexpr JPH::uint8 untouchable = 2;
    static constexpr JPH::uint count = 3;

    JoltLayers() {
        pairs.EnableCollision(moving, moving);
        pairs.EnableCollision(moving, still);
        for (const JPH::uint8 layer : {still, moving, untouchable})
            trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
        tree_filter.emplace(trees, count, pairs, count);
    }

    static JPH::ObjectLayer of(const scenes::BodyPlan<3>& body) {
        if (!body.collides) return untouchable;
        return body.type == BodyType::Static ? still : moving;
    }

    JPH::ObjectLayerPairFilterTable pairs{count};
    JPH::BroadPhaseLayerInterfaceTable trees{count, count};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter;
};

/// Jolt's joints leave their bodies colliding, so a group filter parts them, as in its ragdolls. A body's group is its
/// number, and its subgroup the number of the earlier body that it is jointed to. No colliding body has two of those.
class JoltJointFilter final : public JPH::GroupFilter {
public:
    bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override {
        return a.GetGroupID() != b.GetSubGroupID() && b.GetGroupID() != a.GetSubGroupID();
    }
};

/// Boxes and hulls keep Jolt's default convex radius, which rounds them inwards and spares it the slow deep-contact
/// path.
struct MakeJoltShape {
    float density;

    JPH::ShapeRefC operator()(const Sphere& ball) const { return create(JPH::SphereShapeSettings(ball.radius)); }
    JPH::ShapeRefC operator()(const Box3& box) const {
        return create(JPH::BoxShapeSettings(to_jolt(box.half_extents)));
    }
    JPH::ShapeRefC operator()(const Capsule3& capsule) const {
        const JPH::Vec3 axis = to_jolt(capsule.b - capsule.a);
        const JPH::ShapeRefC upright = create(JPH::CapsuleShapeSettings(axis.Length() / 2, capsule.radius));
        const JPH::Quat turn = JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), axis);
        return JPH::RotatedTranslatedShapeSettings(to_jolt((capsule.a + capsule.b) / 2), turn, upright).Create().Get();
    }
    JPH::ShapeRefC operator()(const scenes::HullPoints<3>& hull) const {
        JPH::Array<JPH::Vec3> points;
        for (const Vec3& point : hull.points) points.push_back(to_jolt(point));
        return create(JPH::ConvexHullShapeSettings(points));
    }
    JPH::ShapeRefC operator()(const scenes::MeshTriangles& mesh) const {
        JPH::VertexList vertices;
        vertices.reserve(mesh.vertices.size());
        for (const Vec3& vertex : mesh.vertices) vertices.emplace_back(vertex.x, vertex.y, vertex.z);
        JPH::IndexedTriangleList triangles;
        triangles.reserve(mesh.indices.size() / 3);
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            triangles.emplace_back(mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2], 0);
        }
        const auto result = JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)).Create();
        return result.IsValid() ? result.Get() : nullptr;
    }

    JPH::ShapeRefC create(JPH::ConvexShapeSettings&& settings) const {
        settings.mDensity = density;
        return settings.Create().Get();
    }
};

/// Default settings: one collision step of 10 velocity and 2 position iterations, and discrete motion.
class JoltAdapter final : public Adapter<3> {
public:
    JoltAdapter(const scenes::Blueprint<3>& blueprint, int threads)
        : blueprint_(blueprint),
          max_contacts_(contact_capacity(blueprint)),
          scratch_(scratch_bytes_per_item * (max_contacts_ + blueprint.bodies.size() + blueprint.bone_count())),
          jobs_(create_job_system(threads)),
          listener_(blueprint) {
        system_.Init(static_cast<JPH::uint>(blueprint.bodies.size() + blueprint.bone_count()) + max_characters, 0,
                     2 * max_contacts_, max_contacts_, layers_.trees, *layers_.tree_filter, layers_.pairs);
        system_.SetGravity(to_jolt(blueprint.gravity));
        if (listener_.is_needed()) system_.SetContactListener(&listener_);
        for (const scenes::ShapePlan<3>& shape : blueprint.shapes) {
            shapes_.push_back(std::visit(MakeJoltShape{blueprint.density}, shape));
        }
        for (const scenes::BodyPlan<3>& plan : blueprint.bodies) bodies_.push_back(create_body(plan));
        for (const scenes::JointPlan<3>& plan : blueprint.joints) create_joint(plan);

        // Adding in one batch reorders the ids.
        std::vector<JPH::BodyID> batch = bodies_;
        const int count = static_cast<int>(batch.size());
        JPH::BodyInterface& interface = system_.GetBodyInterfaceNoLock();
        interface.AddBodiesFinalize(batch.data(), count, interface.AddBodiesPrepare(batch.data(), count),
                                    JPH::EActivation::Activate);
        if (!blueprint.chassis.empty()) create_cars();
        if (!blueprint.ragdoll_poses.empty()) create_ragdolls();
    }

    ~JoltAdapter() override {
        for (const JPH::Ref<JPH::Character>& character : characters_) character->RemoveFromPhysicsSystem();
        for (const JPH::Ref<JPH::Ragdoll>& ragdoll : ragdolls_) ragdoll->RemoveFromPhysicsSystem();
    }

    void optimize() override { system_.OptimizeBroadPhase(); }

    void step(float dt) override {
        listener_.forget_hits();
        overflowed_ |= system_.Update(dt, 1, &scratch_, jobs_.get()) != JPH::EPhysicsUpdateError::None;
    }

    void destroy_bodies() override {
        JPH::BodyInterface& interface = system_.GetBodyInterfaceNoLock();
        interface.RemoveBodies(bodies_.data(), static_cast<int>(bodies_.size()));
        interface.DestroyBodies(bodies_.data(), static_cast<int>(bodies_.size()));
        bodies_.clear();
    }

    int cast_rays(std::span<const Ray3> rays) const override {
        const JPH::NarrowPhaseQuery& query = system_.GetNarrowPhaseQueryNoLock();
        int hits = 0;
        for (const Ray3& ray : rays) {
            JPH::RayCastResult closest;
            hits += query.CastRay({JPH::RVec3(to_jolt(ray.origin)), to_jolt(ray.translation)}, closest) ? 1 : 0;
        }
        return hits;
    }

    Pose3 pose(std::size_t body) const override {
        const JPH::Vec3 p(system_.GetBodyInterfaceNoLock().GetPosition(bodies_[body]));
        const JPH::Quat q = system_.GetBodyInterfaceNoLock().GetRotation(bodies_[body]);
        return {{p.GetX(), p.GetY(), p.GetZ()}, {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}};
    }

    Velocity<3> velocity(std::size_t body) const override {
        const JPH::Vec3 v = system_.GetBodyInterfaceNoLock().GetLinearVelocity(bodies_[body]);
        const JPH::Vec3 w = system_.GetBodyInterfaceNoLock().GetAngularVelocity(bodies_[body]);
        return {{v.GetX(), v.GetY(), v.GetZ()}, {w.GetX(), w.GetY(), w.GetZ()}};
    }

    void set_velocity(std::size_t body, const Vec3& linear) override {
        system_.GetBodyInterfaceNoLock().SetLinearVelocity(bodies_[body], to_jolt(linear));
    }

    bool is_awake(std::size_t body) const override { return system_.GetBodyInterfaceNoLock().IsActive(bodies_[body]); }
    std::vector<Vec3> hit_normals() const override { return listener_.hit_normals(); }

    /// Of Jolt's two kinds of character, this is the one that is simulated with the bodies, and so reacts to them.
    bool add_character(const Position3& feet, float mass) override {
        const CharacterDef3 def;
        JPH::CharacterSettings settings;
        settings.mShape = MakeJoltShape{1}(Capsule3{{0, def.radius, 0}, {0, def.height - def.radius, 0}, def.radius});
        settings.mLayer = JoltLayers::moving;
        settings.mMass = mass;
        characters_.emplace_back(
            new JPH::Character(&settings, JPH::RVec3(to_jolt(feet)), JPH::Quat::sIdentity(), bodies_.size(), &system_));
        characters_.back()->AddToPhysicsSystem();
        return true;
    }

    std::string failure() const override { return overflowed_ ? "Jolt ran out of room and dropped contacts" : ""; }
    JPH::PhysicsSystem& system() { return system_; }
    JPH::TempAllocator& scratch() { return scratch_; }

private:
    static constexpr std::size_t scratch_bytes_per_item = 2048;  // Pages that are never touched cost nothing.
    static constexpr JPH::uint max_characters = 8;               // Each takes a body.

    /// Jolt's capacities are fixed, and it clears tables of that size each step, so they are ample but no more.
    static JPH::uint contact_capacity(const scenes::Blueprint<3>& blueprint) {
        JPH::uint capacity = 1024 + static_cast<JPH::uint>(blueprint.bone_count()) * blueprint.contacts_per_body;
        for (const scenes::BodyPlan<3>& body : blueprint.bodies) {
            if (body.type == BodyType::Dynamic && body.collides) capacity += blueprint.contacts_per_body;
        }
        return capacity;
    }

    static std::unique_ptr<JPH::JobSystem> create_job_system(int threads) {
        if (threads == 1) return std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
        return std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads - 1);
    }

    JPH::ShapeRefC shape_of(const scenes::BodyPlan<3>& plan) const {
        const auto colliders = blueprint_.colliders_of(plan);
        if (colliders.size() == 1 && colliders[0].offset == Vec3{}) return shapes_[colliders[0].shape];
        JPH::StaticCompoundShapeSettings compound;
        for (const scenes::ColliderPlan<3>& collider : colliders) {
            compound.AddShape(to_jolt(collider.offset), JPH::Quat::sIdentity(), shapes_[collider.shape]);
        }
        return compound.Create().Get();
    }

    JPH::BodyID create_body(const scenes::BodyPlan<3>& plan) {
        const scenes::BodyDetails<3> details = blueprint_.details_of(plan);
        const Rotation3& q = details.rotation;
        JPH::BodyCreationSettings settings(shape_of(plan), JPH::RVec3(to_jolt(plan.position)),
                                           JPH::Quat(q.x, q.y, q.z, q.w), motion_type(plan.type), JoltLayers::of(plan));
        settings.mLinearVelocity = to_jolt(plan.linear_velocity);
        settings.mAngularVelocity = to_jolt(plan.angular_velocity);
        settings.mFriction = details.friction;
        settings.mRestitution = details.restitution;
        if (details.density != blueprint_.density) {
            // Jolt keeps the density in the shape, which other bodies share.
            settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
            settings.mMassPropertiesOverride.mMass =
                settings.GetShape()->GetMassProperties().mMass * details.density / blueprint_.density;
        }
        if (details.bullet) settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
        settings.mUserData = bodies_.size();
        if (!blueprint_.default_damping) settings.mLinearDamping = settings.mAngularDamping = 0;
        settings.mAllowSleeping = blueprint_.sleeping;
        return system_.GetBodyInterfaceNoLock().CreateBody(settings)->GetID();
    }

    void create_joint(const scenes::JointPlan<3>& plan) {
        JPH::Body& a = *system_.GetBodyLockInterfaceNoLock().TryGetBody(bodies_[plan.body_a]);
        JPH::Body& b = *system_.GetBodyLockInterfaceNoLock().TryGetBody(bodies_[plan.body_b]);
        a.GetCollisionGroup().SetGroupID(plan.body_a);
        b.SetCollisionGroup({joint_filter_, plan.body_b, plan.body_a});

        const auto connect = [&](auto& settings) {
            settings.mPoint1 = JPH::RVec3(to_jolt(blueprint_.world_anchor(plan, plan.body_a)));
            settings.mPoint2 = JPH::RVec3(to_jolt(blueprint_.world_anchor(plan, plan.body_b)));
            JPH::Constraint* constraint = settings.Create(a, b);
            system_.AddConstraint(constraint);
            return constraint;
        };
        if (plan.weld) {
            JPH::FixedConstraintSettings settings;
            connect(settings);
            return;
        }
        if (plan.ball) {
            JPH::PointConstraintSettings settings;
            connect(settings);
            return;
        }
        JPH::HingeConstraintSettings settings;
        settings.mHingeAxis1 = settings.mHingeAxis2 = JPH::Vec3::sAxisZ();
        if (plan.is_limited()) {
            settings.mLimitsMin = plan.limit.min;
            settings.mLimitsMax = plan.limit.max;
        }
        auto* hinge = static_cast<JPH::HingeConstraint*>(connect(settings));
        if (const float hertz = blueprint_.details_of(plan).motor_hertz; hertz > 0) {
            hinge->GetMotorSettings() = JPH::MotorSettings(hertz, 1);
            hinge->SetMotorState(JPH::EMotorState::Position);
        }
    }

    void create_cars() {
        const JPH::VehicleConstraintSettings settings = jolt_car(blueprint_.car);
        const JPH::RefConst<JPH::VehicleCollisionTester> rays = new JPH::VehicleCollisionTesterRay(JoltLayers::moving);
        for (const std::uint32_t chassis : blueprint_.chassis) {
            JPH::Body& body = *system_.GetBodyLockInterfaceNoLock().TryGetBody(bodies_[chassis]);
            const JPH::Ref<JPH::VehicleConstraint> car = new JPH::VehicleConstraint(body, settings);
            car->SetVehicleCollisionTester(rays);
            static_cast<JPH::WheeledVehicleController*>(car->GetController())
                ->SetDriverInput(blueprint_.car.throttle, blueprint_.car.steer, 0, 0);
            system_.AddConstraint(car);
            system_.AddStepListener(car);
        }
    }

    /// One wrapper places the shape in the bone's frame.
    static JPH::ShapeRefC shape_of(const BoneDef3& bone) {
        const auto placed = [&](const JPH::Vec3& center, const JPH::Quat& turn, const JPH::ShapeRefC& shape) {
            return JPH::RotatedTranslatedShapeSettings(to_jolt(bone.shape_pose) * center,
                                                       to_jolt(bone.shape_pose.rotation) * turn, shape)
                .Create()
                .Get();
        };
        if (const auto* capsule = bone.shape.get_if<Capsule3>()) {
            const JPH::Vec3 axis = to_jolt(capsule->b - capsule->a);
            return placed(to_jolt((capsule->a + capsule->b) / 2), JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), axis),
                          new JPH::CapsuleShape(axis.Length() / 2, capsule->radius));
        }
        // The default convex radius would round a foot away.
        const JPH::Vec3 half_extents = to_jolt(bone.shape.get_if<Box3>()->half_extents);
        return placed(JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                      new JPH::BoxShape(half_extents, half_extents.ReduceMin() / 4));
    }

    void create_ragdolls() {
        const JPH::Ref<JPH::RagdollSettings> settings = jolt_ragdoll(blueprint_.ragdoll, [&](const BoneDef3& bone) {
            JPH::BodyCreationSettings body(shape_of(bone), JPH::RVec3(to_jolt(bone.pose.position)),
                                           to_jolt(bone.pose.rotation), JPH::EMotionType::Dynamic, JoltLayers::moving);
            body.mFriction = blueprint_.ragdoll.material.friction;
            body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
            body.mMassPropertiesOverride.mMass = bone.mass.value_or(0);
            if (!blueprint_.default_damping) body.mLinearDamping = body.mAngularDamping = 0;
            body.mAllowSleeping = blueprint_.sleeping;
            return body;
        });
        for (const Pose3& frame : blueprint_.ragdoll_poses) {
            const auto group = static_cast<JPH::CollisionGroup::GroupID>(ragdolls_.size());
            JPH::Ragdoll& ragdoll = *ragdolls_.emplace_back(settings->CreateRagdoll(group, 0, &system_));
            JPH::Array<JPH::Mat44> pose;
            for (const BoneDef3& bone : blueprint_.ragdoll.bones) pose.push_back(to_jolt(frame) * to_jolt(bone.pose));
            ragdoll.SetPose(JPH::RVec3::sZero(), pose.data());
            ragdoll.AddToPhysicsSystem(JPH::EActivation::Activate);
            bodies_.insert(bodies_.end(), ragdoll.GetBodyIDs().begin(), ragdoll.GetBodyIDs().end());
        }
    }

    const scenes::Blueprint<3>& blueprint_;
    JoltRuntime runtime_;
    JoltLayers layers_;
    JPH::RefConst<JPH::GroupFilter> joint_filter_ = new JoltJointFilter;
    JPH::uint max_contacts_;
    JPH::TempAllocatorImpl scratch_;
    std::unique_ptr<JPH::JobSystem> jobs_;
    JoltListener listener_;
    JPH::PhysicsSystem system_;
    std::vector<JPH::ShapeRefC> shapes_;
    std::vector<JPH::BodyID> bodies_;
    std::vector<JPH::Ref<JPH::Character>> characters_;
    std::vector<JPH::Ref<JPH::Ragdoll>> ragdolls_;
    bool overflowed_ = false;
};

/// The least work that walks the characters: they have no inner bodies, do not look for each other, ignore the backs of
/// triangles, and the system is never stepped.
class JoltCrowd final : public Crowd {
public:
    JoltCrowd(const scenes::Blueprint<3>& level, std::span<const Position3> feet) : level_(level), adapter_(level, 1) {
        adapter_.optimize();
        const CharacterDef3 def;
        update_.mWalkStairsStepUp = {0, def.step_height, 0};
        update_.mStickToFloorStepDown = {0, -def.snap_distance, 0};
        JPH::CharacterVirtualSettings settings;
        settings.mShape = new JPH::CapsuleShape(def.height / 2 - def.radius, def.radius);
        settings.mShapeOffset = {0, def.height / 2, 0};
        settings.mSupportingVolume = {JPH::Vec3::sAxisY(), -def.radius};
        settings.mMaxSlopeAngle = def.max_slope;
        settings.mBackFaceMode = JPH::EBackFaceMode::IgnoreBackFaces;
        for (const Position3& place : feet) {
            settings.mID = JPH::CharacterID::sNextCharacterID();
            characters_.emplace_back(new JPH::CharacterVirtual(&settings, JPH::RVec3(to_jolt(place)),
                                                               JPH::Quat::sIdentity(), &adapter_.system()));
        }
    }

    void step(std::span<const Vec3> wishes) override {
        const float dt = level_.time_step;
        const JPH::Vec3 gravity = to_jolt(level_.gravity);
        const auto trees = adapter_.system().GetDefaultBroadPhaseLayerFilter(JoltLayers::moving);
        const auto layers = adapter_.system().GetDefaultLayerFilter(JoltLayers::moving);
        for (std::size_t i = 0; i < wishes.size(); ++i) {
            JPH::CharacterVirtual& character = *characters_[i];
            const float rise = is_grounded(i) ? 0 : character.GetLinearVelocity().GetY();
            character.SetLinearVelocity(to_jolt(wishes[i]) + JPH::Vec3(0, rise, 0) + gravity * dt);
            character.ExtendedUpdate(dt, gravity, update_, trees, layers, {}, {}, adapter_.scratch());
        }
    }

    Position3 feet(std::size_t character) const override {
        const JPH::Vec3 p(characters_[character]->GetPosition());
        return {p.GetX(), p.GetY(), p.GetZ()};
    }
    bool is_grounded(std::size_t character) const override {
        return characters_[character]->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    }

private:
    const scenes::Blueprint<3>& level_;
    JoltAdapter adapter_;
    JPH::CharacterVirtual::ExtendedUpdateSettings update_;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
};

bool build_jolt_mesh(const scenes::MeshTriangles& mesh) {
    const JoltRuntime runtime;
    return MakeJoltShape{}(mesh) != nullptr;
}

}  // namespace

Engine<3> jolt_engine() {
    return {"jolt",
            version_text(JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH),
            JPH::ConvexHullShape::cMaxPointsInHull,
            create_adapter<3, JoltAdapter>,
            build_jolt_mesh,
            create_crowd<JoltCrowd>,
            true};
}

}  // namespace strobe::bench
