import * as Rapier from '@dimforge/rapier2d-simd-compat';

import { at, flatPose, halfLengthAlongX, localAnchor, movingBodies } from '../plan.js';

/** @import { BodyPlan, Engine, Plan, ShapePlan, Simulation, Vector } from '../plan.js' */

await Rapier.init();

/** @param {Vector} vector */
function toVector([x, y]) {
    return { x, y };
}

/** @param {ShapePlan} shape */
function describeShape(shape) {
    const { ColliderDesc } = Rapier;
    if (shape.kind === 'ball') return ColliderDesc.ball(shape.radius);
    if (shape.kind === 'box') return ColliderDesc.cuboid(shape.halfExtents[0], shape.halfExtents[1]);
    if (shape.kind === 'capsule') {
        return ColliderDesc.capsule(halfLengthAlongX(shape), shape.radius).setRotation(Math.PI / 2);
    }
    const points = new Float32Array(shape.points.flatMap(([x, y]) => [x, y]));
    if (shape.kind === 'chain') return ColliderDesc.polyline(points);
    const hull = ColliderDesc.convexHull(points);
    if (hull === null) throw new Error('Rapier made no hull');
    return hull;
}

/** @param {BodyPlan['type']} type */
function describeBody(type) {
    if (type === 'static') return Rapier.RigidBodyDesc.fixed();
    return type === 'dynamic' ? Rapier.RigidBodyDesc.dynamic() : Rapier.RigidBodyDesc.kinematicVelocityBased();
}

/**
 * @param {Plan} plan
 * @returns {Simulation}
 */
function build(plan) {
    const world = new Rapier.World(toVector(plan.gravity));
    world.timestep = plan.timeStep;
    const shapes = plan.shapes.map((shape) => describeShape(shape).setDensity(plan.density).setFriction(plan.friction));
    const bodies = plan.bodies.map(({ type, position, velocity, spin, collides, colliders }) => {
        const body = world.createRigidBody(
            describeBody(type)
                .setTranslation(position[0], position[1])
                .setLinvel(velocity[0], velocity[1])
                .setAngvel(spin[2])
                .setCanSleep(plan.sleeping),
        );
        for (const { shape, offset } of colliders) {
            const placed = at(shapes, shape).setTranslation(offset[0], offset[1]);
            world.createCollider(placed.setCollisionGroups(collides ? 0xffffffff : 0), body);
        }
        return body;
    });
    for (const joint of plan.joints) {
        const a = toVector(localAnchor(plan, joint, joint.a));
        const b = toVector(localAnchor(plan, joint, joint.b));
        const data = Rapier.JointData.revolute(a, b);
        const made = world.createImpulseJoint(data, at(bodies, joint.a), at(bodies, joint.b), true);
        made.setContactsEnabled(false);
        if (joint.limit !== null && made instanceof Rapier.RevoluteImpulseJoint) made.setLimits(...joint.limit);
    }
    const moving = movingBodies(plan, bodies);
    const poses = new Float32Array(3 * moving.length);
    const ray = new Rapier.Ray(toVector([0, 0, 0]), toVector([0, 0, 0]));
    return {
        step() {
            world.step();
        },
        readPoses() {
            let next = 0;
            for (const body of moving) {
                const { x, y } = body.translation();
                poses[next++] = x;
                poses[next++] = y;
                poses[next++] = body.rotation();
            }
        },
        castRays(rays) {
            let hits = 0;
            for (const { origin, translation } of rays) {
                ray.origin = toVector(origin);
                ray.dir = toVector(translation);
                if (world.castRayAndGetNormal(ray, 1, true) !== null) ++hits;
            }
            return hits;
        },
        pose(index) {
            const { x, y } = at(bodies, index).translation();
            return flatPose(x, y, at(bodies, index).rotation());
        },
        free() {
            world.free();
        },
    };
}

/** @type {Engine[]} */
export const engines = [{ name: 'Rapier', dimension: 2, build }];
