import type { Engine } from './codecs/codec.js';
import { inCall, mustBe, within } from './errors.js';

export type PoseReader = (this: unknown, poses: unknown, bodies?: unknown, fraction?: unknown) => number;

/** `World.readPoses`. It is called in every frame, so it makes no array or closure. */
export function poseReader(engine: Engine, name: string, dimensions: number): PoseReader {
    const { heap, frames } = engine;
    const read = heap.exported(`strobe_world${dimensions}_read_poses`);
    const world = engine.codec({ is: 'object', name, owned: false, nullable: false });
    const ids = engine.codec({ is: 'list', item: 'BodyId' });
    const width = dimensions === 2 ? 4 : 7;
    // Making a view is garbage, so each array keeps its last. Memory that grows leaves a view empty.
    const views = new WeakMap<Float32Array, Float32Array>();
    const viewFor = (poses: Float32Array, address: number, length: number): Float32Array => {
        let view = views.get(poses);
        if (view?.length !== length || view.byteOffset !== address) {
            view = heap.floats.subarray(address / 4, address / 4 + length);
            views.set(poses, view);
        }
        return view;
    };
    return function (poses, bodies, fraction = 1) {
        const frame = frames.enter(true);
        let blamed = 'world';
        try {
            const address = world.direct?.toWasm(this) ?? 0;
            blamed = 'poses';
            if (!(poses instanceof Float32Array)) throw mustBe(poses, 'a Float32Array');
            blamed = 'fraction';
            if (typeof fraction !== 'number') throw mustBe(fraction, 'a number');
            // Taken first, so that it is at the same address in each frame.
            const room = Math.floor(poses.length / width);
            const buffer = heap.room(4 * width * room);
            blamed = 'bodies';
            const list = heap.scratch(ids.size);
            if (bodies !== undefined) ids.write(list, bodies);
            const given = heap.address(list + 4);
            // To C, no bodies means all.
            if (bodies !== undefined && given === 0) return 0;

            const { raw } = frame;
            raw[0] = address;
            raw[1] = buffer;
            raw[2] = room;
            raw[3] = heap.address(list);
            raw[4] = given;
            raw[5] = fraction;
            const count = Number(frames.call(read, raw));
            if (frame.failed) throw frame.error;
            if (count > 0) poses.set(viewFor(poses, buffer, count * width));
            return count;
        } catch (error) {
            throw inCall(`${name}.readPoses`, within(blamed, error));
        } finally {
            frames.leave();
        }
    };
}
