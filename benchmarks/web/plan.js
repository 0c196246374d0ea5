// A scene as describe.cpp prints it, and what an engine must do to run one. In 2D, z is 0.

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/**
 * @typedef {[x: number, y: number, z: number]} Vector
 * @typedef {{ kind: 'ball', radius: number }
 *     | { kind: 'capsule', a: Vector, b: Vector, radius: number }
 *     | { kind: 'box', halfExtents: Vector }
 *     | { kind: 'hull' | 'chain', points: Vector[] }
 *     | { kind: 'mesh', points: Vector[], indices: number[] }} ShapePlan
 * @typedef {{ shape: number, offset: Vector }} ColliderPlan
 * @typedef {{ type: 'static' | 'kinematic' | 'dynamic', position: Vector, velocity: Vector, spin: Vector,
 *     collides: boolean, colliders: ColliderPlan[] }} BodyPlan
 * @typedef {{ a: number, b: number, anchor: Vector, ball: boolean, limit: [number, number] | null }} JointPlan
 *     A ball joint, or a hinge about z.
 * @typedef {{ origin: Vector, translation: Vector }} Ray
 */

/**
 * @typedef {object} Plan
 * @property {2 | 3} dimension
 * @property {number} steps
 * @property {number} untimedSteps
 * @property {'none' | 'drift' | 'height' | 'gap'} measure
 * @property {Vector} gravity
 * @property {number} timeStep
 * @property {number} substeps
 * @property {boolean} sleeping
 * @property {number} friction
 * @property {number} density
 * @property {number} contactsPerBody
 * @property {ShapePlan[]} shapes
 * @property {BodyPlan[]} bodies
 * @property {JointPlan[]} joints
 * @property {{ body: number, min: Vector, max: Vector } | null} enclosure In that body's frame.
 * @property {Ray[][]} rays A round is timed in place of each step, if there are any.
 */

/** @typedef {{ position: Vector, rotation: [x: number, y: number, z: number, w: number] }} Pose */

/**
 * @typedef {object} Simulation
 * @property {() => void} step
 * @property {() => void} readPoses Copies those of `movingBodies` into a typed array, in the engine's own form.
 * @property {(rays: Ray[]) => number} castRays One call for each closest hit. Returns how many hit.
 * @property {(body: number) => Pose} pose Not timed.
 * @property {() => void} free
 */

/** @typedef {{ name: string, dimension: 2 | 3, build: (plan: Plan) => Simulation }} Engine */

/**
 * @param {string} scene Such as 3d/pile.
 * @param {number} size Multiplies the number of bodies.
 * @returns {Plan}
 */
export function loadPlan(scene, size) {
    const program = fileURLToPath(new URL('../../build/web/bin/strobe-describe.cjs', import.meta.url));
    const text = execFileSync(process.execPath, [program, scene, String(size)], {
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
    });
    /** @type {unknown} */
    const plan = JSON.parse(text);
    return /** @type {Plan} */ (plan);
}

/**
 * @template Item
 * @param {readonly Item[]} items
 * @param {number} index
 * @returns {Item}
 */
export function at(items, index) {
    const item = items[index];
    if (item === undefined) throw new RangeError(`there is no item ${index}`);
    return item;
}

/**
 * Those that a game would draw again. Where bodies sleep, only the kinematic ones move. Every engine is told so, since
 * not all can say which bodies are awake.
 * @template Body
 * @param {Plan} plan
 * @param {Body[]} bodies One for each of the plan's.
 */
export function movingBodies(plan, bodies) {
    return bodies.filter((_, index) => {
        const { type } = at(plan.bodies, index);
        return type === 'kinematic' || (type === 'dynamic' && !plan.sleeping);
    });
}

/**
 * @param {Vector} a
 * @param {Vector} b
 * @returns {Vector}
 */
export function subtract(a, b) {
    return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

/**
 * Bodies start unrotated.
 * @param {Plan} plan
 * @param {JointPlan} joint
 * @param {number} body
 */
export function localAnchor(plan, joint, body) {
    return subtract(joint.anchor, at(plan.bodies, body).position);
}

/**
 * For engines whose capsules stand along y. Those of the scenes lie along x, about the origin.
 * @param {{ a: Vector, b: Vector }} capsule
 */
export function halfLengthAlongX({ a, b }) {
    if (a[0] !== -b[0] || [a[1], a[2], b[1], b[2]].some(Boolean)) throw new Error('a capsule does not lie along x');
    return Math.abs(b[0]);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} angle
 * @returns {Pose}
 */
export function flatPose(x, y, angle) {
    return { position: [x, y, 0], rotation: [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)] };
}
