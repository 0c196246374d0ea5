import { init } from 'strobe-physics';

import { at, flatPose, localAnchor, movingBodies } from '../plan.js';

/** @import { Engine, Plan, Simulation, Vector } from '../plan.js' */

const { World2, World3, Hull2, Hull3, Chain, Mesh } = await init();

/**
 * @param {Vector} vector
 * @returns {[number, number]}
 */
function flat(vector) {
    return [vector[0], vector[1]];
}

/**
 * @param {Plan} plan
 * @returns {Simulation}
 */
function build2(plan) {
    const world = new World2({ gravity: flat(plan.gravity), substeps: plan.substeps, sleeping: plan.sleeping });
    const shapes = plan.shapes.map((shape) => {
        if (shape.kind === 'ball') return shape;
        if (shape.kind === 'capsule') return { ...shape, a: flat(shape.a), b: flat(shape.b) };
        if (shape.kind === 'box') return { ...shape, halfExtents: flat(shape.halfExtents) };
        return shape.kind === 'hull'
            ? Hull2.fromPoints(shape.points.map(flat))
            : Chain.fromPoints(shape.points.map(flat));
    });
    const bodies = plan.bodies.map(({ type, position, velocity, spin, collides, colliders }) => {
        const body = world.createBody({
            type,
            position: flat(position),
            linearVelocity: flat(velocity),
            angularVelocity: spin[2],
        });
        for (const { shape, offset } of colliders) {
            world.createCollider(body, at(shapes, shape), {
                pose: { position: flat(offset) },
                ...surface(plan, collides),
            });
        }
        return body;
    });
    for (const joint of plan.joints) {
        world.createJoint({
            kind: 'hinge',
            bodyA: at(bodies, joint.a),
            bodyB: at(bodies, joint.b),
            frameA: { position: flat(localAnchor(plan, joint, joint.a)) },
            frameB: { position: flat(localAnchor(plan, joint, joint.b)) },
            ...limitOf(joint.limit),
        });
    }
    const moving = movingBodies(plan, bodies);
    const poses = new Float32Array(4 * moving.length);
    return {
        step() {
            world.step(plan.timeStep);
        },
        readPoses() {
            world.readPoses(poses, moving);
        },
        castRays(rays) {
            let hits = 0;
            for (const { origin, translation } of rays) if (world.castRay(flat(origin), flat(translation))) ++hits;
            return hits;
        },
        pose(index) {
            const body = world.body(at(bodies, index));
            const [cosine, sine] = body.rotation();
            return flatPose(...body.position(), Math.atan2(sine, cosine));
        },
        free() {
            world.free();
        },
    };
}

/**
 * @param {Plan} plan
 * @returns {Simulation}
 */
function build3(plan) {
    const world = new World3({ gravity: plan.gravity, substeps: plan.substeps, sleeping: plan.sleeping });
    const shapes = plan.shapes.map((shape) => {
        if (shape.kind === 'mesh') return Mesh.fromTriangles(shape.points, shape.indices);
        return 'points' in shape ? Hull3.fromPoints(shape.points) : shape;
    });
    const bodies = plan.bodies.map(({ type, position, velocity, spin, collides, colliders }) => {
        const body = world.createBody({ type, position, linearVelocity: velocity, angularVelocity: spin });
        for (const { shape, offset } of colliders) {
            world.createCollider(body, at(shapes, shape), { pose: { position: offset }, ...surface(plan, collides) });
        }
        return body;
    });
    for (const joint of plan.joints) {
        const ends = {
            bodyA: at(bodies, joint.a),
            bodyB: at(bodies, joint.b),
            frameA: { position: localAnchor(plan, joint, joint.a) },
            frameB: { position: localAnchor(plan, joint, joint.b) },
        };
        if (joint.ball) world.createJoint({ kind: 'ball', ...ends });
        else world.createJoint({ kind: 'hinge', ...ends, ...limitOf(joint.limit) });
    }
    const moving = movingBodies(plan, bodies);
    const poses = new Float32Array(7 * moving.length);
    return {
        step() {
            world.step(plan.timeStep);
        },
        readPoses() {
            world.readPoses(poses, moving);
        },
        castRays(rays) {
            let hits = 0;
            for (const { origin, translation } of rays) if (world.castRay(origin, translation)) ++hits;
            return hits;
        },
        pose(index) {
            const body = world.body(at(bodies, index));
            return { position: body.position(), rotation: body.rotation() };
        },
        free() {
            world.free();
        },
    };
}

/**
 * @param {Plan} plan
 * @param {boolean} collides
 */
function surface({ density, friction }, collides) {
    return { density, material: { friction }, filter: collides ? {} : { mask: 0 } };
}

/** @param {[number, number] | null} limit */
function limitOf(limit) {
    return limit === null ? {} : { limit: { min: limit[0], max: limit[1] } };
}

/** @type {Engine[]} */
export const engines = [
    { name: 'Strobe', dimension: 2, build: build2 },
    { name: 'Strobe', dimension: 3, build: build3 },
];
