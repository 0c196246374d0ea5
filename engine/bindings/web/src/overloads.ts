import { type Overload, overloadsOf, type Performer } from './calls.js';
import type { Engine } from './codecs/codec.js';
import { oneOf } from './codecs/scalars.js';
import { inCall, mustBe, StrobeError, within } from './errors.js';
import { isPlainObject } from './objects.js';
import type { Call } from './schema.js';

/** How many of the arguments suit it before one does not, or -1 if there are too many. */
function matchOf({ parameters }: Overload, values: readonly unknown[], count: number): number {
    if (count > parameters.length) return -1;
    let matched = 0;
    for (const parameter of parameters) {
        const value = values[matched];
        if (!((value === undefined && parameter.isOptional) || parameter.accepts(value))) return matched;
        ++matched;
    }
    return Infinity;
}

/** Where the `kind` of a def chooses among the calls, a wrong one is told all that there are. */
function checkKind(engine: Engine, calls: readonly Call[], title: string, def: unknown): void {
    const kinds = calls.flatMap(({ parameters }) => {
        const type = parameters[1]?.type;
        const definition = typeof type === 'string' ? engine.schema.types[type] : undefined;
        return definition?.is === 'struct' ? (definition.kind ?? []) : [];
    });
    if (kinds.length > 0 && isPlainObject(def)) {
        throw inCall(title, within('def.kind', mustBe(def['kind'], oneOf([...new Set(kinds)]))));
    }
}

/** One function for all the calls of a name. If none suits the arguments, the nearest one says what is wrong. */
export function overloaded(engine: Engine, calls: readonly Call[], title: string, hasThis: boolean): Performer {
    let overloads: Overload[] | undefined;
    return (values) => {
        overloads ??= calls.flatMap((call) => overloadsOf(engine, call, title));
        let count = values.length;
        while (count > 0 && values[count - 1] === undefined) --count;
        const only = overloads.length === 1 ? overloads[0] : undefined;
        if (only && count <= only.parameters.length) return only.perform(values);

        let nearest: Overload | undefined;
        let best = -1;
        for (const overload of overloads) {
            const match = matchOf(overload, values, count);
            if (match === Infinity) return overload.perform(values);
            if (match > best) [nearest, best] = [overload, match];
        }
        if (best === 1) checkKind(engine, calls, title, values[1]);
        if (nearest) return nearest.perform(values);
        const most = Math.max(...overloads.map((overload) => overload.parameters.length)) - Number(hasThis);
        throw new StrobeError(
            'invalid-value',
            `${title}: it was given ${count - Number(hasThis)} arguments, but takes at most ${most}`,
        );
    };
}
