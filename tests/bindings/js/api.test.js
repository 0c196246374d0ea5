import assert from 'node:assert/strict';
import { test } from 'node:test';

import { buildScene } from './scene.js';
import { add, addGround, ball, near, run, strobe, worldFor } from './support.js';

const square = [
    [-2, 1, -2],
    [-2, 1, 2],
    [2, 1, 2],
    [2, 1, -2],
];
const cube = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => [x, y, z])));
const cubeIndices = [
    0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3,
];

test('every 3D shape can be given as plain data, and has its top where that says', (t) => {
    const tops = [
        [{ kind: 'ball', radius: 2 }, 2],
        [{ kind: 'capsule', a: [0, 0, 0], b: [0, 2, 0], radius: 1 }, 3],
        [{ kind: 'box', halfExtents: [1, 2, 3] }, 2],
        [{ kind: 'cylinder', halfHeight: 3 }, 3],
        [{ kind: 'cone', halfHeight: 2 }, 2],
        [{ kind: 'tapered-capsule', halfHeight: 1 }, 1.25],
        [{ kind: 'taperedCylinder', halfHeight: 2 }, 2],
        [{ kind: 'plane', normal: [0, 1, 0] }, 0],
        [{ kind: 'hull', points: cube, scale: [1, 2, 1], rounding: 0.5 }, 2.5],
        [{ kind: 'hull', points: new Float32Array(cube.flat()) }, 1],
        [{ kind: 'mesh', vertices: square, indices: [0, 2, 1, 0, 3, 2], twoSided: true }, 1],
        [{ kind: 'mesh', vertices: square.flat(), indices: new Uint16Array([0, 1, 2, 0, 2, 3]) }, 1],
        [{ kind: 'height-field', heights: [2, 2, 2, 2], columns: 2, rows: 2, scale: [1, 2, 1] }, 4],
        [{ kind: 'compound', parts: [{ shape: { kind: 'hull', points: cube }, pose: { position: [0, 3, 0] } }] }, 4],
        [{ kind: 'compound', vertices: cube, indices: cubeIndices, maxParts: 2 }, 1],
        [{ kind: 'grid', size: [1, 3, 1], cells: [1, 1, 0], cellSize: 2 }, 4],
    ];
    const world = worldFor(t);
    for (const [shape, top] of tops) {
        const { body, collider } = add(world, shape, [0, 0, 0], { type: 'static' });
        near(world.castRay([0.001, 10, 0.002], [0, -20, 0]).point[1], top, 0.03);
        world.collider(collider).setShape(world.collider(collider).shape());
        near(world.castRay([0.001, 10, 0.002], [0, -20, 0]).point[1], top, 0.03);
        world.destroy(body);
    }
});

test('2D has chains, outlines with holes, grids that can be edited, and angles', (t) => {
    const world = worldFor(t, {}, strobe.World2);
    const topAt = (x, from = 10) => world.castRay([x, from], [0, -20])?.point[1];
    const fixed = { type: 'static' };
    add(
        world,
        {
            kind: 'chain',
            points: [
                [-9, 1],
                [-7, 3],
            ],
        },
        [0, 0],
        fixed,
    );
    near(topAt(-8), 2);
    const outline = (size) => [
        [-size, -size],
        [size, -size],
        [size, size],
        [-size, size],
    ];
    add(world, { kind: 'compound', points: outline(2), holes: [outline(1)] }, [0, 0], fixed);
    near(topAt(0.1, 0), -1);
    const { collider } = add(
        world,
        { kind: 'grid', size: [1, 2], cells: new Uint8Array([1, 1]), cellSize: 1 },
        [5, 0],
        fixed,
    );
    world.collider(collider).setCell([0, 1], 0);
    near(topAt(5.5), 1);
    const { body } = add(world, { kind: 'box', halfExtents: [3, 1] }, [20, 0], { ...fixed, rotation: Math.PI / 2 });
    near(topAt(20), 3);
    near(strobe.Rotation2.angle(world.body(body).rotation()), Math.PI / 2);
});

test('a built shape is shared, and can be asked about', (t) => {
    const world = worldFor(t);
    const mesh = strobe.Mesh.fromTriangles(square, [0, 1, 2, 0, 2, 3]);
    const { collider } = add(world, mesh.scaled([1, 2, 1]), [0, 0, 0], { type: 'static' });
    const shape = world.collider(collider).shape();
    assert.equal(shape.kind, 'mesh');
    assert.equal(shape.identity(), mesh.identity());
    assert.deepEqual(mesh.part(0), square.slice(0, 3));
    assert.equal(mesh.part(2), null);
    assert.equal(strobe.Hull3.maxVertices, 128);
});

