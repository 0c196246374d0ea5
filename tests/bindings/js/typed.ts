// What the declarations must accept, and what they must refuse.

import { type BodyId, type Hit3, init, type Shape3Like, StrobeError, type World3 } from 'strobe-physics';
import { init as init2 } from 'strobe-physics/2d';

const strobe = await init();
const world: World3 = new strobe.World3({ gravity: [0, -10, 0], filterPair: (pair) => pair.bodyA !== pair.bodyB });
const names = new Map<BodyId, string>();

const ground = world.createBody({ type: 'static' });
names.set(ground, 'ground');
const floor: Shape3Like = {
    kind: 'mesh',
    vertices: new Float32Array([-9, 0, -9, 0, 0, 9, 9, 0, -9]),
    indices: [0, 1, 2],
    twoSided: true,
};
const collider = world.createCollider(ground, floor, { material: { friction: 1 }, filter: { mask: 3 } });
world.collider(collider).setMaterial({ ...world.collider(collider).material(), restitution: 0.5 });

const door = world.createBody({ position: [0, 5, 0] });
const joint = world.createJoint({ kind: 'hinge', bodyA: null, bodyB: door, limit: { min: 0 } }, [0, 5, 0], [0, 1, 0]);
world.joint(joint).hinge().setMotor({ speed: 1, maxForce: Infinity });
world.createRagdoll(strobe.RagdollDef3.humanoid(), { position: [5, 0, 0] });
world.step(1 / 60);

const hash: bigint = world.stateHash();
const bytes: Uint8Array = world.save().toBytes();
const [x, y, z] = world.body(door).position();
const hits: Hit3[] = world.castRayAll([x, y, z], [0, -10, 0], { ignore: door });
world.castRayAll([x, y, z], [0, -10, 0], (hit) => hits.push(hit));
export const file = new Blob([new strobe.Snapshot3().toBytes()]);
const shape = world.collider(collider).shape();
if (shape.kind === 'mesh' && shape.partCount() === 1 && hash > bytes.length) console.log(names.get(hits[0].body));

let scoped: World3;
{
    using spare = new strobe.World3();
    scoped = spare;
}
try {
    console.log(scoped.gravity());
} catch (error) {
    if (!(error instanceof StrobeError)) throw error;
}

export async function refused(error: unknown): Promise<void> {
    // @ts-expect-error A misspelt field.
    world.createBody({ postion: [0, 0, 0] });
    // @ts-expect-error A 2D vector.
    world.setGravity([0, 1]);
    // @ts-expect-error An id of another kind.
    world.body(collider);
    // @ts-expect-error A number is no id.
    world.body(1);
    // @ts-expect-error The field of another shape.
    world.createCollider(door, { kind: 'ball', halfExtents: [1, 1, 1] });
    // @ts-expect-error A box has no default size.
    world.createCollider(door, { kind: 'box' });
    // @ts-expect-error A ray may miss.
    console.log(world.castRay([0, 0, 0], [1, 0, 0]).point);
    // @ts-expect-error A joint may be to the world.
    names.get(world.joint(joint).bodyA());
    // @ts-expect-error There is no such code.
    console.log(error instanceof StrobeError && error.code === 'oops');
    // @ts-expect-error This entry has one dimension.
    console.log((await init2()).World3);
}
