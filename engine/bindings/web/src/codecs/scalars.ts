import { folded, mustBe } from '../errors.js';
import type { Heap, Raw } from '../heap.js';
import type { Codec, Engine } from './codec.js';

interface Storage {
    size: number;
    get(data: DataView, at: number): Raw;
    set(data: DataView, at: number, raw: Raw): void;
}

const u8: Storage = { size: 1, get: (d, at) => d.getUint8(at), set: (d, at, raw) => d.setUint8(at, raw as number) };
const i32: Storage = {
    size: 4,
    get: (d, at) => d.getInt32(at, true),
    set: (d, at, raw) => d.setInt32(at, raw as number, true),
};
const i64: Storage = {
    size: 8,
    get: (d, at) => d.getBigInt64(at, true),
    set: (d, at, raw) => d.setBigInt64(at, raw as bigint, true),
};
const f32: Storage = {
    size: 4,
    get: (d, at) => d.getFloat32(at, true),
    set: (d, at, raw) => d.setFloat32(at, raw as number, true),
};
const f64: Storage = {
    size: 8,
    get: (d, at) => d.getFloat64(at, true),
    set: (d, at, raw) => d.setFloat64(at, raw as number, true),
};

function scalar(heap: Heap, storage: Storage, direct: NonNullable<Codec['direct']>, accepts: Codec['accepts']): Codec {
    return {
        size: storage.size,
        align: storage.size,
        isFlat: true,
        direct,
        accepts,
        write(at, value) {
            const raw = direct.toWasm(value);
            storage.set(heap.data, at, raw);
        },
        read: (at, source) => direct.fromWasm(storage.get(heap.data, at), source),
    };
}

/** For a type that C holds by pointer. */
export function addressCodec(heap: Heap, direct: NonNullable<Codec['direct']>, accepts: Codec['accepts']): Codec {
    return { ...scalar(heap, i32, direct, accepts), isFlat: false };
}

const isNumber = (value: unknown): boolean => typeof value === 'number' || typeof value === 'bigint';

function whole(value: unknown, min: number, max: number): number {
    if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value;
    throw mustBe(value, `a whole number from ${min} to ${max}`);
}

function wide(value: unknown, isSigned: boolean): bigint {
    const big = Number.isSafeInteger(value) ? BigInt(value as number) : value;
    if (typeof big === 'bigint' && big >= (isSigned ? -(2n ** 63n) : 0n) && big < 2n ** 64n) return big;
    throw mustBe(value, `a whole number of up to 64 bits${isSigned ? '' : ' that is not negative'}`);
}

function narrowed(raw: Raw): number | bigint {
    const value = BigInt.asUintN(64, BigInt(raw));
    return value <= Number.MAX_SAFE_INTEGER ? Number(value) : value;
}

/** Reads the usual small value without making a BigInt. */
function withoutBigInt(heap: Heap, codec: Codec): Codec {
    return { ...codec, read: (at) => (heap.words[(at >> 2) + 1] === 0 ? heap.words[at >> 2] : codec.read(at)) };
}

function real(engine: Engine, value: unknown): number {
    if (typeof value === 'number' && (!Number.isNaN(value) || engine.frames.current.checksNumbers)) return value;
    throw mustBe(value, 'a number');
}

function nanoseconds(value: unknown): bigint {
    if (typeof value === 'number' && Math.abs(value) < 9e12) return BigInt(Math.round(value * 1e6));
    throw mustBe(value, 'a finite number of milliseconds');
}

function flag(value: unknown): number {
    if (typeof value === 'boolean') return value ? 1 : 0;
    throw mustBe(value, 'true or false');
}

const encoder = new TextEncoder();

function text(heap: Heap, value: unknown): number {
    if (typeof value !== 'string' || value.includes('\0')) throw mustBe(value, 'a string with no null character');
    const room = 3 * value.length;
    const address = heap.scratch(room + 1);
    encoder.encodeInto(value, heap.bytes.subarray(address, address + room));
    return address;
}

export function scalarCodecs(engine: Engine): Map<string, Codec> {
    const { heap } = engine;
    const number = (storage: Storage, toWasm: (value: unknown) => Raw, fromWasm: (raw: Raw) => unknown): Codec =>
        scalar(heap, storage, { toWasm, fromWasm }, isNumber);
    const same = (raw: Raw): Raw => raw;
    const unsigned = number(
        i32,
        (value) => whole(value, 0, 2 ** 32 - 1),
        (raw) => Number(raw) >>> 0,
    );
    return new Map([
        [
            'Void',
            number(
                u8,
                () => 0,
                () => undefined,
            ),
        ],
        [
            'Bool',
            scalar(heap, u8, { toWasm: flag, fromWasm: (raw) => raw !== 0 }, (value) => typeof value === 'boolean'),
        ],
        ['Byte', number(u8, (value) => whole(value, 0, 255), same)],
        ['Int32', number(i32, (value) => whole(value, -(2 ** 31), 2 ** 31 - 1), same)],
        ['Uint32', unsigned],
        ['Size', unsigned],
        ['Address', unsigned],
        [
            'Int64',
            withoutBigInt(
                heap,
                number(i64, (value) => wide(value, true), Number),
            ),
        ],
        [
            'Uint64',
            number(
                i64,
                (value) => wide(value, false),
                (raw) => Number(narrowed(raw)),
            ),
        ],
        [
            'UserData',
            withoutBigInt(
                heap,
                number(i64, (value) => wide(value, false), narrowed),
            ),
        ],
        // A negative one is its two's complement, so that ~4 is every bit but one.
        [
            'Bits',
            number(
                i64,
                (value) => wide(value, true),
                (raw) => BigInt.asUintN(64, BigInt(raw)),
            ),
        ],
        ['Duration', number(i64, nanoseconds, (raw) => Number(raw) / 1e6)],
        ['Float', { ...number(f32, (value) => real(engine, value), same), read: (at) => heap.floats[at >> 2] }],
        ['Double', number(f64, (value) => real(engine, value), same)],
        [
            'String',
            addressCodec(
                heap,
                { toWasm: (value) => text(heap, value), fromWasm: (raw) => heap.text(Number(raw)) },
                (value) => typeof value === 'string',
            ),
        ],
    ]);
}

/** The place of a value among `names`, in any spelling, or -1. */
export function placeAmong(names: readonly string[], value: unknown): number {
    if (typeof value !== 'string') return -1;
    const exact = names.indexOf(value);
    return exact >= 0 ? exact : names.findIndex((name) => folded(name) === folded(value));
}

export function oneOf(names: readonly string[]): string {
    return `one of ${names.map((name) => `'${name}'`).join(', ')}`;
}

export function enumCodec(heap: Heap, values: readonly string[]): Codec {
    const toWasm = (value: unknown): number => {
        const place = placeAmong(values, value);
        if (place < 0) throw mustBe(value, oneOf(values));
        return place;
    };
    return scalar(heap, u8, { toWasm, fromWasm: (raw) => values[Number(raw)] }, (value) => typeof value === 'string');
}
