// An id is a primitive, so that === compares it and a Map can be keyed by it. It is a number with 3 bits of kind, 24 of
// index and 26 of generation. One that does not fit those, or that has a tag, is a string of the four.

import { BadValue, mustBe } from '../errors.js';
import type { Codec, Engine } from './codec.js';

const KINDS = 8;
const INDICES = 2 ** 24;
const GENERATIONS = 2 ** 26;
const LONG_FORM = /^(\d):(\d{1,10}):(\d{1,10}):(\d{1,10})$/;

/** Or -1 for what is no id. */
function kindOf(value: unknown): number {
    if (typeof value === 'number')
        return Number.isSafeInteger(value) && value >= KINDS * INDICES ? value & (KINDS - 1) : -1;
    return typeof value === 'string' && LONG_FORM.test(value) ? Number(value[0]) : -1;
}

export function idCodec({ heap, schema }: Engine, name: string): Codec {
    const kind = schema.ids.indexOf(name);
    const put = (at: number, index: number, generation: number, tag: number): void => {
        const { words } = heap;
        words[at >> 2] = index;
        words[(at >> 2) + 1] = generation;
        words[(at >> 2) + 2] = tag;
    };
    return {
        size: 12,
        align: 4,
        isFlat: true,
        accepts: (value) => value === null || kindOf(value) === kind,
        write(at, value) {
            if (value === null) {
                put(at, 0, 0, 0);
            } else if (kindOf(value) !== kind) {
                const other = schema.ids[kindOf(value)];
                throw other
                    ? new BadValue(`is a ${other}, but must be a ${name}`, 'invalid-id')
                    : mustBe(value, `a ${name}`, 'invalid-id');
            } else if (typeof value === 'number') {
                put(at, (value >>> 3) & (INDICES - 1), Math.floor(value / (KINDS * INDICES)), 0);
            } else {
                const [, index = 0, generation = 0, tag = 0] = (value as string).split(':').map(Number);
                put(at, index, generation, tag);
            }
        },
        read(at) {
            const index = heap.data.getUint32(at, true);
            const generation = heap.data.getUint32(at + 4, true);
            const tag = heap.data.getUint32(at + 8, true);
            if (generation === 0) return null;
            if (tag === 0 && index < INDICES && generation < GENERATIONS) {
                return kind + KINDS * (index + INDICES * generation);
            }
            return `${kind}:${index}:${generation}:${tag}`;
        },
    };
}
