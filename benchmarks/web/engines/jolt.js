// Of the package's builds, only those for threads have SIMD. This uses one, with no worker.
import loadJolt from 'jolt-physics/wasm-multithread';

import { at, halfLengthAlongX, movingBodies } from '../plan.js';

/** @import Jolt from 'jolt-physics/wasm-multithread' */
/** @import { BodyPlan, Engine, JointPlan, Plan, ShapePlan, Simulation, Vector } from '../plan.js' */

const jolt = await loadJolt({});

// One broad-phase tree for what moves, and one for what does not. Bodies that touch nothing have a third.
const [STILL, MOVING, UNTOUCHABLE, LAYER_COUNT] = [0, 1, 2, 3];

// The package fixes a step's scratch memory at 10 MB, and aborts if that runs out. Each contact takes 496 bytes of it.
const MOST_CONTACTS = 18_000;

// Jolt copies what it is given, so these serve for every call.
const vector = new jolt.Vec3();
const point = new jolt.RVec3();
const unturned = new jolt.Quat(0, 0, 0, 1);
const quarterTurn = new jolt.Quat(0, 0, Math.SQRT1_2, Math.SQRT1_2);

/** @param {Vector} value */
function toVector(value) {
    vector.Set(value[0], value[1], value[2]);
    return vector;
}

/** @param {Vector} value */
function toPoint(value) {
    point.Set(value[0], value[1], value[2]);
    return point;
}

/**
 * Its capacities are fixed, and it clears tables of that size in each step, so they are ample but no more.
 * @param {Plan} plan
 */
function createWorld(plan) {
    const pairs = new jolt.ObjectLayerPairFilterTable(LAYER_COUNT);
    pairs.EnableCollision(MOVING, MOVING);
    pairs.EnableCollision(MOVING, STILL);
    const trees = new jolt.BroadPhaseLayerInterfaceTable(LAYER_COUNT, LAYER_COUNT);
    for (const layer of [STILL, MOVING, UNTOUCHABLE])
        trees.MapObjectToBroadPhaseLayer(layer, new jolt.BroadPhaseLayer(layer));
    const settings = new jolt.JoltSettings();
    const colliding = plan.bodies.filter((body) => body.type === 'dynamic' && body.collides).length;
    settings.mMaxWorkerThreads = 0;
    settings.mMaxBodies = plan.bodies.length;
    settings.mMaxContactConstraints = Math.min(1024 + plan.contactsPerBody * colliding, MOST_CONTACTS);
    settings.mMaxBodyPairs = 2 * (1024 + plan.contactsPerBody * colliding);
    settings.mObjectLayerPairFilter = pairs;
    settings.mBroadPhaseLayerInterface = trees;
    settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(
        trees,
        LAYER_COUNT,
        pairs,
        LAYER_COUNT,
    );
    const world = new jolt.JoltInterface(settings);
    jolt.destroy(settings);
    world.GetPhysicsSystem().SetGravity(toVector(plan.gravity));
    return world;
}

/**
 * Boxes and hulls keep Jolt's default convex radius.
 * @param {ShapePlan} shape
 * @param {number} density
 * @returns {Jolt.ShapeSettings}
 */
function describeShape(shape, density) {
    /** @param {Jolt.ConvexShapeSettings} settings */
    const solid = (settings) => Object.assign(settings, { mDensity: density });
    if (shape.kind === 'ball') return solid(new jolt.SphereShapeSettings(shape.radius));
    if (shape.kind === 'box') return solid(new jolt.BoxShapeSettings(toVector(shape.halfExtents)));
    if (shape.kind === 'capsule') {
        const upright = solid(new jolt.CapsuleShapeSettings(halfLengthAlongX(shape), shape.radius));
        return new jolt.RotatedTranslatedShapeSettings(toVector([0, 0, 0]), quarterTurn, upright);
    }
    if (shape.kind !== 'mesh') {
        const hull = new jolt.ConvexHullShapeSettings();
        for (const corner of shape.points) hull.mPoints.push_back(toVector(corner));
        return solid(hull);
    }
    const mesh = new jolt.MeshShapeSettings();
    for (const corner of shape.points) {
        const vertex = new jolt.Float3(...corner);
        mesh.mTriangleVertices.push_back(vertex);
        jolt.destroy(vertex);
    }
    const { indices } = shape;
    for (let first = 0; first < indices.length; first += 3) {
        const triangle = new jolt.IndexedTriangle(
            at(indices, first),
            at(indices, first + 1),
            at(indices, first + 2),
            0,
        );
        mesh.mIndexedTriangles.push_back(triangle);
        jolt.destroy(triangle);
    }
    return mesh;
}

/** @param {Jolt.ShapeSettings} settings They are used up. The caller must release the shape. */
function createShape(settings) {
    const shape = settings.Create().Get();
    shape.AddRef();
    jolt.destroy(settings);
    return shape;
}

/**
 * @param {Plan} plan
 * @param {BodyPlan} body
 * @param {Jolt.Shape} shape
 */
function describeBody(plan, { type, position, velocity, spin, collides }, shape) {
    const motion = {
        static: jolt.EMotionType_Static,
        kinematic: jolt.EMotionType_Kinematic,
        dynamic: jolt.EMotionType_Dynamic,
    };
    const layer = !collides ? UNTOUCHABLE : type === 'static' ? STILL : MOVING;
    const settings = new jolt.BodyCreationSettings(shape, toPoint(position), unturned, motion[type], layer);
    settings.mLinearVelocity = toVector(velocity);
    settings.mAngularVelocity = toVector(spin);
    settings.mFriction = plan.friction;
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mAllowSleeping = plan.sleeping;
    return settings;
}

