import type { Engine } from './codecs/codec.js';
import { inCall, mustBe, within } from './errors.js';

export type PoseReader = (this: unknown, poses: unknown, bodies?: unknown, fraction?: unknown) => number;

/** `World.readPoses`. It is called in every frame, so it makes no array, closure or view of memory. */
export function poseReader(engine: Engine, name: string, dimensions: number): PoseReader {
    const { heap, frames } = engine;
    const read = heap.exported(`strobe_world${dimensions}_read_poses`);
    const world = engine.codec({ is: 'object', name, owned: false, nullable: false });
    const ids = engine.codec({ is: 'list', item: 'BodyId' });
    const width = dimensions === 2 ? 4 : 7;
    return function (poses, bodies, fraction = 1) {
        const frame = frames.enter(true);
        let blamed = 'world';
        try {
            const address = world.direct?.toWasm(this);
            blamed = 'poses';
            if (!(poses instanceof Float32Array)) throw mustBe(poses, 'a Float32Array');
            blamed = 'fraction';
            if (typeof fraction !== 'number') throw mustBe(fraction, 'a number');
            blamed = 'bodies';
            const list = heap.scratch(ids.size);
            if (bodies !== undefined) ids.write(list, bodies);
            const given = heap.address(list + 4);
            // To C, no bodies means all.
            if (bodies !== undefined && given === 0) return 0;

            const room = Math.min(Math.floor(poses.length / width), given || Infinity);
            const buffer = heap.room(4 * width * room);
            const count = Number(read(address, buffer, room, heap.address(list), given, fraction));
            if (frame.failed) throw frame.error;
            const floats = heap.floats;
            for (let to = 0, from = buffer >> 2; to < count * width; ++to, ++from) poses[to] = floats[from] ?? 0;
            return count;
        } catch (error) {
            throw inCall(`${name}.readPoses`, within(blamed, error));
        } finally {
            frames.leave();
        }
    };
}
