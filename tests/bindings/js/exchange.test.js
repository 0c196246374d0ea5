import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { buildScene } from './scene.js';
import { run, worldFor } from './support.js';

function native(action, dimensions, name) {
    const printed = execFileSync(process.env.STROBE_PEER, [action, dimensions, `${name}.world`, `${name}.recording`]);
    return String(printed).trim().split('\n').map(BigInt);
}

for (const [entry, dimensions] of [
    ['', 2],
    ['', 3],
    ['/2d', 2],
    ['/3d', 3],
]) {
    const strobe = await (await import(`strobe-physics${entry}`)).init();
    const [World, Snapshot, Recording, Replay] = ['World', 'Snapshot', 'Recording', 'Replay'].map(
        (name) => strobe[name + dimensions],
    );
    const title = `strobe-physics${entry} in ${dimensions}D`;

    test(`${title} goes on from native bytes, and replays a native recording`, (t) => {
        const [saved, later] = native('write', dimensions, 'native');
        const world = worldFor(t, {}, World);
        world.restore(Snapshot.fromBytes(readFileSync('native.world')));
        assert.equal(world.stateHash(), saved);
        run(world, 60);
        assert.equal(world.stateHash(), later);

        const replay = new Replay(Recording.fromBytes(readFileSync('native.recording')));
        while (replay.step());
        assert.equal(replay.firstDifference(), null);
        assert.equal(replay.world().stateHash(), saved);
    });

    test(`${title} builds the scene bit for bit, and native takes its bytes and its recording`, (t) => {
        const world = worldFor(t, {}, World);
        world.startRecording();
        buildScene(strobe, world, dimensions);
        run(world, 60);
        const snapshot = new Snapshot();
        world.save(snapshot);
        assert.ok(snapshot.toBytes() instanceof Uint8Array);
        writeFileSync('web.world', snapshot.toBytes());
        writeFileSync('web.recording', world.recording().toBytes());
        run(world, 60);

        const hashes = [snapshot.stateHash(), world.stateHash()];
        assert.deepEqual(native('read', dimensions, 'web'), hashes);
        assert.deepEqual(native('write', dimensions, 'native'), hashes);
    });
}
