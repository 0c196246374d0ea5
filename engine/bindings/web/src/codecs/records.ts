import { type ErrorReport, mustBe, StrobeError, unknownField, within } from '../errors.js';
import { isPlainObject } from '../objects.js';
import { LESS_THAN, type RangeCheck, RANGES } from '../ranges.js';
import type { StructType } from '../schema.js';
import { alignUp, type Codec, type Engine, never } from './codec.js';
import { defineLazyList } from './lists.js';
import { placeAmong } from './scalars.js';

interface Field {
    name: string;
    codec: Codec;
    offset: number;
    /** For a list of flat structs, the codec of each. */
    lazyItem: Codec | undefined;
    check: RangeCheck | undefined;
}

const LAZY_COUNT = 64;

type Given = Record<string, unknown>;

/** What a field that is left out is, where that is not the same for every def. */
function derivedDefaults(engine: Engine, name: string): Record<string, (read: (field: string) => number) => unknown> {
    if (name.startsWith('CharacterDef')) {
        const { fround, max } = Math;
        return { snapDistance: (read) => max(read('stepHeight'), read('radius')) + fround(read('radius') / 6) };
    }
    // A body that leaves the world is no misuse, and must not end the game's loop.
    const onError = ({ code, message }: ErrorReport): void => {
        if (code === 'out-of-bounds') console.warn(`strobe: ${message}`);
        else engine.frames.fail(new StrobeError(code, message));
    };
    return { onError: () => onError };
}

function layOut(engine: Engine, owner: string, type: StructType): { fields: Field[]; size: number; align: number } {
    let [size, align] = [0, 1];
    const fields = type.fields.map(({ name, type: fieldType }): Field => {
        const codec = engine.codec(fieldType);
        const offset = alignUp(size, codec.align);
        [size, align] = [offset + codec.size, Math.max(align, codec.align)];
        const item =
            typeof fieldType !== 'string' && fieldType.is === 'list' ? engine.codec(fieldType.item) : undefined;
        const lazyItem = item?.isFlat && !item.direct ? item : undefined;
        return { name, codec, offset, lazyItem, check: RANGES.get(`${owner}.${name}`) };
    });
    return { fields: fields.filter((field) => field.name !== ''), size: alignUp(size, align), align };
}

/** As in C++, a struct that is given starts from the defaults of its own type. */
export function structCodec(engine: Engine, name: string, type: StructType, hasKind: boolean): Codec {
    const { heap } = engine;
    const { fields, size, align } = layOut(engine, name, type);
    const byName = new Map(fields.map((field) => [field.name, field]));
    const derived = Object.entries(derivedDefaults(engine, name)).filter(([field]) => byName.has(field));
    const ordered = fields.flatMap(({ name: key }) => {
        const above = LESS_THAN.get(`${name}.${key}`);
        return above === undefined ? [] : { key, above };
    });
    const prototype = engine.prototypeOf(name);
    const kinds = type.kind === undefined ? undefined : [type.kind];
    const literal = prototype ? undefined : type.literal;
    const [codecs, offsets] = [fields.map((field) => field.codec), fields.map((field) => field.offset)];
    let defaults = 0;

    const loadDefaults = (): number => {
        const actualSize = heap.scratch(4);
        const address = Number(heap.exported(type.defaults ?? never(`write a ${name}`))(actualSize));
        return heap.address(actualSize) === size ? address : never(`lay out a ${name}`);
    };
    const writeField = (at: number, key: string, value: unknown): void => {
        const field = byName.get(key);
        if (!field) throw unknownField(key, [...byName.keys()]);
        try {
            field.check?.(value);
            if (value !== undefined) field.codec.write(at + field.offset, value);
        } catch (error) {
            throw within(`.${key}`, error);
        }
    };
    // `for … in` misses the getters and methods of a class.
    const writeInherited = (at: number, given: Given): void => {
        const seen = new Set<string>();
        for (const key in given) seen.add(key);
        for (const { name: key } of fields) {
            if (seen.has(key)) continue;
            const value = given[key];
            writeField(at, key, typeof value === 'function' ? value.bind(given) : value);
        }
    };
    const numberAt = (at: number, key: string): number =>
        Number(byName.get(key)?.codec.read(at + (byName.get(key)?.offset ?? 0)));
    const checkOrder = (at: number, given: Given): void => {
        for (const { key, above } of ordered) {
            if (given[key] === undefined || numberAt(at, key) < numberAt(at, above)) continue;
            throw within(`.${key}`, mustBe(given[key], `less than ${above}, which is ${numberAt(at, above)}`));
        }
    };
    const writeDerived = (at: number, given: Given): void => {
        const read = (key: string): number => numberAt(at, key);
        for (const [key, derive] of derived) {
            if (given[key] === undefined || given[key] === null) writeField(at, key, derive(read));
        }
    };
    return {
        size,
        align,
        isFlat: fields.every((field) => field.codec.isFlat),
        accepts: (value) => isPlainObject(value) && (!kinds || placeAmong(kinds, value['kind']) === 0),
        write(at, value) {
            if (!isPlainObject(value)) throw mustBe(value, 'an object');
            defaults ||= loadDefaults();
            heap.bytes.copyWithin(at, defaults, defaults + size);
            for (const key in value) {
                if (key !== 'kind' || !hasKind) writeField(at, key, value[key]);
            }
            if (Object.getPrototypeOf(value) !== Object.prototype) writeInherited(at, value);
            if (derived.length > 0) writeDerived(at, value);
            if (ordered.length > 0) checkOrder(at, value);
        },
        read(at, source) {
            if (literal) return literal(codecs, offsets, at);
            const result = (prototype ? Object.create(prototype) : {}) as Given;
            for (const { name: key, codec, offset, lazyItem } of fields) {
                if (lazyItem && heap.address(at + offset + 4) > LAZY_COUNT) {
                    defineLazyList(heap, result, key, lazyItem, at + offset);
                } else {
                    result[key] = codec.read(at + offset, source);
                }
            }
            return result;
        },
    };
}
