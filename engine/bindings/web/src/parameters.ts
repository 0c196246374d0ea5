import { type Engine, never, pointerTo } from './codecs/codec.js';
import { worldAddress } from './codecs/handles.js';
import { readItems } from './codecs/lists.js';
import { mustBe } from './errors.js';
import type { Raw } from './heap.js';
import { View } from './objects.js';
import { RANGES } from './ranges.js';
import type { Variable } from './schema.js';

/** How one argument is given to a C function. */
export interface Parameter {
    name: string;
    /** Whether it may be left out. */
    isOptional: boolean;
    /** What it then is. */
    fallback: unknown;
    /** Whether a null pointer does for that. */
    isNullable: boolean;
    /** Whether the engine fills it. Without it, the call returns a new array. */
    isFilled: boolean;
    accepts: (value: unknown) => boolean;
    /** Puts it in `raw` from `place` on, and returns the next place. */
    pass: (value: unknown, raw: Raw[], place: number) => number;
    /** Brings back what the engine wrote. */
    finish?: ((value: unknown, raw: Raw[], place: number) => void) | undefined;
}

type Passing = Pick<Parameter, 'accepts' | 'pass' | 'finish'>;

function asView(engine: Engine, name: string, idName: string): Passing {
    const [type, id] = [engine.viewClass(name), engine.codec(idName)];
    return {
        accepts: (value) => value instanceof type,
        pass(value, raw, place) {
            if (!(value instanceof type)) throw mustBe(value, `a ${name}`);
            raw[place] = worldAddress(value);
            raw[place + 1] = pointerTo(engine.heap, id, View.keyOf(value));
            return place + 2;
        },
    };
}

/** An array that takes one result for each item of the list before it. */
function asRoom(engine: Engine, itemType: Variable['type']): Passing {
    const item = engine.codec(itemType);
    return {
        accepts: Array.isArray,
        pass(value, raw, place) {
            if (!Array.isArray(value)) throw mustBe(value, 'an array');
            const count = Number(raw[place - 1]);
            raw[place] = engine.heap.scratch(count * item.size);
            raw[place + 1] = count;
            return place + 2;
        },
        finish(value, raw, place) {
            const results = value as unknown[];
            results.length = 0;
            for (const result of readItems(item, Number(raw[place]), Number(raw[place + 1]))) results.push(result);
        },
    };
}

function passingOf(engine: Engine, type: Variable['type']): Passing {
    const { heap } = engine;
    const definition = typeof type === 'string' ? engine.schema.types[type] : type;
    if (definition?.is === 'view')
        return asView(engine, typeof type === 'string' ? type : never('name a view'), definition.id);
    if (definition?.is === 'room') return asRoom(engine, definition.item);

    const codec = engine.codec(type);
    const accepts = (value: unknown): boolean => codec.accepts(value);
    if (definition?.is === 'list') {
        const pass: Passing['pass'] = (value, raw, place) => {
            const list = pointerTo(heap, codec, value);
            raw[place] = heap.address(list);
            raw[place + 1] = heap.address(list + 4);
            return place + 2;
        };
        return { accepts, pass };
    }
    if (definition?.is === 'vector') {
        // It is written whole, so its room need not be zeroed.
        const pass: Passing['pass'] = (value, raw, place) => {
            codec.write((raw[place] = heap.room(codec.size)), value);
            return place + 1;
        };
        return { accepts, pass };
    }
    const item = definition?.is === 'optional' ? engine.codec(definition.item) : undefined;
    const pass: Passing['pass'] = (value, raw, place) => {
        if (item) raw[place] = value === null || value === undefined ? 0 : pointerTo(heap, item, value);
        else raw[place] = codec.direct ? codec.direct.toWasm(value) : pointerTo(heap, codec, value);
        return place + 1;
    };
    return { accepts, pass };
}

export function parameterOf(engine: Engine, variable: Variable, title: string): Parameter {
    const { type } = variable;
    const form = typeof type === 'string' ? engine.schema.types[type]?.is : type.is;
    const { accepts, pass, finish } = passingOf(engine, type);
    const check = RANGES.get(`${title}.${variable.name}`);
    return {
        name: variable.name,
        isOptional: 'default' in variable,
        fallback: variable.default,
        isNullable: variable.nullable ?? false,
        isFilled: form === 'output' || form === 'room',
        accepts,
        pass: check
            ? (value, raw, place) => {
                  check(value);
                  return pass(value, raw, place);
              }
            : pass,
        finish,
    };
}
