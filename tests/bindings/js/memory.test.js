import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { mock, test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';

import { init } from 'strobe-physics/3d';

import { buildScene } from './scene.js';
import { add, addGround, ball, run } from './support.js';

/** An engine of its own, with its memory. */
async function fresh() {
    const instantiate = mock.method(WebAssembly, 'instantiate');
    const strobe = await init({ wasm: readFileSync('node_modules/strobe-physics/strobe3d.wasm') });
    const { exports } = await instantiate.mock.calls[0].result;
    instantiate.mock.restore();
    return { strobe, exports };
}

async function collect() {
    for (let i = 0; i < 4; ++i) {
        await setImmediate();
        globalThis.gc();
    }
}

/** How much of the memory is in use, found by taking all the rest. */
function bytesInUse({ memory, malloc, free }) {
    const size = memory.buffer.byteLength;
    const blocks = [];
    while (memory.buffer.byteLength === size) blocks.push(malloc(60));
    blocks.forEach((block) => free(block));
    return size - 64 * blocks.length;
}

test('poses are those of the bodies, before and after memory grows', async () => {
    const { strobe, exports } = await fresh();
    const world = new strobe.World3();
    const bodies = [0, 1, 2].map((i) => add(world, ball, [2 * i, 0, 0], { angularVelocity: [1, 2, i] }).body);
    const poses = new Float32Array(21);
    const flat = (ids, fraction) =>
        ids.flatMap((id) => Object.values(world.body(id).interpolatedPose(fraction)).flat());
    run(world, 5);
    assert.equal(world.readPoses(poses), 3);
    assert.deepEqual([...poses], flat(bodies, 1));

    const size = exports.memory.buffer.byteLength;
    while (exports.memory.buffer.byteLength < 4 * size) add(world, ball, [0, 100, 0], { enabled: false });
    assert.deepEqual([...poses], flat(bodies, 1));
    run(world, 1);
    assert.equal(world.readPoses(poses, bodies.toReversed(), 0.25), 3);
    assert.deepEqual([...poses], flat(bodies.toReversed(), 0.25));
    assert.equal(world.readPoses(poses, []), 0);
    world.free();
});

/** Fails unless `frame(i)` comes to make at most 4 bytes of garbage. */
function assertNoGarbage(frame) {
    const frames = 1000;
    const garbage = () => {
        globalThis.gc();
        const before = getHeapStatistics().used_heap_size;
        for (let i = 0; i < frames; ++i) frame(i);
        return getHeapStatistics().used_heap_size - before;
    };
    // Until V8 has optimised the loop, it boxes each float.
    let rounds = 0;
    for (let made = garbage(); made < 0 || made > 4 * frames; made = garbage()) {
        assert.ok(++rounds < 100, `${made / frames} bytes a frame`);
    }
}

test('reading poses makes no garbage', async () => {
    const world = new (await init()).World3();
    const bodies = Array.from({ length: 200 }, () => world.createBody());
    const poses = new Float32Array(7 * bodies.length);
    assertNoGarbage((i) => world.readPoses(poses, i % 2 ? bodies : undefined));
    world.free();
});

test('a step that is not timed makes no garbage', async () => {
    const world = new (await init()).World3({ sleeping: false });
    addGround(world);
    add(world, ball, [0, 0.5, 0]);
    world.setProfileLevel('off');
    assertNoGarbage(() => world.step(1 / 60));
    world.free();
});

test('a step is timed in the milliseconds of performance.now', async (t) => {
    const world = new (await init()).World3();
    let now = 0;
    const clock = t.mock.method(performance, 'now', () => (now += 1000));
    world.step(1 / 60);
    const { step } = world.stats();
    assert.ok(step >= 1000 && step < 1000 * clock.mock.callCount(), `${step} ms`);
    world.free();
});

test('disposing of a world frees it', async () => {
    const world = new (await init()).World3();
    world[Symbol.dispose]();
    assert.throws(() => world.step(1), /has been freed/);
});

test('a trap in readPoses stops the engine', async (t) => {
    const { instantiate } = WebAssembly;
    t.mock.method(WebAssembly, 'instantiate', async (...given) => {
        const { exports } = await instantiate(...given);
        // The real function, on a world that lies outside the memory.
        const readPoses = (_, ...rest) => exports.strobe_world3_read_poses(2 ** 31, ...rest);
        return { exports: { ...exports, strobe_world3_read_poses: readPoses } };
    });
    const world = new (await init({ wasm: readFileSync('node_modules/strobe-physics/strobe3d.wasm') })).World3();
    assert.throws(
        () => world.readPoses(new Float32Array(7)),
        (error) => /Strobe has stopped/.test(error.message) && error.cause instanceof WebAssembly.RuntimeError,
    );
    assert.throws(() => world.step(1), /Strobe has stopped/);
});

test('nothing leaks, though only worlds are freed by hand', async () => {
    const { strobe, exports } = await fresh();
    const session = () => {
        const world = new strobe.World3({ filterPair: () => world !== null });
        world.startRecording();
        buildScene(strobe, world, 3);
        const recorder = new strobe.SpikeRecorder({ budget: 1e-6 });
        run(world, 2);
        recorder.record(world)?.report();
        const snapshot = new strobe.Snapshot3();
        world.save(snapshot);
        strobe.Snapshot3.fromBytes(snapshot.toBytes());
        const replay = new strobe.Replay3(world.recording(), { onError: () => replay.free() });
        replay.step();
        world.draw({ line() {}, shape() {} });
        world.overlapShape({ kind: 'hull', points: [0, 0, 0, 9, 0, 0, 0, 9, 0, 0, 0, 9] }, {});
        assert.throws(() => world.createCollider(null, { kind: 'hull', points: new Float32Array(30000) }));
        assert.throws(() => new strobe.World3({ substeps: 0 }));
        new strobe.Bridge(new strobe.Store()).publish(world.stats());
        world.free();
    };
    session();
    await collect();
    const before = bytesInUse(exports);
    for (let i = 0; i < 100; ++i) session();
    assert.ok(bytesInUse(exports) > before + 1e6, 'the measure sees what is not yet collected');
    await collect();
    const leaked = bytesInUse(exports) - before;
    assert.ok(leaked < 100 * 16, `${leaked} bytes`);
});
