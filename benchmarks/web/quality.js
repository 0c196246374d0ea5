// How well an engine ran a scene. The measures are those of samples/scenes/quality.hpp.

import { at, localAnchor, subtract } from './plan.js';

/** @import { Plan, Pose, Vector } from './plan.js' */

/**
 * @param {Pose['rotation']} rotation
 * @param {Vector} vector
 * @returns {Vector}
 */
function rotate([x, y, z, w], [a, b, c]) {
    const [p, q, r] = [2 * (y * c - z * b), 2 * (z * a - x * c), 2 * (x * b - y * a)];
    return [a + w * p + y * r - z * q, b + w * q + z * p - x * r, c + w * r + x * q - y * p];
}

/** @param {number[]} numbers NaN if any is. */
function greatest(numbers) {
    return numbers.reduce((a, b) => Math.max(a, b), 0);
}

/**
 * @param {Plan} plan
 * @param {Pose[]} poses
 */
function dynamicBodies(plan, poses) {
    return plan.bodies.flatMap(({ type, position }, index) =>
        type === 'dynamic' ? [{ start: position, end: at(poses, index).position }] : [],
    );
}

/**
 * The farthest that a body moved, the bodies' mean height or the widest gap in a joint, in metres.
 * @param {Plan} plan
 * @param {Pose[]} poses One for each body.
 */
export function measure(plan, poses) {
    const bodies = dynamicBodies(plan, poses);
    if (plan.measure === 'drift') return greatest(bodies.map(({ start, end }) => Math.hypot(...subtract(end, start))));
    if (plan.measure !== 'gap') return bodies.reduce((sum, { end }) => sum + end[1], 0) / bodies.length;
    return greatest(
        plan.joints.map((joint) => {
            const arm = (/** @type {number} */ body) =>
                rotate(at(poses, body).rotation, localAnchor(plan, joint, body));
            const between = subtract(at(poses, joint.b).position, at(poses, joint.a).position);
            return Math.hypot(...subtract(between, subtract(arm(joint.a), arm(joint.b))));
        }),
    );
}

/**
 * How many dynamic bodies are outside the enclosure, under the lowest point of uneven ground, or nowhere.
 * @param {Plan} plan
 * @param {Pose[]} poses
 */
export function countEscaped(plan, poses) {
    const ground = plan.shapes.flatMap((shape) =>
        shape.kind === 'chain' || shape.kind === 'mesh' ? shape.points : [],
    );
    const floor = ground.length > 0 ? -greatest(ground.map((point) => -point[1])) : -Infinity;
    const { enclosure } = plan;
    /** @param {Vector} point */
    const isEnclosed = (point) => {
        if (enclosure === null) return true;
        const { position, rotation } = at(poses, enclosure.body);
        const local = rotate([rotation[0], rotation[1], rotation[2], -rotation[3]], subtract(point, position));
        return local
            .slice(0, plan.dimension)
            .every((value, axis) => value >= at(enclosure.min, axis) && value <= at(enclosure.max, axis));
    };
    return dynamicBodies(plan, poses).filter(({ end }) => !(end[1] >= floor && isEnclosed(end))).length;
}
