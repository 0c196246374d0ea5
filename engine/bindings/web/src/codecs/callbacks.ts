import { inCall, mustBe, within } from '../errors.js';
import type { Handler } from '../frames.js';
import type { CallbackType, Method } from '../schema.js';
import { type Callable, type Codec, type Engine, never, pointerTo } from './codec.js';

/** Calls the game's function with the engine's raw arguments, and gives the raw answer. */
type Invoker = (target: Callable, self: unknown, raw: readonly number[]) => number;

/** An exception is kept for when the engine has returned, and the engine is given `fallback` instead. */
function invoker(engine: Engine, method: Method, title: string, fallback: number): Invoker {
    const { heap, frames } = engine;
    const parameters = method.parameters.map((each) => ({ ...each, codec: engine.codec(each.type) }));
    const result = engine.codec(method.result).direct ?? never(`return from ${title}`);
    return (target, self, raw) => {
        const { top, spill } = heap;
        let blamed = 'its result';
        try {
            const values = parameters.map(({ codec }, i) =>
                codec.direct ? codec.direct.fromWasm(raw[i] ?? 0) : codec.read(raw[i] ?? 0),
            );
            const answer = Number(result.toWasm(target.apply(self, values)));
            parameters.forEach(({ name, codec, mutable }, i) => {
                if (!mutable) return;
                blamed = name;
                // Converted aside, so that a bad field changes nothing.
                const edited = pointerTo(heap, codec, values[i]);
                heap.bytes.copyWithin(raw[i] ?? 0, edited, edited + codec.size);
            });
            return answer;
        } catch (error) {
            frames.fail(inCall(title, within(blamed, error)));
            return fallback;
        } finally {
            heap.release(top, spill);
        }
    };
}

/** An array is emptied and filled. A function may return false to end the query. */
function collector(value: unknown): Callable {
    if (typeof value === 'function') return (item) => (value as Callable)(item) !== false;
    if (!Array.isArray(value)) throw mustBe(value, 'an array or a function');
    value.length = 0;
    return (item) => value.push(item) > 0;
}

/** In C each is a struct: an output's buffer, which is not used here, then function pointers, then a context. */
export function callbackCodec(engine: Engine, name: string, type: CallbackType): Codec {
    const { heap, frames } = engine;
    const first = type.is === 'output' ? 8 : 0;
    const contextOffset = first + 4 * type.methods.length;
    const title = name.replace(/Callbacks?\d?$/, '').replace(/^./, (letter) => letter.toLowerCase());
    const methods = type.methods.map((method) => ({
        ...method,
        address: Number(heap.exported(method.forwarder)()),
        invoke: invoker(engine, method, title, type.is === 'output' ? 0 : 1),
    }));

    const targetsOf = (value: unknown): (Callable | undefined)[] => {
        if (type.is === 'output') return [collector(value)];
        if (type.is === 'callback') {
            if (typeof value !== 'function') throw mustBe(value, 'a function');
            return [value as Callable];
        }
        if (typeof value !== 'object' || value === null) throw mustBe(value, 'an object');
        return methods.map((method) => {
            const target = (value as Record<string, unknown>)[method.name];
            if (typeof target === 'function' || (target === undefined && !method.required))
                return target as Callable | undefined;
            throw within(`.${method.name}`, mustBe(target, 'a function'));
        });
    };
    return {
        size: contextOffset + 4,
        align: 4,
        isFlat: false,
        accepts: (value) =>
            typeof value === 'function' || (type.is === 'output' ? Array.isArray(value) : typeof value === 'object'),
        write(at, value) {
            if (value === null && type.is === 'callback') return;
            const targets = targetsOf(value);
            const self = type.is === 'interface' ? value : undefined;
            const handler: Handler = (member, ...raw) => {
                const target = targets[member];
                return target ? (methods[member]?.invoke(target, self, raw) ?? 0) : 0;
            };
            methods.forEach(({ address }, i) => {
                heap.setAddress(at + first + 4 * i, targets[i] ? address : 0);
            });
            heap.setAddress(at + contextOffset, frames.register(handler));
        },
        read: () => never(`read a ${name}`),
    };
}
