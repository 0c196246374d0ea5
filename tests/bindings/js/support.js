import assert from 'node:assert/strict';

import { init, StrobeError } from 'strobe-physics';

export const strobe = await init();
export const ball = { kind: 'ball', radius: 0.5 };

/** A world that is freed when the test ends. */
export function worldFor(test, def, World = strobe.World3) {
    const world = new World(def);
    test.after(() => world.free());
    return world;
}

export function add(world, shape, position, def = {}, colliderDef = {}) {
    const body = world.createBody({ position, ...def });
    return { body, collider: world.createCollider(body, shape, colliderDef) };
}

export function addGround(world) {
    return add(world, { kind: 'plane' }, undefined, { type: 'static' });
}

export function run(world, steps) {
    for (let i = 0; i < steps; ++i) world.step(1 / 60);
}

export function near(actual, expected, tolerance = 0.01) {
    assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export function refuses(call, message, code) {
    assert.throws(call, (error) => {
        assert.ok(error instanceof StrobeError && error instanceof Error, error);
        assert.match(error.message, message);
        if (code) assert.equal(error.code, code);
        return true;
    });
}
