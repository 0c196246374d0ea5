import * as Rapier from '@dimforge/rapier3d-simd-compat';

import { at, halfLengthAlongX, localAnchor, movingBodies } from '../plan.js';

/** @import { BodyPlan, Engine, Plan, ShapePlan, Simulation, Vector } from '../plan.js' */

await Rapier.init();

/** @param {Vector} vector */
function toVector([x, y, z]) {
    return { x, y, z };
}

/** @param {ShapePlan} shape */
function describeShape(shape) {
    const { ColliderDesc } = Rapier;
    if (shape.kind === 'ball') return ColliderDesc.ball(shape.radius);
    if (shape.kind === 'box') return ColliderDesc.cuboid(...shape.halfExtents);
    if (shape.kind === 'capsule') {
        return ColliderDesc.capsule(halfLengthAlongX(shape), shape.radius).setRotation({
            x: 0,
            y: 0,
            z: Math.SQRT1_2,
            w: Math.SQRT1_2,
        });
    }
    const points = new Float32Array(shape.points.flat());
    if (shape.kind === 'mesh')
        return ColliderDesc.trimesh(points, new Uint32Array(shape.indices), Rapier.TriMeshFlags.FIX_INTERNAL_EDGES);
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
                .setTranslation(...position)
                .setLinvel(...velocity)
                .setAngvel(toVector(spin))
                .setCanSleep(plan.sleeping),
        );
        for (const { shape, offset } of colliders) {
            const placed = at(shapes, shape).setTranslation(...offset);
            world.createCollider(placed.setCollisionGroups(collides ? 0xffffffff : 0), body);
        }
        return body;
    });
    for (const joint of plan.joints) {
        const a = toVector(localAnchor(plan, joint, joint.a));
        const b = toVector(localAnchor(plan, joint, joint.b));
        const data = joint.ball
            ? Rapier.JointData.spherical(a, b)
            : Rapier.JointData.revolute(a, b, { x: 0, y: 0, z: 1 });
        const made = world.createImpulseJoint(data, at(bodies, joint.a), at(bodies, joint.b), true);
        made.setContactsEnabled(false);
        if (joint.limit !== null && made instanceof Rapier.RevoluteImpulseJoint) made.setLimits(...joint.limit);
    }
    const moving = movingBodies(plan, bodies);
    const poses = new Float32Array(7 * moving.length);
    const position = { x: 0, y: 0, z: 0 };
    const rotation = { x: 0, y: 0, z: 0, w: 1 };
    const ray = new Rapier.Ray(toVector([0, 0, 0]), toVector([0, 0, 0]));
    return {
        step() {
            // `world.step` also looks over every object for new soft bodies, which in a city takes longer than the step.
            world.physicsPipeline.step(
                world.gravity,
                world.integrationParameters,
                world.islands,
                world.broadPhase,
                world.narrowPhase,
                world.bodies,
                world.colliders,
                world.softBodies,
                world.impulseJoints,
                world.multibodyJoints,
                world.ccdSolver,
            );
        },
        readPoses() {
            let next = 0;
            for (const body of moving) {
                body.translation(position);
                body.rotation(rotation);
                poses[next++] = position.x;
                poses[next++] = position.y;
                poses[next++] = position.z;
                poses[next++] = rotation.x;
                poses[next++] = rotation.y;
                poses[next++] = rotation.z;
                poses[next++] = rotation.w;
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
            const p = at(bodies, index).translation();
            const q = at(bodies, index).rotation();
            return { position: [p.x, p.y, p.z], rotation: [q.x, q.y, q.z, q.w] };
        },
        free() {
            world.free();
        },
    };
}

/** @type {Engine[]} */
export const engines = [{ name: 'Rapier', dimension: 3, build }];
