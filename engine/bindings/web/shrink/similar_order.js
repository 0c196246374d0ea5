// gzip finds repeats only within 32 KB, and the instances of a template may be a megabyte apart. So this puts functions
// in a chain, each after those that hold the most of it.

/** Leaves room in the window for the function that follows. */
const WINDOW = 24_000;
/** The length of the runs of bytes that are compared. */
const RUN = 6;
/** A run that is in more functions than this is in almost any window, and says nothing. */
const MOST_HOLDERS = 200;
/** Keeps a tiny function from seeming the best match by a run or two. */
const SIZE_BIAS = 20;

/**
 * Hashes of the distinct runs in it.
 * @param {Uint8Array} body
 */
function runsOf(body) {
    /** @type {Set<number>} */
    const runs = new Set();
    for (let start = 0; start + RUN <= body.length; ++start) {
        let hash = 0;
        for (let i = start; i < start + RUN; ++i) hash = Math.imul(hash ^ (body[i] ?? 0), 0x9e3779b1) ^ (hash >>> 15);
        runs.add(hash >> 1);
    }
    return runs;
}

/**
 * @typedef {{ holders: Candidate[], inWindow: number }} Run `inWindow` counts the holders that are.
 * @typedef {{ index: number, size: number, runs: Run[], covered: number }} Candidate
 *     `covered` counts its runs that are in the window.
 */

/** @param {Uint8Array[]} bodies */
function candidatesOf(bodies) {
    /** @type {Map<number, Run>} */
    const runs = new Map();
    /** @type {Candidate[]} */
    const candidates = bodies.map((body, index) => {
        /** @type {Candidate} */
        const candidate = { index, size: body.length, runs: [], covered: 0 };
        for (const hash of runsOf(body)) {
            const run = runs.get(hash);
            if (run) run.holders.push(candidate);
            else runs.set(hash, { holders: [candidate], inWindow: 0 });
        }
        return candidate;
    });
    for (const run of runs.values()) {
        if (run.holders.length > 1 && run.holders.length <= MOST_HOLDERS)
            for (const holder of run.holders) holder.runs.push(run);
    }
    return candidates;
}

/**
 * @param {Candidate} candidate
 * @param {1 | -1} change Whether it enters the window or leaves it.
 */
function move(candidate, change) {
    for (const run of candidate.runs) {
        const wasIn = run.inWindow > 0;
        run.inWindow += change;
        if (wasIn !== run.inWindow > 0) for (const holder of run.holders) holder.covered += change;
    }
}

/** @param {Candidate} candidate */
function likeness({ covered, runs }) {
    return covered / (runs.length + SIZE_BIAS);
}

/**
 * The indices of the bodies, in an order that compresses well.
 * @param {Uint8Array[]} bodies
 */
export function similarOrder(bodies) {
    const waiting = candidatesOf(bodies);
    /** @type {Candidate[]} */
    const window = [];
    let windowSize = 0;
    return bodies.map(() => {
        const next = waiting.reduce((best, each) => (likeness(each) > likeness(best) ? each : best));
        waiting.splice(waiting.indexOf(next), 1);
        move(next, 1);
        window.push(next);
        windowSize += next.size;
        while (window[0] && windowSize - window[0].size >= WINDOW) {
            move(window[0], -1);
            windowSize -= window[0].size;
            window.shift();
        }
        return next.index;
    });
}
