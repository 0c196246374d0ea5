// What has no world to report to repairs a bad number silently in C++. JavaScript can throw instead.

import { mustBe } from './errors.js';

/** Throws for a number that is out of range. Anything else is left to its codec. */
export type RangeCheck = (value: unknown) => void;

function where(holds: (value: number) => boolean, requirement: string): RangeCheck {
    return (value) => {
        if (typeof value === 'number' && !holds(value)) throw mustBe(value, requirement);
    };
}

function between(min: number, max: number): RangeCheck {
    return where((value) => value >= min && value <= max, `from ${min} to ${max}`);
}

function atLeast(min: number): RangeCheck {
    return where((value) => value >= min, `at least ${min}`);
}

const MAX_STEP_HISTORY = 2 ** 16;

/** By `Struct.field` or `Class.method.parameter`. */
export const RANGES: ReadonlyMap<string, RangeCheck> = new Map([
    ['FixedTimestepDef.dt', between(1e-9, 1000)],
    ['FixedTimestepDef.maxSteps', atLeast(1)],
    // A negative time is no fault: a browser's first frame may be stamped before the clock was read.
    ['FixedTimestep.advance.seconds', where(Number.isFinite, 'finite')],
    ['StepHistoryDef.steps', between(1, MAX_STEP_HISTORY)],
    ['SpikeRecorderDef.budget', atLeast(0)],
    ['SpikeRecorderDef.medianMultiple', where((value) => value === 0 || value >= 1, '0, or at least 1')],
    ['SpikeRecorderDef.floor', atLeast(0)],
    ['SpikeRecorderDef.stepsBefore', between(0, MAX_STEP_HISTORY - 1)],
    ['SpikeRecorderDef.stepsAfter', between(0, MAX_STEP_HISTORY)],
    ['SpikeRecorderDef.maxSpikes', atLeast(1)],
    ['SpikeRecorderDef.history', between(1, MAX_STEP_HISTORY)],
    ['SpikeRecorder.setBudget.budget', atLeast(0)],
]);

/** Fields that must be less than another of their struct, if they are given. */
export const LESS_THAN: ReadonlyMap<string, string> = new Map([['SpikeRecorderDef.stepsBefore', 'history']]);
