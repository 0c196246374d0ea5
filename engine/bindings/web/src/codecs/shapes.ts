import { BadValue, mustBe, unknownField, within } from '../errors.js';
import { isPlainObject, Wrapper } from '../objects.js';
import type { Call, ShapeType } from '../schema.js';
import { type Codec, type Engine, never } from './codec.js';
import { oneOf, placeAmong } from './scalars.js';

const PAYLOAD = 4;

/** The fields of a shape's data that are applied after it is built, and the methods that do it. */
const FINISHES = [
    ['scale', 'scaled'],
    ['rounding', 'rounded'],
] as const;

/** Builds a shape from its builder's arguments and options, as the fields of one object. It lasts for this call. */
function build(engine: Engine, owner: string, data: Record<string, unknown>): Wrapper {
    const calls = engine.schema.calls.filter((call) => call.owner === owner);
    const builders = calls.filter((call) => call.fallible);
    const firstName = (call: Call): string => call.parameters[0]?.name ?? '';
    const builder = builders.find((call) => firstName(call) in data);
    if (!builder) throw new BadValue(`has no ${builders.map(firstName).join(' or ')}`);

    const names = builder.parameters.map((parameter) => parameter.name);
    const finishes = FINISHES.filter(
        ([field, method]) => !names.includes(field) && calls.some((call) => call.name === method),
    );
    const known = ['kind', ...names.filter((name) => name !== 'options'), ...finishes.map(([field]) => field)];
    const options = Object.fromEntries(Object.entries(data).filter(([key]) => !known.includes(key)));
    const [stray] = Object.keys(options);
    if (stray !== undefined && !names.includes('options')) throw unknownField(stray, known);

    const temporary = (shape: unknown): Wrapper => {
        engine.frames.current.temporaries.push(Wrapper.nativeOf(shape as Wrapper));
        return shape as Wrapper;
    };
    let shape = temporary(
        engine.callable(owner, builder.name)(...names.map((name) => (name === 'options' ? options : data[name]))),
    );
    for (const [field, method] of finishes) {
        if (data[field] !== undefined) shape = temporary(engine.callable(owner, method)(shape, data[field]));
    }
    return shape;
}

export function shapeCodec(engine: Engine, type: ShapeType): Codec {
    const { heap } = engine;
    const names = type.alternatives.map((each) => each.name);
    const alternatives = type.alternatives.map((each) => ({
        ...each,
        codec: engine.codec(each.type),
        builtAs: typeof each.type !== 'string' && each.type.is === 'object' ? each.type.name : undefined,
    }));
    const accepts = (value: unknown): value is Record<string, unknown> =>
        isPlainObject(value) || value instanceof Wrapper;
    return {
        size: PAYLOAD + Math.max(...alternatives.map((each) => each.codec.size)),
        align: 4,
        isFlat: false,
        accepts,
        write(at, value) {
            if (!accepts(value)) throw mustBe(value, 'a shape');
            const chosen = alternatives[placeAmong(names, value['kind'])];
            if (!chosen) throw within('.kind', mustBe(value['kind'], oneOf(names)));
            const { builtAs, codec } = chosen;
            codec.write(at + PAYLOAD, builtAs && isPlainObject(value) ? build(engine, builtAs, value) : value);
            heap.data.setUint8(at, chosen.number);
        },
        read(at) {
            const kind = heap.data.getUint8(at);
            const { name, codec, builtAs } =
                alternatives.find((each) => each.number === kind) ?? never('read this shape');
            if (!builtAs) return { kind: name, ...(codec.read(at + PAYLOAD) as object) };
            // The one in the result goes when the result does.
            const copy = engine.schema.calls.find((call) => call.owner === builtAs && call.kind === 'copy');
            const address = heap.exported(copy?.symbol ?? never(`copy a ${builtAs}`))(heap.address(at + PAYLOAD));
            return engine.adopt(builtAs, Number(address));
        },
    };
}
