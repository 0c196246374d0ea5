import assert from 'node:assert/strict';
import { test } from 'node:test';

import { init } from 'strobe-physics';

import { add, addGround, ball, near, refuses, run, strobe, worldFor } from './support.js';

test('a bad argument throws an error that names it, and changes nothing', (t) => {
    const world = worldFor(t);
    const gone = world.createBody();
    world.destroy(gone);
    const { body, collider } = add(world, ball, [0, 0, 0]);
    const hinge = world.createJoint({ kind: 'hinge', bodyB: body });
    const hash = world.stateHash();
    const shaped = (shape) => () => world.createCollider(body, shape);
    const cases = [
        [
            () => world.createBody({ postion: [0, 0, 0] }),
            /^World3.createBody: def.postion is unknown. The fields are type, position,/,
        ],
        [() => world.createBody({ linear_velocity: [0, 0, 0] }), /It is spelt linearVelocity/],
        [() => world.createBody({ position: [0, 0] }), /def.position is an array of 2, but must be an array of 3/],
        [() => world.createBody({ position: { x: 0, y: 0, z: 0 } }), /def.position is an object/],
        [() => world.createBody({ position: [0, '1', 0] }), /def.position\[1\] is "1", but must be a number/],
        [() => world.createBody({ position: [0, NaN, 0] }), /^World::create_body: position is .*nan/i],
        [
            () => world.createBody({ type: 'fixed' }),
            /def.type is "fixed", but must be one of 'dynamic', 'kinematic', 'static'/,
        ],
        [() => world.createBody({ bullet: 1 }), /def.bullet is 1, but must be true or false/],
        [() => world.createBody({ substeps: 1.5 }), /def.substeps is 1.5, but must be a whole number/],
        [() => world.createBody({ userData: -1 }), /def.userData is -1/],
        [() => world.createBody({ name: 'a\0b' }), /no null character/],
        [() => world.createBody([]), /def is an array of 0, but must be an object/],
        [() => world.createBody({}, {}), /given 2 arguments, but takes at most 1/],
        [() => world.step(), /World3.step: dt is undefined/],
        [() => world.step(-1), /^World::step: dt is -1/],
        [() => world.body(collider), /id is a ColliderId, but must be a BodyId/, 'invalid-id'],
        [() => world.body(3), /id is 3, but must be a BodyId/, 'invalid-id'],
        [() => world.body(gone).position(), /was destroyed/, 'invalid-id'],
        [() => world.destroy({}), /World3.destroy: id is an object/],
        [shaped({ kind: 'sphere' }), /shape.kind is "sphere", but must be one of 'ball'/],
        [shaped({ kind: 'ball', raduis: 1 }), /shape.raduis is unknown/],
        [shaped({ kind: 'ball', radius: -1 }), /radius is -1/],
        [shaped({ kind: 'hull', vertices: [] }), /shape has no points/],
        [shaped({ kind: 'hull', points: [], size: 1 }), /shape.size is unknown/],
        [shaped({ kind: 'hull', points: [[0, 0, 0]] }), /Hull/, 'invalid-geometry'],
        [shaped({ kind: 'hull', points: [0, 0, 0, 1] }), /a multiple of 3 numbers/],
        [shaped({ kind: 'mesh', vertices: [], indices: [], twoSides: true }), /twoSides is unknown/],
        [shaped(strobe.Hull2.fromPoints([0, 0, 1, 0, 0, 1])), /shape is a Hull2, but must be a Hull3/],
        [() => world.createJoint({ bodyB: body }), /def.kind is undefined, but must be one of .*'hinge'/],
        [() => world.createJoint({ kind: 'hinge', bodyB: body, limits: {} }), /def.limits is unknown/],
        [() => world.createJoint({ kind: 'hinge', bodyB: body }, [0, 0]), /anchor is an array of 2/],
        [() => world.joint(hinge).slider(), /asked for a slider joint, but this is a hinge/, 'wrong-kind'],
        [
            () => world.createVehicle({ body, wheels: [{}, { tyre: { grip: 1 } }] }),
            /def.wheels\[1\].tyre.grip is unknown/,
        ],
        [() => world.draw({}), /renderer.line is undefined, but must be a function/],
        [() => world.restore({}), /snapshot is an object, but must be a Snapshot3/],
        [() => world.readPoses([]), /poses is an array of 0, but must be a Float32Array/],
        [() => world.readPoses(new Float32Array(6)), /room for 0 poses, but there are 1/],
        [() => world.readPoses(new Float32Array(7), [gone]), /was destroyed/],
        [() => strobe.Snapshot3.fromBytes(new Uint8Array(64)), /Snapshot/, 'invalid-data'],
        [() => strobe.Vec3.length([NaN, 0, 0]), /is NaN, but must be a number/],
        [() => new strobe.World3({ substeps: 0 }), /substeps is 0/],
        [() => new strobe.Hull3(), /no constructor/],
    ];
    for (const each of cases) refuses(...each);
    assert.equal(world.stateHash(), hash);
});

