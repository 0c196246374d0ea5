import type { Frames } from '../frames.js';
import type { Heap, Raw } from '../heap.js';
import type { Native, View, Wrapper } from '../objects.js';
import type { Schema, TypeReference } from '../schema.js';

/** Converts the values of one type between JavaScript and C. */
export interface Codec {
    size: number;
    align: number;
    /** Whether its bytes hold no pointer. */
    isFlat: boolean;
    /** Throws a `BadValue` for one that does not fit. */
    write(at: number, value: unknown): void;
    /** `source` is the object that was asked. */
    read(at: number, source?: Native): unknown;
    /** A quick test, to choose among overloads. */
    accepts(value: unknown): boolean;
    /** For a type that a call passes and returns as a number. */
    direct?: {
        toWasm(value: unknown): Raw;
        fromWasm(raw: Raw, source?: Native): unknown;
    };
}

export type Callable = (...values: unknown[]) => unknown;
export type WrapperClass = new (...values: unknown[]) => Wrapper;
export type ViewClass = new (world: Native, key: unknown) => View;

/** One loaded engine, as the codecs and calls see it. */
export interface Engine {
    schema: Schema;
    heap: Heap;
    frames: Frames;
    codec(type: TypeReference): Codec;
    wrapperClass(name: string): WrapperClass;
    viewClass(name: string): ViewClass;
    /** A static function, or a method that takes its object first. */
    callable(owner: string, name: string): Callable;
    /** What the results of a plain struct inherit from, if it has methods. */
    prototypeOf(name: string): object | undefined;
    /** The `kind` of a shape, by the name of its struct or class. */
    shapeKindOf(name: string): string | undefined;
    /** Wraps an object that the game now owns. */
    adopt(name: string, address: number): Wrapper;
}

export function alignUp(offset: number, align: number): number {
    return Math.ceil(offset / align) * align;
}

/** Puts the value on the stack of arguments. */
export function pointerTo(heap: Heap, codec: Codec, value: unknown): number {
    const address = heap.scratch(codec.size);
    codec.write(address, value);
    return address;
}

export function never(what: string): never {
    throw new Error(`strobe-physics cannot ${what}, which is a fault of its own`);
}