test('ids compare with === and key a Map, with or without a tag', (t) => {
    for (const tag of [0, 2 ** 32 - 1]) {
        const world = worldFor(t, { tag });
        const first = add(world, ball, [0, 0, 0]);
        const names = new Map([
            [first.body, 'body'],
            [first.collider, 'collider'],
        ]);
        const hit = world.castRay([0, 5, 0], [0, -5, 0]);
        assert.deepEqual([names.get(hit.body), names.get(hit.collider)], ['body', 'collider']);
        assert.equal(world.body(JSON.parse(JSON.stringify(first.body))).id(), first.body);
        assert.equal(world.body(first.body).character(), null);
        world.destroy(first.body);
        assert.notEqual(add(world, ball, [0, 0, 0]).body, first.body);
        assert.deepEqual(
            [world.contains(first.body), world.contains(first.collider), world.contains(null)],
            [false, false, false],
        );
    }
});

test('overloads and default arguments work as in C++', (t) => {
    const world = worldFor(t, { gravity: [0, 0, 0] });
    const body = world.body(world.createBody());
    body.applyImpulse([2, 0, 0]);
    assert.deepEqual(
        [body.linearVelocity(), body.angularVelocity()],
        [
            [2, 0, 0],
            [0, 0, 0],
        ],
    );
    body.applyImpulse([0, 1, 0], [1, 0, 0]);
    assert.ok(body.angularVelocity()[2] > 0);

    const joint = world.joint(world.createJoint({ kind: 'slider', bodyB: body.id() }, [1, 2, 3], [0, 1, 0]));
    assert.deepEqual([joint.kind(), joint.bodyA(), joint.worldFrameB().position], ['slider', null, [1, 2, 3]]);
    near(strobe.Rotation3.rotate(joint.frameA().rotation, [1, 0, 0])[1], 1);
    // An axis is locked by default, and a range is free.
    const six = world
        .joint(world.createJoint({ kind: 'six-dof', bodyB: body.id(), linear: [{ limit: {} }, {}, {}] }))
        .sixDof();
    assert.deepEqual(
        [six.linear(0).limit(), six.linear(1).limit()],
        [
            { min: -Infinity, max: Infinity },
            { min: 0, max: 0 },
        ],
    );
    assert.deepEqual(
        [strobe.lerp([0, 0], [2, 4], 0.5), strobe.lerp([0, 0, 0], [2, 4, 6], 0.5)],
        [
            [1, 2],
            [1, 2, 3],
        ],
    );
});

test('every kind of joint is made from its def', (t) => {
    const world = worldFor(t);
    const make = (def) => world.createJoint({ bodyB: world.createBody(), ...def });
    for (const kind of ['hinge', 'slider', 'distance', 'weld', 'wheel', 'target', 'ball', 'six-dof']) {
        assert.equal(world.joint(make({ kind })).kind(), kind);
    }
    near(
        world
            .joint(
                make({
                    kind: 'path',
                    points: [
                        [0, 0, 0],
                        [3, 4, 0],
                    ],
                }),
            )
            .path()
            .length(),
        5,
    );
    const pulley = make({ kind: 'pulley', bodyA: world.createBody(), pulleyA: [0, 2, 0], pulleyB: [0, 3, 0] });
    near(world.joint(pulley).pulley().rope().position(), 5);
    const [jointA, jointB] = [make({ kind: 'hinge' }), make({ kind: 'hinge' })];
    assert.equal(
        world
            .joint(world.createJoint({ kind: 'gear', jointA, jointB, ratio: 3 }))
            .gear()
            .ratio(),
        3,
    );
});

test('optionals, text and 64-bit values come back as they went', (t) => {
    const world = worldFor(t);
    const ids = add(
        world,
        ball,
        [0, 0, 0],
        { name: 'crâte 📦', userData: 7 },
        { userData: 2n ** 64n - 1n, filter: { mask: ~4 } },
    );
    const [body, collider] = [world.body(ids.body), world.collider(ids.collider)];
    assert.deepEqual([body.name(), body.userData(), collider.userData()], ['crâte 📦', 7, 2n ** 64n - 1n]);
    assert.deepEqual(collider.filter(), { category: 1n, mask: 2n ** 64n - 5n, group: 0 });
    collider.setOneWay([0, 1, 0]);
    assert.deepEqual(collider.oneWay(), [0, 1, 0]);
    collider.setOneWay(null);
    assert.deepEqual([collider.oneWay(), collider.fluid()], [null, null]);
    body.setPrecisePosition([1e5 + 1e-6, 0, 0]);
    assert.equal(body.precisePosition()[0], 1e5 + 1e-6);
});

