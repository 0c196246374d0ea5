/** What misuse throws, and a failure too. */
export class StrobeError extends Error {
    override readonly name = 'StrobeError';

    constructor(
        readonly code: string,
        message: string,
    ) {
        super(message);
    }
}

export interface ErrorReport {
    code: string;
    message: string;
}

/** A value that cannot be converted. Each object that holds it adds to the path as the exception passes. */
export class BadValue extends Error {
    path = '';

    constructor(
        message: string,
        readonly code = 'invalid-value',
    ) {
        super(message);
    }
}

function shown(value: unknown): string {
    if (typeof value === 'string') return JSON.stringify(value.slice(0, 60));
    if (typeof value === 'function') return 'a function';
    if (typeof value !== 'object' || value === null) return String(value);
    if (isList(value)) return `an array of ${value.length}`;
    const name = (value.constructor as { name?: string } | undefined)?.name ?? 'Object';
    return name === 'Object' ? 'an object' : `a ${name}`;
}

export function mustBe(value: unknown, requirement: string, code?: string): BadValue {
    return new BadValue(`is ${shown(value)}, but must be ${requirement}`, code);
}

/** Puts `part` before the path of a bad value. */
export function within(part: string, error: unknown): unknown {
    if (error instanceof BadValue) error.path = part + error.path;
    return error;
}

/** Names the call that was given a bad value. */
export function inCall(title: string, error: unknown): unknown {
    return error instanceof BadValue ? new StrobeError(error.code, `${title}: ${error.path} ${error.message}`) : error;
}

/** Two spellings of one name are equal after this. */
export function folded(name: string): string {
    return name.toLowerCase().replace(/[-_ ]/g, '');
}

export function unknownField(key: string, fields: readonly string[]): unknown {
    const meant = fields.find((field) => folded(field) === folded(key));
    return within(
        `.${key}`,
        new BadValue(`is unknown. ${meant ? `It is spelt ${meant}` : `The fields are ${fields.join(', ')}`}`),
    );
}

export function isList(value: unknown): value is ArrayLike<unknown> {
    return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}