/** @param {JointPlan} joint */
function describeJoint({ anchor, ball, limit }) {
    const settings = ball ? new jolt.PointConstraintSettings() : new jolt.HingeConstraintSettings();
    settings.mPoint1 = settings.mPoint2 = toPoint(anchor);
    if ('mHingeAxis1' in settings) {
        settings.mHingeAxis1 = settings.mHingeAxis2 = toVector([0, 0, 1]);
        settings.mNormalAxis1 = settings.mNormalAxis2 = toVector([1, 0, 0]);
        if (limit !== null) [settings.mLimitsMin, settings.mLimitsMax] = limit;
    }
    return settings;
}

/**
 * Jolt's joints leave their bodies colliding, so a table parts them. Each chain is a group, and each link a subgroup.
 * @param {Plan} plan
 * @param {Jolt.Body[]} bodies
 */
function partJointedBodies(plan, bodies) {
    const joints = plan.joints.filter((joint) => at(plan.bodies, joint.a).collides);
    if (joints.length === 0) return;
    const longestChain = 64;
    const table = new jolt.GroupFilterTable(longestChain);
    for (let link = 1; link < longestChain; ++link) table.DisableCollision(link - 1, link);
    /** @type {Map<number, number>} The first body of each one's chain. */
    const chains = new Map();
    for (const { a, b } of joints) {
        const chain = chains.get(a) ?? a;
        if (b !== a + 1 || b - chain >= longestChain) throw new Error('the joints do not form short chains');
        chains.set(b, chain);
        for (const body of [a, b]) {
            const group = at(bodies, body).GetCollisionGroup();
            group.SetGroupFilter(table);
            group.SetGroupID(chain);
            group.SetSubGroupID(body - chain);
        }
    }
}

/**
 * @param {Plan} plan
 * @returns {Simulation}
 */
function build(plan) {
    const world = createWorld(plan);
    const system = world.GetPhysicsSystem();
    const editor = system.GetBodyInterfaceNoLock();
    const shapes = plan.shapes.map((shape) => createShape(describeShape(shape, plan.density)));
    /** @param {BodyPlan} body */
    const shapeOf = ({ colliders }) => {
        const first = at(colliders, 0);
        if (colliders.length === 1 && !first.offset.some(Boolean)) return at(shapes, first.shape);
        const compound = new jolt.StaticCompoundShapeSettings();
        for (const { shape, offset } of colliders)
            compound.AddShapeShape(toVector(offset), unturned, at(shapes, shape), 0);
        return at(shapes, shapes.push(createShape(compound)) - 1);
    };
    const batch = new jolt.ArrayBodyID();
    const bodies = plan.bodies.map((body) => {
        const settings = describeBody(plan, body, shapeOf(body));
        const made = editor.CreateBody(settings);
        jolt.destroy(settings);
        batch.push_back(made.GetID());
        return made;
    });
    partJointedBodies(plan, bodies);
    const added = editor.AddBodiesPrepare(batch.data(), bodies.length);
    editor.AddBodiesFinalize(batch.data(), bodies.length, added, jolt.EActivation_DontActivate);
    const moving = movingBodies(plan, bodies).map((body) => body.GetID());
    // A city's boxes start asleep, as they would soon be. Awake, they would have more contacts than there is room for.
    for (const id of moving) editor.ActivateBody(id);
    for (const joint of plan.joints) {
        const settings = describeJoint(joint);
        system.AddConstraint(settings.Create(at(bodies, joint.a), at(bodies, joint.b)));
        jolt.destroy(settings);
    }
    system.OptimizeBroadPhase();

    const poses = new Float32Array(7 * moving.length);
    const position = new jolt.RVec3();
    const rotation = new jolt.Quat();
    const query = system.GetNarrowPhaseQueryNoLock();
    const ray = new jolt.RRayCast();
    const raySettings = new jolt.RayCastSettings();
    const collector = new jolt.CastRayClosestHitCollisionCollector();
    const filters = /** @type {const} */ ([
        new jolt.BroadPhaseLayerFilter(),
        new jolt.ObjectLayerFilter(),
        new jolt.BodyFilter(),
        new jolt.ShapeFilter(),
    ]);
    return {
        step() {
            world.Step(plan.timeStep, 1);
        },
        // One call for each body, and then straight from Jolt's memory.
        readPoses() {
            const floats = jolt.HEAPF32;
            const p = jolt.getPointer(position) >> 2;
            const q = jolt.getPointer(rotation) >> 2;
            let next = 0;
            for (const id of moving) {
                editor.GetPositionAndRotation(id, position, rotation);
                for (let i = 0; i < 3; ++i) poses[next++] = floats[p + i] ?? 0;
                for (let i = 0; i < 4; ++i) poses[next++] = floats[q + i] ?? 0;
            }
        },
        castRays(rays) {
            const { mOrigin, mDirection } = ray;
            let hits = 0;
            for (const { origin, translation } of rays) {
                mOrigin.Set(origin[0], origin[1], origin[2]);
                mDirection.Set(translation[0], translation[1], translation[2]);
                collector.Reset();
                query.CastRay(ray, raySettings, collector, filters[0], filters[1], filters[2], filters[3]);
                if (collector.HadHit()) ++hits;
            }
            return hits;
        },
        pose(index) {
            editor.GetPositionAndRotation(at(bodies, index).GetID(), position, rotation);
            return {
                position: [position.GetX(), position.GetY(), position.GetZ()],
                rotation: [rotation.GetX(), rotation.GetY(), rotation.GetZ(), rotation.GetW()],
            };
        },
        free() {
            for (const shape of shapes) shape.Release();
            for (const object of [batch, position, rotation, ray, raySettings, collector, ...filters, world])
                jolt.destroy(object);
        },
    };
}

/** @type {Engine[]} */
export const engines = [{ name: 'Jolt', dimension: 3, build }];