test('events are copies, which later steps leave alone', (t) => {
    const world = worldFor(t, { gravity: [0, -10, 0] });
    const ground = addGround(world);
    const balls = Array.from({ length: 100 }, (_, i) => add(world, ball, [2 * i, i === 0 ? 0.5 : 50, 0]).body);
    run(world, 1);
    const events = world.events();
    run(world, 60);
    assert.equal(events.contactBegin[0].other(ground.body), balls[0]);
    assert.deepEqual(events.bodyMoved.map((event) => event.body).sort(), balls.sort());
    near(Math.max(...events.bodyMoved.map((event) => event.pose.position[1])), 50);
});

test('a query fills an array, calls a function or returns an array', (t) => {
    const world = worldFor(t);
    const made = [2, 4, 6].map((x) => add(world, ball, [x, 0, 0]));
    const ray = [
        [0, 0, 0],
        [10, 0, 0],
    ];
    const hits = ['old'];
    assert.equal(world.castRayAll(...ray, hits), 3);
    assert.deepEqual(
        hits.map((hit) => hit.body),
        made.map((each) => each.body),
    );
    assert.deepEqual(world.castRayAll(...ray), hits);
    assert.deepEqual(world.castRayAll(...ray, { ignore: made[0].body }), hits.slice(1));
    assert.equal(
        world.castRayAll(...ray, (hit) => hit.point[0] < 3),
        2,
    );
    assert.deepEqual(world.castRay(...ray, { predicate: (id) => id === made[2].collider }), hits[2]);
    assert.deepEqual(world.castRays([{ translation: [0, 1, 0] }, { translation: [10, 0, 0] }]), [null, hits[0]]);
    near(world.castShape(ball, {}, [10, 0, 0]).fraction, 0.1);
    near(world.closestPoint([2, 3, 0]).distance, 2.5);
    assert.equal(world.overlapBox({ min: [3, -1, -1], max: [9, 1, 1] }).length, 2);
});

test('callbacks filter pairs, edit contacts and draw', (t) => {
    const world = worldFor(t, {
        filterPair: (pair) => pair.userDataA + pair.userDataB === 0,
        editContact: (contact) => void (contact.restitution = 1),
    });
    addGround(world);
    const moving = { gravityScale: 0, linearVelocity: [0, -3, 0] };
    const ghost = add(world, ball, [0, 0.6, 0], moving, { userData: 1 }).body;
    const bouncer = add(world, { kind: 'ball' }, [5, 0.6, 0], moving, { editsContacts: true }).body;
    run(world, 10);
    near(world.body(ghost).linearVelocity()[1], -3);
    near(world.body(bouncer).linearVelocity()[1], 3);

    const renderer = {
        kinds: [],
        line() {},
        shape(drawn) {
            this.kinds.push(drawn.shape.kind);
        },
    };
    world.draw(renderer);
    assert.deepEqual(renderer.kinds.sort(), ['ball', 'ball', 'plane']);
    const radii = [];
    world.destroy(world.bodies()[0]);
    world.destroy(ghost);
    world.draw({ line: (from) => radii.push(strobe.distance(from, world.body(bouncer).position())) });
    assert.ok(radii.length > 8 && radii.every((radius) => radius < 0.501));
});

test('a slow step makes a spike with a report, and stats go to a store', (t) => {
    let [now, tick] = [0, 0.001];
    const world = worldFor(t, { clock: () => (now += tick) });
    add(world, ball, [0, 0, 0]);
    const [recorder, store] = [new strobe.SpikeRecorder({ budget: 5 }), new strobe.Store()];
    for (let i = 0; i < 10; ++i) {
        run(world, 1);
        assert.equal(recorder.record(world), null);
    }
    tick = 1;
    const before = now;
    run(world, 1);
    const spike = recorder.record(world);
    assert.deepEqual([spike.stepNumber, spike.limit], [11, 5]);
    near(world.stats().step, now - before - 1, 2);
    assert.match(spike.report(), /Step 11/);
    assert.ok(JSON.parse(strobe.toChromeTrace(recorder.history(), recorder.spikes())).traceEvents.length > 11);

    new strobe.Bridge(store).publish(world.stats());
    assert.equal(store.find('physics/step').value(), world.stats().step);
    assert.equal(store.find('physics/step'), store.diagnostics()[0]);
    assert.match(strobe.formatTable(store, ['physics/step']), new RegExp(`physics/step +${world.stats().step}\\.000`));
});