test('a bad number outside a world throws, and one at the limit is kept', () => {
    const { FixedTimestep, SpikeRecorder, StepHistory, maxStepHistory: most } = strobe;
    const timestep = (field) => (value) => new FixedTimestep({ [field]: value })[field]();
    const recorder = (field, def) => (value) => new SpikeRecorder({ ...def, [field]: value }).def()[field];
    const setBudget = (value) => {
        const made = new SpikeRecorder();
        made.setBudget(value);
        return made.budget();
    };
    const cases = [
        ['def.dt', timestep('dt'), [Math.fround(1.0000001e-9), 1000], [0, -1, 9e-10, 1001, Infinity]],
        ['def.maxSteps', timestep('maxSteps'), [1], [0, -1]],
        ['seconds', (value) => new FixedTimestep({ dt: 1 }).advance(value), [0, 2], [Infinity, -Infinity]],
        ['def.steps', (steps) => new StepHistory({ steps }).capacity(), [1, most], [0, most + 1]],
        ['def.budget', recorder('budget'), [0, 4], [-1]],
        ['def.floor', recorder('floor'), [0], [-1]],
        ['def.medianMultiple', recorder('medianMultiple', { budget: 1 }), [0, 1], [0.5, -1]],
        ['def.history', recorder('history'), [1, most], [0, most + 1]],
        ['def.stepsBefore', recorder('stepsBefore', { history: 10 }), [0, 9], [10]],
        ['def.stepsAfter', recorder('stepsAfter'), [0, most], [most + 1]],
        ['def.maxSpikes', recorder('maxSpikes'), [1], [0]],
        ['budget', setBudget, [0, 4], [-1]],
    ];
    for (const [path, use, good, bad] of cases) {
        for (const value of good) assert.equal(use(value), value, path);
        for (const value of bad) refuses(() => use(value), new RegExp(`: ${path} is ${value}, but`), 'invalid-value');
    }
    assert.equal(new FixedTimestep().advance(-0.001), 0);
});

test('onError takes the place of throwing', (t) => {
    const heard = [];
    const world = worldFor(t, { onError: (error) => heard.push(error.code) });
    assert.equal(world.createBody({ linearDamping: -1 }), null);
    assert.deepEqual(heard, ['invalid-value']);
});

test('a body that leaves the world is a warning, and the step returns', (t) => {
    const warn = t.mock.method(console, 'warn', () => {});
    const world = worldFor(t);
    const body = world.body(world.createBody({ linearVelocity: [100, 0, 0] }));
    for (let size = 1e3; !warn.mock.callCount() && size < 1e15; size *= 10) {
        try {
            body.setPrecisePosition([size - 0.5, 0, 0]);
        } catch {
            break;
        }
        run(world, 1);
    }
    assert.equal(warn.mock.callCount(), 1);
    assert.equal(body.isEnabled(), false);
});

test('whatever belongs to a freed object throws', () => {
    const world = new strobe.World3();
    const body = world.body(world.createBody());
    const axis = world
        .joint(world.createJoint({ kind: 'wheel', bodyB: body.id() }))
        .wheel()
        .drive();
    world.startRecording();
    const replay = new strobe.Replay3(world.recording());
    world.free();
    world.free();
    for (const call of [
        () => world.step(1),
        () => world.body(body.id()),
        () => body.position(),
        () => axis.speed(),
        () => world.readPoses(new Float32Array(7)),
        () => new strobe.SpikeRecorder().record(world),
    ]) {
        refuses(call, /has been freed/);
    }

    const played = replay.world();
    assert.equal(played.bodies().length, 1);
    refuses(() => played.free(), /belongs to a Replay3/);
    replay.free();
    refuses(() => played.bodies(), /needs a Replay3 that has been freed/);
    const store = new strobe.Store();
    const timer = new strobe.FrameTimer(store);
    store.free();
    refuses(() => timer.tick(1), /needs a Store that has been freed/);
});

test('what a callback throws comes out of the call, and the world goes on', (t) => {
    const fault = new RangeError('mine');
    let during = () => true;
    const world = worldFor(t, { filterPair: () => during() });
    addGround(world);
    const faults = [
        [
            () => {
                throw fault;
            },
            (error) => error === fault,
        ],
        [() => world.createBody(), /cannot be changed from inside one of its callbacks/],
        [() => world.free(), /nothing can be freed from inside a callback/],
        [() => undefined, /filterPair: its result is undefined, but must be true or false/],
    ];
    const bodies = faults.map(([action, expected], i) => {
        const { body } = add(world, ball, [3 * i, 0.5, 0]);
        during = action;
        assert.throws(() => run(world, 1), expected);
        return body;
    });
    during = () => true;
    run(world, 30);
    assert.equal(world.stats().stepNumber, 34);
    for (const body of bodies) near(world.body(body).position()[1], 0.5);

    const raise = () => {
        throw fault;
    };
    assert.throws(() => world.castRayAll([-5, 0.5, 0], [50, 0, 0], raise), fault);
    assert.throws(() => world.castRay([-5, 0.5, 0], [50, 0, 0], { predicate: raise }), fault);
    assert.throws(() => world.draw({ line: raise }), fault);
    world.destroy(bodies[0]);
    assert.equal(world.castRayAll([-5, 0.5, 0], [50, 0, 0]).length, 3);
});

