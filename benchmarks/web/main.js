// Times the shared scenes under Node, on Strobe and its peers. docs/web.md has the method.
//
//   scripts/web bench [PATTERN] [--rounds N] [--size S] [--steps N]

import { parseArgs } from 'node:util';

import * as havok from './engines/havok.js';
import * as jolt from './engines/jolt.js';
import * as rapier2d from './engines/rapier2d.js';
import * as rapier3d from './engines/rapier3d.js';
import * as strobe from './engines/strobe.js';
import { at, loadPlan } from './plan.js';
import { race } from './race.js';
import { faultOf, median } from './verdict.js';

/** @import { Engine } from './plan.js' */

const SCENES = ['pyramid', 'pyramids', 'pile', 'drum', 'small', 'net', 'chains', 'terrain', 'city', 'rays'];

const { values, positionals } = parseArgs({
    options: {
        rounds: { type: 'string', default: '1' },
        size: { type: 'string', default: '1' },
        steps: { type: 'string', default: 'Infinity' },
    },
    allowPositionals: true,
});
const pattern = new RegExp(positionals[0] ?? '');
const rounds = Number(values.rounds);
const size = Number(values.size);
const mostSteps = Math.floor(Number(values.steps));
if (!(mostSteps >= 1)) throw new RangeError(`--steps is ${values.steps}, and must be 1 or more`);
if (!Number.isInteger(rounds) || rounds < 1)
    throw new RangeError(`--rounds is ${values.rounds}, and must be 1 or more`);
if (!(size >= 0.01)) throw new RangeError(`--size is ${values.size}, and must be 0.01 or more`);

/** @param {(string | number)[]} cells */
function printRow(cells) {
    console.log(`| ${cells.join(' | ')} |`);
}

/** @param {number} value */
function figure(value) {
    return value >= 1000 ? value.toFixed(0) : value.toPrecision(3);
}

/**
 * Prints the scene's row, and returns the fastest peer's time over Strobe's.
 * @param {string} scene
 * @param {Engine[]} engines Strobe is first.
 */
function compare(scene, engines) {
    // V8 optimises WebAssembly only once it has run for a while, so the scene's start is played first, and not counted.
    const plan = loadPlan(scene, size);
    plan.steps = Math.min(plan.steps, mostSteps);
    race(engines, { ...plan, steps: Math.ceil(plan.steps / 10) });
    const races = Array.from({ length: rounds }, () => race(engines, plan));
    const last = at(races, rounds - 1);
    const faults = last.map((outcome) => faultOf(plan, outcome, last));
    if (faults[0] !== null) {
        console.error(`Strobe broke ${scene}: ${String(faults[0])}`);
        process.exitCode = 1;
    }
    // A peer that broke the scene is left out. If all did, they stay in, which can only count against Strobe.
    const peers = [...engines.keys()].slice(1);
    const sound = peers.filter((peer) => faults[peer] === null);
    /** @param {number[]} rivals */
    const speedUpOver = (rivals) =>
        median(
            races.map((all) => Math.min(...rivals.map((peer) => at(all, peer).milliseconds)) / at(all, 0).milliseconds),
        );
    const speedUps = { overSound: speedUpOver(sound.length > 0 ? sound : peers), overAny: speedUpOver(peers) };
    const times = faults.map((fault, engine) => {
        const time = figure(median(races.map((all) => at(all, engine).milliseconds)));
        return fault === null ? time : `${time} (${fault})`;
    });
    const quality = `${plan.rays.length > 0 ? 'hits' : plan.measure.replace('none', 'height')} ${last.map((outcome) => figure(outcome.quality)).join(', ')}`;
    printRow([`\`${scene}\``, ...times, speedUps.overSound.toFixed(2), quality]);
    return speedUps;
}

/** @param {number[]} ratios */
function geometricMean(ratios) {
    return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}

let hasRun = false;
for (const dimension of [2, 3]) {
    const scenes = SCENES.map((name) => `${dimension}d/${name}`).filter((scene) => pattern.test(scene));
    if (scenes.length === 0) continue;
    hasRun = true;
    const engines = [strobe, rapier2d, rapier3d, havok, jolt]
        .flatMap((module) => module.engines)
        .filter((engine) => engine.dimension === dimension);
    const heads = ['Scene', ...engines.map((engine) => `${engine.name}, ms`), 'Speed-up', 'Quality'];
    printRow(heads);
    printRow(heads.map(() => '---'));
    const speedUps = scenes.map((scene) => compare(scene, engines));
    const overSound = geometricMean(speedUps.map((each) => each.overSound)).toFixed(2);
    const overAny = geometricMean(speedUps.map((each) => each.overAny)).toFixed(2);
    console.log(
        `\nGeometric mean in ${dimension}D: ${overSound}, or ${overAny} if peers that broke a scene count too.\n`,
    );
}
if (!hasRun) throw new RangeError(`no scene matches ${pattern.source}`);
// Jolt's idle workers would keep Node alive.
process.exit();