test('every getter of every view answers, and every setter takes the answer back', (t) => {
    for (const dimensions of [2, 3]) {
        const world = worldFor(t, {}, strobe[`World${dimensions}`]);
        buildScene(strobe, world, dimensions);
        run(world, 2);
        const joint = world.joint(world.joints()[0]);
        const views = [
            world,
            world.body(world.bodies()[1]),
            world.collider(world.colliders()[1]),
            joint,
            joint.hinge(),
            world.character(world.characters()[0]),
            world.vehicle(world.vehicles()[0]),
            world.ragdoll(world.ragdolls()[0]),
        ];
        let pairs = 0;
        for (const view of views) {
            for (const setter of Object.getOwnPropertyNames(Object.getPrototypeOf(view))) {
                const name = /^set(?!KinematicTarget|BoneStrength|Shape)(.+)/.exec(setter)?.[1];
                const getter =
                    name && [name[0].toLowerCase() + name.slice(1), `is${name}`].find((each) => each in view);
                if (!getter) continue;
                const value = view[getter]();
                view[setter](value);
                if (!/Pose|Rotation|Frame|Mass/.test(name)) assert.deepEqual(view[getter](), value, setter);
                ++pairs;
            }
        }
        assert.ok(pairs > 60, `${pairs}`);
        assert.equal(views[6].def().wheels[1].width, 0.25);
        assert.equal(strobe[`RagdollDef${dimensions}`].humanoid().findBone('pelvis'), 0);
    }
});

test('a skeleton is mapped to a ragdoll, and a known shape is left out of the bytes', (t) => {
    const def = strobe.RagdollDef3.humanoid();
    const map = strobe.SkeletonMap3.fromNames(
        def,
        def.bones.map(({ name, parent, pose }) => ({ name, parent, pose })),
    );
    const raised = def.bones.map(
        ({
            pose: {
                position: [x, y, z],
            },
        }) => ({ position: [x, y + 2, z] }),
    );
    near(map.toRagdoll(raised)[3].position[1], raised[3].position[1]);

    const world = worldFor(t);
    const mesh = strobe.Mesh.fromTriangles(cube, cubeIndices);
    add(world, mesh, [0, 0, 0], { type: 'static' });
    const [knownShapes, snapshot] = [new strobe.ShapeLibrary3(), new strobe.Snapshot3()];
    assert.equal(knownShapes.find(knownShapes.add(mesh)).identity(), mesh.identity());
    world.save(snapshot);
    const bytes = snapshot.toBytes({ knownShapes });
    assert.throws(() => strobe.Snapshot3.fromBytes(bytes), { code: 'missing-shape' });
    assert.equal(strobe.Snapshot3.fromBytes(bytes.buffer, { knownShapes }).stateHash(), world.stateHash());
});

test('detailed profiling names bodies, and a log prints numbers as the native one does', (t) => {
    let now = 0;
    const world = worldFor(t, { clock: () => ++now });
    world.setProfileLevel('detail');
    addGround(world);
    add(world, ball, [0, 0.5, 0], { name: 'pebble' });
    run(world, 2);
    assert.equal(world.costliestBodies(1)[0].name, 'pebble');
    assert.ok(world.timeline().slices.some((slice) => slice.stage === 'narrow-phase'));
    assert.match(strobe.diagnose(world).report, /ms/);

    const [store, lines] = [new strobe.Store(), []];
    store.add('small', { unit: 'ms' }).add(0.12345, 0);
    store.add('large').add(1.5e300, 0);
    new strobe.LogSink(store, { write: (line) => lines.push(line) }).print();
    assert.match(lines.join('\n'), /small +smoothed +0\.123 .*\nlarge +smoothed +1\.50e\+300/);
});

test('save without a snapshot returns a new one', (t) => {
    for (const [World, Snapshot] of [
        [strobe.World2, strobe.Snapshot2],
        [strobe.World3, strobe.Snapshot3],
    ]) {
        const world = worldFor(t, {}, World);
        add(world, ball);
        const hash = world.stateHash();
        const snapshot = world.save();
        assert.ok(snapshot instanceof Snapshot);
        run(world, 5);
        assert.notEqual(world.save(), snapshot);
        assert.notEqual(world.stateHash(), hash);
        world.restore(snapshot);
        assert.equal(world.stateHash(), hash);
    }
});