test('a contact that is edited wrongly is left as it was', (t) => {
    const world = worldFor(t, { editContact: (contact) => Object.assign(contact, { enabled: false, fricton: 0 }) });
    addGround(world);
    const { body } = add(world, ball, [0, 0.5, 0], {}, { editsContacts: true });
    for (let i = 0; i < 20; ++i) refuses(() => run(world, 1), /editContact: contactEdit.fricton is unknown/);
    near(world.body(body).position()[1], 0.5);
});

test('callbacks that recurse for ever throw, and the engine lives on', (t) => {
    const world = worldFor(t);
    for (const y of [0, 1, 2]) add(world, ball, [0, y, 0]);
    const calls = [
        (again) => world.collideShape({ kind: 'cone' }, {}, again),
        (again) => world.closestPoint([0, 1, 0], 9, { predicate: again }),
        (again) => world.draw({ line: again }),
    ];
    for (const call of calls) {
        const again = () => call(again);
        refuses(again, /may nest at most 32 deep/);
    }
    run(world, 1);
});

test('a predicate or a renderer that throws is not called again', (t) => {
    const world = worldFor(t);
    for (const y of [0, 1, 2]) add(world, ball, [0, y, 0]);
    const fail = t.mock.fn(() => assert.fail('mine'));
    assert.throws(() => world.castRayAll([0, 9, 0], [0, -20, 0], { predicate: fail }), /mine/);
    assert.throws(() => world.draw({ line: fail }), /mine/);
    assert.equal(fail.mock.callCount(), 2);
});

test('a def that is an instance of a class keeps its getters and methods', (t) => {
    class Rules {
        #asked = 0;
        get gravity() {
            return [0, -1, 0];
        }
        filterPair() {
            return ++this.#asked < 0;
        }
        asked() {
            return this.#asked;
        }
    }
    const rules = new Rules();
    const world = worldFor(t, rules);
    for (const y of [0, 0.5]) add(world, ball, [0, y, 0]);
    run(world, 1);
    assert.deepEqual(world.gravity(), [0, -1, 0]);
    assert.equal(rules.asked(), 1);
});

test('init gives one engine, and says what is wrong with another', async (t) => {
    assert.equal(await init(), strobe);
    await assert.rejects(init({ url: 'x' }), /options.url is unknown/);
    await assert.rejects(
        init({ wasm: new URL('node_modules/strobe-physics/strobe2d.wasm', import.meta.url) }),
        /of another build/,
    );
    const other = await init({ wasm: new URL('node_modules/strobe-physics/strobe.wasm', import.meta.url) });
    refuses(() => worldFor(t).save(new other.Snapshot3()), /comes from another call of init/);
});

test('every function and method refuses junk with a StrobeError', (t) => {
    const world = worldFor(t);
    const body = world.createBody();
    const views = ['body', 'collider', 'joint', 'character', 'vehicle', 'ragdoll'].map((name) => world[name](null));
    for (const kind of ['hinge', 'slider', 'distance', 'wheel', 'target', 'ball', 'sixDof']) {
        views.push(world.joint(world.createJoint({ kind, bodyB: body }))[kind]());
    }
    const homes = [strobe, ...Object.values(strobe), ...views.map(Object.getPrototypeOf)];
    homes.push(...Object.values(strobe).flatMap((each) => each.prototype ?? []));
    let count = 0;
    for (const home of homes) {
        for (const name of Object.getOwnPropertyNames(home)) {
            if (typeof home[name] !== 'function' || /^([A-Z]|constructor$)/.test(name)) continue;
            const junk = Symbol('junk');
            refuses(() => home[name].call(junk, junk), new RegExp(`\\b${name}: `));
            ++count;
        }
    }
    assert.ok(count > 600, `${count}`);
});

test('running out of memory is named, and stops only that engine', async (t) => {
    const doomed = await init({ wasm: new URL('node_modules/strobe-physics/strobe.wasm', import.meta.url) });
    const store = new doomed.Store();
    refuses(() => {
        for (let i = 0; i < 100; ++i) store.add(`${i}`, { history: doomed.maxHistory });
    }, /memory ran out/);
    refuses(() => new doomed.World2(), /memory ran out/);
    assert.deepEqual(worldFor(t).bodies(), []);
});
