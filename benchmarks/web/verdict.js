// Whether a time counts. An engine that let the scene fall apart had other work to do than the rest.

/** @import { Outcome } from './race.js' */
/** @import { Plan } from './plan.js' */

// In metres. They are loose, and catch only a broken scene: docs/benchmarks.md compares accuracy.
const GREATEST_DRIFT = 1;
const WIDEST_GAP = 0.2;

// As shares of the engines' median.
const HEIGHT_TOLERANCE = 0.15;
const HITS_TOLERANCE = 0.01;

/** @param {number[]} numbers */
export function median(numbers) {
    const sorted = [...numbers].sort((a, b) => a - b);
    const middle = (sorted.length - 1) / 2;
    return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

/**
 * @param {Plan} plan
 * @param {Outcome} outcome
 * @param {Outcome[]} all
 * @returns {string | null} What went wrong.
 */
export function faultOf(plan, { quality, escaped }, all) {
    const usual = median(all.map((outcome) => outcome.quality));
    const differsBy = (/** @type {number} */ share) => !(Math.abs(quality - usual) <= share * Math.abs(usual));
    if (escaped > 0) return `lost ${escaped} bodies`;
    if (plan.rays.length > 0) return differsBy(HITS_TOLERANCE) ? `${quality} rays hit, not ${usual}` : null;
    if (plan.measure === 'drift' && !(quality <= GREATEST_DRIFT)) return `a box moved ${quality.toFixed(2)} m`;
    if (plan.measure === 'gap' && !(quality <= WIDEST_GAP)) return `a joint opened ${quality.toFixed(2)} m`;
    if (plan.measure === 'height' && differsBy(HEIGHT_TOLERANCE))
        return `the pile's mean height is ${quality.toFixed(2)} m`;
    return null;
}
