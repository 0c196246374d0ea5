// The start of each of the package's declaration files. The generator writes the rest, and so these types.
type ErrorCode = string;
type Strobe = object;

/** For `init`. */
export interface InitOptions {
    /** The .wasm file, or where it is. By default it is beside the script. */
    wasm?: string | URL | Response | BufferSource | WebAssembly.Module;
}

/** Loads the engine. Without options, every call gives the same one. */
export function init(options?: InitOptions): Promise<Strobe>;

/** What misuse throws, and a failure too. */
export class StrobeError extends Error {
    private constructor();
    /** For a program to act on. */
    readonly code: ErrorCode;
}

/** A time, as `performance.now` counts it. */
export type Milliseconds = number;

/** The game's own whole number, of up to 64 bits. It comes back as a number, unless it is too large for one. */
export type UserData = number | bigint;

/** A typed array on a buffer of its own, which a `Blob`, `fetch` or `postMessage` takes as it is. */
export type Own<List extends Uint8Array | Uint32Array | Float32Array> = ReturnType<List['slice']>;

declare const kindOfId: unique symbol;

/** A primitive that means nothing but to its world. */
export type Id<Kind> = (number | string) & { readonly [kindOfId]: Kind };
