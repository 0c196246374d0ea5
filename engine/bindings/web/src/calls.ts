import { type Engine, never } from './codecs/codec.js';
import { type ErrorReport, inCall, StrobeError, within } from './errors.js';
import { type Frame, MAX_RAW } from './frames.js';
import type { Raw } from './heap.js';
import { type Native, nativeBehind, View, Wrapper } from './objects.js';
import { type Parameter, parameterOf } from './parameters.js';
import type { Call } from './schema.js';

/** Takes the arguments of a call, with a method's object first. */
export type Performer = (values: readonly unknown[]) => unknown;

export interface Overload {
    parameters: Parameter[];
    perform: Performer;
}

type Reader = (returned: Raw, result: number, source: Native | undefined) => unknown;

/** How the result is read, and how many bytes the caller must provide for it. */
function resultOf(engine: Engine, call: Call): { size: number; read: Reader } {
    const { heap } = engine;
    if (call.kind === 'accessor') return { size: 0, read: () => undefined };
    const codec = engine.codec(call.result);
    const { direct } = codec;
    if (call.block) {
        const free = heap.exported('strobe_free');
        const read: Reader = (block, _, source) => {
            const value =
                block === 0
                    ? null
                    : call.block === 'text'
                      ? heap.text(Number(block))
                      : codec.read(Number(block), source);
            free(block);
            return value;
        };
        return { size: 0, read };
    }
    if (direct) return { size: 0, read: (returned, _, source) => direct.fromWasm(returned, source) };
    return { size: codec.size, read: (_, result, source) => codec.read(result, source) };
}

function takeError(engine: Engine, at: number): void {
    const block = engine.heap.address(at);
    if (block === 0) return;
    const { code, message } = engine.codec('Error').read(block) as ErrorReport;
    engine.heap.exported('strobe_free')(block);
    engine.frames.fail(new StrobeError(code, message));
}

function passAll(
    title: string,
    parameters: Parameter[],
    values: readonly unknown[],
    frame: Frame,
    first: number,
): number {
    let place = first;
    for (let i = 0; i < parameters.length; ++i) {
        const parameter = parameters[i] ?? never('pass an argument');
        if (values[i] === undefined && parameter.isNullable) {
            frame.raw[place++] = 0;
            continue;
        }
        const value = values[i] === undefined ? parameter.fallback : values[i];
        try {
            const start = place;
            place = parameter.pass(value, frame.raw, start);
            if (parameter.finish) frame.finishers.push(parameter.finish.bind(parameter, value, frame.raw, start));
        } catch (error) {
            throw inCall(title, within(parameter.name, error));
        }
    }
    return place;
}

/** A new object depends on those that it was made with and could not copy. */
function linkNeeds(engine: Engine, made: Wrapper, values: readonly unknown[]): void {
    const isCopied = (native: Native): boolean =>
        engine.schema.calls.some((each) => each.owner === native.name && each.kind === 'copy');
    Wrapper.nativeOf(made).needs = values
        .flatMap((value) => nativeBehind(value) ?? [])
        .filter((native) => !isCopied(native));
}

function performer(engine: Engine, call: Call, title: string, parameters: Parameter[]): Performer {
    const { heap, frames } = engine;
    const target = heap.exported(call.symbol);
    const { size, read } = resultOf(engine, call);
    const definition = engine.schema.types[call.owner ?? '']?.is;
    const checksNumbers =
        call.fallible === true ||
        definition === 'view' ||
        definition === 'stored-view' ||
        /^World\d$/.test(call.owner ?? '');
    return (values) => {
        const frame = frames.enter(checksNumbers);
        try {
            const result = size > 0 ? (frame.raw[0] = heap.room(size)) : 0;
            const place = passAll(title, parameters, values, frame, size > 0 ? 1 : 0);
            const error = call.fallible ? (frame.raw[place] = heap.scratch(4)) : 0;
            if (place >= MAX_RAW + (error ? 0 : 1)) never(`pass the arguments of ${title}`);

            const returned = frames.call(target, frame.raw);
            if (error) takeError(engine, error);
            const value = read(returned, result, nativeBehind(values[0]));
            if (frame.failed) {
                if (value instanceof Wrapper && Wrapper.nativeOf(value).isOwned) Wrapper.nativeOf(value).destroy();
                throw frame.error;
            }
            while (frame.finishers.length > 0) frame.finishers.pop()?.();
            if (call.kind === 'constructor') linkNeeds(engine, value as Wrapper, values);
            return value;
        } finally {
            frames.leave();
        }
    };
}

/** A view is made here. The engine is asked only so that it can refuse a joint of another kind. */
function accessor(engine: Engine, call: Call, title: string, parameters: Parameter[]): Performer {
    const type = engine.viewClass(typeof call.result === 'string' ? call.result : never(`name the view of ${title}`));
    const check = call.symbol ? performer(engine, call, title, parameters) : undefined;
    return (values) => {
        const self = values[0];
        if (check) {
            check(values);
        } else {
            try {
                if (!parameters[0]?.accepts(self) || !parameters[1]?.accepts(values[1]))
                    checkOnly(engine, title, parameters, values);
                nativeBehind(self)?.address();
            } catch (error) {
                throw inCall(title, within(parameters[0]?.name ?? '', error));
            }
        }
        return new type(
            nativeBehind(self) ?? never(`call ${title}`),
            self instanceof View ? View.keyOf(self) : values[1],
        );
    };
}

function checkOnly(engine: Engine, title: string, parameters: Parameter[], values: readonly unknown[]): void {
    const frame = engine.frames.enter(false);
    try {
        passAll(title, parameters, values, frame, 0);
    } finally {
        engine.frames.leave();
    }
}

/** What makes an empty one of what the parameter is filled with, if it is filled. */
function makerOf(engine: Engine, title: string, parameter: Parameter): (() => unknown) | undefined {
    if (parameter.isFilled) return () => [];
    const dimensions = parameter.name === 'snapshot' ? /^World(\d)\.save$/.exec(title)?.[1] : undefined;
    return dimensions ? engine.callable(`Snapshot${dimensions}`, '') : undefined;
}

/** The call as C++ has it, and if it fills an array or a snapshot, also a form that returns a new one. */
export function overloadsOf(engine: Engine, call: Call, title: string): Overload[] {
    const parameters = call.parameters.map((variable) => parameterOf(engine, variable, title));
    const perform = (call.kind === 'accessor' ? accessor : performer)(engine, call, title, parameters);
    const makers = parameters.map((parameter) => makerOf(engine, title, parameter));
    const filled = makers.findIndex(Boolean);
    const make = makers[filled];
    if (!make) return [{ parameters, perform }];
    const returning: Performer = (values) => {
        const results = make();
        perform([...values.slice(0, filled), results, ...values.slice(filled)]);
        return results;
    };
    return [
        { parameters, perform },
        { parameters: parameters.filter((_, i) => i !== filled), perform: returning },
    ];
}
