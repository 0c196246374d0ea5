import { readFileSync } from 'node:fs';

import loadHavok from '@babylonjs/havok';

import { at, localAnchor, movingBodies } from '../plan.js';

/** @import { HP_BodyId, HP_ShapeId, Result } from '@babylonjs/havok' */
/** @import { BodyPlan, Engine, JointPlan, Plan, ShapePlan, Simulation } from '../plan.js' */

const wasm = readFileSync(new URL(import.meta.resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm')));
const havok = await loadHavok({ wasmBinary: new Uint8Array(wasm).buffer });

/**
 * @template Value
 * @param {[Result, Value]} outcome
 */
function checked([result, value]) {
    if (result !== havok.Result.RESULT_OK) throw new Error('Havok refused a call');
    return value;
}

/** @param {ShapePlan} shape */
function createGeometry(shape) {
    if (shape.kind === 'ball') return havok.HP_Shape_CreateSphere([0, 0, 0], shape.radius);
    if (shape.kind === 'capsule') return havok.HP_Shape_CreateCapsule(shape.a, shape.b, shape.radius);
    if (shape.kind === 'box') {
        const [x, y, z] = shape.halfExtents;
        return havok.HP_Shape_CreateBox([0, 0, 0], [0, 0, 0, 1], [2 * x, 2 * y, 2 * z]);
    }
    const indices = shape.kind === 'mesh' ? shape.indices : [];
    const count = shape.points.length;
    const points = havok._malloc(12 * count + 4 * indices.length);
    const triangles = points + 12 * count;
    havok.HEAPF32.set(shape.points.flat(), points / 4);
    havok.HEAPU32.set(indices, triangles / 4);
    const made =
        shape.kind === 'mesh'
            ? havok.HP_Shape_CreateMesh(points, count, triangles, indices.length / 3)
            : havok.HP_Shape_CreateConvexHull(points, count);
    havok._free(points);
    return made;
}

/**
 * @param {Plan} plan
 * @param {ShapePlan} shape
 */
function createShape({ density, friction }, shape) {
    const id = checked(createGeometry(shape));
    const mix = havok.MaterialCombine.GEOMETRIC_MEAN;
    havok.HP_Shape_SetMaterial(id, [friction, friction, 0, mix, mix]);
    havok.HP_Shape_SetDensity(id, density);
    return id;
}

/**
 * @param {BodyPlan} body
 * @param {HP_ShapeId} shape
 */
function createBody({ type, position, collides }, shape) {
    const { STATIC, KINEMATIC, DYNAMIC } = havok.MotionType;
    const id = checked(havok.HP_Body_Create());
    // The filter is the shape's. No scene has a shape on both a body that collides and one that does not.
    if (!collides) havok.HP_Shape_SetFilterInfo(shape, [0, 0]);
    havok.HP_Body_SetShape(id, shape);
    havok.HP_Body_SetMotionType(id, { static: STATIC, kinematic: KINEMATIC, dynamic: DYNAMIC }[type]);
    havok.HP_Body_SetQTransform(id, [position, [0, 0, 0, 1]]);
    if (type === 'static') return id;
    havok.HP_Body_SetMassProperties(id, checked(havok.HP_Shape_BuildMassProperties(shape)));
    havok.HP_Body_SetLinearDamping(id, 0);
    havok.HP_Body_SetAngularDamping(id, 0);
    return id;
}

/**
 * @param {Plan} plan
 * @param {JointPlan} joint
 * @param {HP_BodyId[]} bodies
 */
function createJoint(plan, joint, bodies) {
    const { LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_X, ANGULAR_Y, ANGULAR_Z } = havok.ConstraintAxis;
    const id = checked(havok.HP_Constraint_Create());
    havok.HP_Constraint_SetParentBody(id, at(bodies, joint.a));
    havok.HP_Constraint_SetChildBody(id, at(bodies, joint.b));
    // A hinge turns about the constraint's x.
    havok.HP_Constraint_SetAnchorInParent(id, localAnchor(plan, joint, joint.a), [0, 0, 1], [1, 0, 0]);
    havok.HP_Constraint_SetAnchorInChild(id, localAnchor(plan, joint, joint.b), [0, 0, 1], [1, 0, 0]);
    for (const axis of [LINEAR_X, LINEAR_Y, LINEAR_Z, ...(joint.ball ? [] : [ANGULAR_Y, ANGULAR_Z])]) {
        havok.HP_Constraint_SetAxisMode(id, axis, havok.ConstraintAxisLimitMode.LOCKED);
    }
    if (joint.limit !== null) {
        havok.HP_Constraint_SetAxisMode(id, ANGULAR_X, havok.ConstraintAxisLimitMode.LIMITED);
        havok.HP_Constraint_SetAxisMinLimit(id, ANGULAR_X, joint.limit[0]);
        havok.HP_Constraint_SetAxisMaxLimit(id, ANGULAR_X, joint.limit[1]);
    }
    havok.HP_Constraint_SetCollisionsEnabled(id, 0);
    havok.HP_Constraint_SetEnabled(id, 1);
    return id;
}

/**
 * @param {Plan} plan
 * @returns {Simulation}
 */
function build(plan) {
    const world = checked(havok.HP_World_Create());
    havok.HP_World_SetGravity(world, plan.gravity);
    havok.HP_World_SetIdealStepTime(world, plan.timeStep);
    const shapes = plan.shapes.map((shape) => createShape(plan, shape));
    /** @param {BodyPlan} body */
    const shapeOf = ({ colliders }) => {
        const first = at(colliders, 0);
        if (colliders.length === 1 && !first.offset.some(Boolean)) return at(shapes, first.shape);
        const container = checked(havok.HP_Shape_CreateContainer());
        for (const { shape, offset } of colliders) {
            havok.HP_Shape_AddChild(container, at(shapes, shape), [offset, [0, 0, 0, 1], [1, 1, 1]]);
        }
        shapes.push(container);
        return container;
    };
    const bodies = plan.bodies.map((body) => {
        const id = createBody(body, shapeOf(body));
        if (havok.HP_World_AddBody(world, id, false) !== havok.Result.RESULT_OK)
            throw new Error('Havok refused a body');
        if (body.type === 'static') return id;
        havok.HP_Body_SetLinearVelocity(id, body.velocity);
        havok.HP_Body_SetAngularVelocity(id, body.spin);
        if (!plan.sleeping) havok.HP_Body_SetActivationControl(id, havok.ActivationControl.ALWAYS_ACTIVE);
        return id;
    });
    const joints = plan.joints.map((joint) => createJoint(plan, joint, bodies));
    const offsets = movingBodies(plan, bodies).map((body) => checked(havok.HP_Body_GetWorldTransformOffset(body)));
    const poses = new Float32Array(12 * offsets.length);
    const collector = checked(havok.HP_QueryCollector_Create(1));
    return {
        step() {
            havok.HP_World_Step(world, plan.timeStep);
        },
        // Straight from Havok's memory, where each is four columns of four floats.
        readPoses() {
            const buffer = havok.HP_World_GetBodyBuffer(world)[1];
            const floats = havok.HEAPF32;
            let next = 0;
            for (const offset of offsets) {
                const first = (buffer + offset) >> 2;
                for (let column = first; column < first + 16; column += 4) {
                    poses[next++] = floats[column] ?? 0;
                    poses[next++] = floats[column + 1] ?? 0;
                    poses[next++] = floats[column + 2] ?? 0;
                }
            }
        },
        castRays(rays) {
            let hits = 0;
            for (const { origin, translation } of rays) {
                havok.HP_World_CastRayWithCollector(world, collector, [
                    origin,
                    [origin[0] + translation[0], origin[1] + translation[1], origin[2] + translation[2]],
                    [~0, ~0],
                    false,
                    [0n],
                ]);
                if (havok.HP_QueryCollector_GetNumHits(collector)[1] === 0) continue;
                havok.HP_QueryCollector_GetCastRayResult(collector, 0);
                ++hits;
            }
            return hits;
        },
        pose(index) {
            const [position, rotation] = checked(havok.HP_Body_GetQTransform(at(bodies, index)));
            return { position, rotation };
        },
        free() {
            havok.HP_QueryCollector_Release(collector);
            for (const joint of joints) havok.HP_Constraint_Release(joint);
            for (const body of bodies) {
                havok.HP_World_RemoveBody(world, body);
                havok.HP_Body_Release(body);
            }
            for (const shape of shapes) havok.HP_Shape_Release(shape);
            havok.HP_World_Release(world);
        },
    };
}

/** @type {Engine[]} */
export const engines = [{ name: 'Havok', dimension: 3, build }];
