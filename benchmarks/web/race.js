// Runs one scene on several engines, in turns.

import { at } from './plan.js';
import { countEscaped, measure } from './quality.js';

/** @import { Engine, Plan } from './plan.js' */

/**
 * @typedef {object} Outcome
 * @property {string} engine
 * @property {number} milliseconds The mean for a step with its poses read, or for a round of rays.
 * @property {number} quality The scene's measure, or how many rays hit.
 * @property {number} escaped
 */

/** A machine's speed drifts, so each engine takes this many turns at a scene. Each is long enough to fill the caches. */
const TURNS = 10;

/**
 * @param {Engine[]} engines
 * @param {Plan} plan
 * @returns {Outcome[]}
 */
export function race(engines, plan) {
    const runs = engines.map((engine) => ({ engine: engine.name, simulation: engine.build(plan), time: 0, hits: 0 }));
    for (const { simulation } of runs) {
        for (let step = 0; step < plan.untimedSteps; ++step) simulation.step();
    }
    for (let turn = 0; turn < TURNS; ++turn) {
        const first = Math.floor((plan.steps * turn) / TURNS);
        const end = Math.floor((plan.steps * (turn + 1)) / TURNS);
        for (const run of runs) {
            const start = performance.now();
            for (let step = first; step < end; ++step) {
                if (plan.rays.length > 0) {
                    run.hits += run.simulation.castRays(at(plan.rays, step));
                } else {
                    run.simulation.step();
                    run.simulation.readPoses();
                }
            }
            run.time += performance.now() - start;
        }
    }
    return runs.map(({ engine, simulation, time, hits }) => {
        const poses = plan.bodies.map((_, body) => simulation.pose(body));
        simulation.free();
        const quality = plan.rays.length > 0 ? hits : measure(plan, poses);
        return { engine, milliseconds: time / plan.steps, quality, escaped: countEscaped(plan, poses) };
    });
}
