import { isList, mustBe, within } from '../errors.js';
import type { Heap } from '../heap.js';
import type { Native } from '../objects.js';
import type { TypeReference } from '../schema.js';
import { alignUp, type Codec, type Engine } from './codec.js';

function writeItems(item: Codec, at: number, values: ArrayLike<unknown>, count: number): void {
    let i = 0;
    try {
        for (; i < count; ++i) item.write(at + i * item.size, values[i]);
    } catch (error) {
        throw within(`[${i}]`, error);
    }
}

export function readItems(item: Codec, at: number, count: number, source?: Native): unknown[] {
    const values = [];
    for (let i = 0; i < count; ++i) values.push(item.read(at + i * item.size, source));
    return values;
}

/** For arrays of a fixed length. */
export function arrayCodec(item: Codec, count: number): Codec {
    const accepts = (value: unknown): value is ArrayLike<unknown> => isList(value) && value.length === count;
    return {
        size: item.size * count,
        align: item.align,
        isFlat: item.isFlat,
        accepts,
        write(at, value) {
            if (!accepts(value)) throw mustBe(value, `an array of ${count}`);
            writeItems(item, at, value, count);
        },
        read: (at) => readItems(item, at, count),
    };
}

/** Vectors and rotations are in most calls, so these skip the codec of each number. `plain` says what is wrong. */
export function floatsCodec(heap: Heap, plain: Codec, count: number): Codec {
    const read = (at: number): number[] => {
        const { floats } = heap;
        const i = at >> 2;
        const x = floats[i] ?? 0;
        const y = floats[i + 1] ?? 0;
        if (count === 2) return [x, y];
        return count === 3 ? [x, y, floats[i + 2] ?? 0] : [x, y, floats[i + 2] ?? 0, floats[i + 3] ?? 0];
    };
    const copy = (at: number, values: unknown[]): boolean => {
        for (let i = 0; i < count; ++i) {
            const value = values[i];
            if (typeof value !== 'number' || Number.isNaN(value)) return false;
            heap.floats[(at >> 2) + i] = value;
        }
        return true;
    };
    return {
        ...plain,
        read,
        write(at, value) {
            if (!(Array.isArray(value) && value.length === count && copy(at, value))) plain.write(at, value);
        },
    };
}

/** A 2D rotation may also be given as its angle. The engine takes the sine, so that the bits are the same everywhere. */
export function turnCodec(engine: Engine, plain: Codec): Codec {
    return {
        ...plain,
        write(at, value) {
            if (typeof value === 'number' && !Number.isFinite(value)) throw mustBe(value, 'a finite angle');
            plain.write(at, typeof value === 'number' ? engine.callable('Rotation2', 'fromAngle')(value) : value);
        },
    };
}

export function optionalCodec(heap: Heap, item: Codec): Codec {
    return {
        size: alignUp(item.align + item.size, item.align),
        align: item.align,
        isFlat: item.isFlat,
        accepts: (value) => value === null || value === undefined || item.accepts(value),
        write(at, value) {
            const isGiven = value !== null && value !== undefined;
            heap.data.setUint8(at, isGiven ? 1 : 0);
            if (isGiven) item.write(at + item.align, value);
        },
        read: (at, source) => (heap.data.getUint8(at) ? item.read(at + item.align, source) : null),
    };
}

const TYPED_ARRAYS = new Map<TypeReference, typeof Uint8Array | typeof Uint32Array | typeof Float32Array>([
    ['Byte', Uint8Array],
    ['Uint32', Uint32Array],
    ['Float', Float32Array],
]);

/** A list of vectors may also be given flat, as a renderer holds them. */
export function listCodec(engine: Engine, itemType: TypeReference): Codec {
    const { heap } = engine;
    const item = engine.codec(itemType);
    const definition = typeof itemType === 'string' ? engine.schema.types[itemType] : undefined;
    const vector = definition?.is === 'vector' ? definition : undefined;
    const typed = TYPED_ARRAYS.get(vector?.item ?? itemType);
    return {
        size: 8,
        align: 4,
        isFlat: false,
        accepts: (value) => isList(value) || value instanceof ArrayBuffer,
        write(at, given) {
            const values = given instanceof ArrayBuffer && itemType === 'Byte' ? new Uint8Array(given) : given;
            if (!isList(values)) throw mustBe(values, 'an array');
            const length = values.length;
            const width = vector && typeof values[0] === 'number' ? vector.count : 1;
            if (length % width !== 0) throw mustBe(values, `a multiple of ${width} numbers`);
            const items = heap.scratch((length / width) * item.size);
            if (typed && values instanceof typed && engine.frames.current.checksNumbers) {
                heap.bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), items);
            } else {
                writeItems(vector && width > 1 ? engine.codec(vector.item) : item, items, values, length);
            }
            heap.setAddress(at, items);
            heap.setAddress(at + 4, length / width);
        },
        read(at, source) {
            const [items, count] = [heap.address(at), heap.address(at + 4)];
            if (typed && !vector) return new typed(heap.bytes.slice(items, items + count * item.size).buffer);
            return readItems(item, items, count, source);
        },
    };
}

/**
 * Gives `object` a long list that is converted when it is first read. A game that wants the contacts of a step then
 * does not pay for every body that moved.
 */
export function defineLazyList(heap: Heap, object: object, name: string, item: Codec, at: number): void {
    const [items, count] = [heap.address(at), heap.address(at + 4)];
    const copy = heap.bytes.slice(items, items + count * item.size);
    let values: unknown;
    const convert = (): unknown[] => {
        const { top, spill } = heap;
        const address = heap.scratch(copy.length);
        heap.bytes.set(copy, address);
        const converted = readItems(item, address, count);
        heap.release(top, spill);
        return converted;
    };
    Object.defineProperty(object, name, {
        enumerable: true,
        configurable: true,
        get: () => (values ??= convert()),
        set: (value: unknown) => (values = value),
    });
}
