import { BadValue, StrobeError } from './errors.js';
import type { Frames, Handler } from './frames.js';
import type { WasmFunction } from './heap.js';

/** What frees an object in the module's memory. It must not refer to the object's `Native`. */
interface Disposal {
    run(): void;
}

const collected = new FinalizationRegistry<Disposal>((disposal) => {
    disposal.run();
});

/** An object in the module's memory. */
export class Native {
    /** Those that it refers to, or is part of. */
    needs: Native[] = [];
    /** Its parts that have been handed out, by address, so that each has one identity. */
    readonly parts = new Map<number, Wrapper>();
    /** Held only so that they last as long as it does. */
    callbacks = new Map<number, Handler>();

    private disposal: Disposal | undefined;

    constructor(
        readonly name: string,
        private pointer: number,
    ) {}

    /** Has it destroyed by `destroy`, or once it is garbage. */
    own(destructor: WasmFunction, frames: Frames): void {
        this.disposal = disposalOf(destructor, this.pointer, frames, [...this.callbacks.keys()]);
        collected.register(this, this.disposal, this);
    }

    get isOwned(): boolean {
        return this.disposal !== undefined;
    }

    destroy(): void {
        if (this.pointer === 0) return;
        this.pointer = 0;
        collected.unregister(this);
        this.disposal?.run();
        this.callbacks.clear();
    }

    /** Throws if it is gone, or if something that it needs is. */
    address(): number {
        const gone = this.gone();
        if (gone)
            throw new BadValue(
                gone === this ? 'has been freed' : `needs a ${gone.name} that has been freed`,
                'invalid-id',
            );
        return this.pointer;
    }

    private gone(): Native | undefined {
        if (this.pointer === 0) return this;
        for (let i = 0; i < this.needs.length; ++i) {
            const found = this.needs[i]?.gone();
            if (found) return found;
        }
        return undefined;
    }
}

function disposalOf(destructor: WasmFunction, pointer: number, frames: Frames, contexts: number[]): Disposal {
    return {
        run(): void {
            if (!frames.hasCrashed) destructor(pointer);
            frames.forget(contexts);
        },
    };
}

/** The base of the classes that stand for an object, such as a world or a hull. */
export class Wrapper {
    readonly #native: Native;

    constructor(native: Native) {
        this.#native = native;
    }

    static nativeOf(wrapper: Wrapper): Native {
        return wrapper.#native;
    }
}

export function free(wrapper: Wrapper, frames: Frames): void {
    const native = Wrapper.nativeOf(wrapper);
    if (!native.isOwned) {
        throw new StrobeError(
            'wrong-kind',
            `${native.name}.free: it belongs to a ${native.needs[0]?.name ?? 'parent'}`,
        );
    }
    if (frames.depth > 0) {
        throw new StrobeError('world-locked', `${native.name}.free: nothing can be freed from inside a callback`);
    }
    native.destroy();
}

/** The base of the views. `key` is an id, or the bytes of a view that C stores. */
export class View {
    readonly #world: Native;
    readonly #key: unknown;

    constructor(world: Native, key: unknown) {
        this.#world = world;
        this.#key = key;
    }

    static worldOf(view: View): Native {
        return view.#world;
    }

    static keyOf(view: View): unknown {
        return view.#key;
    }
}

/** The object that a call's result may be part of. */
export function nativeBehind(value: unknown): Native | undefined {
    return value instanceof Wrapper ? Wrapper.nativeOf(value) : value instanceof View ? View.worldOf(value) : undefined;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
    return Object.prototype.toString.call(value) === '[object Object]' && nativeBehind(value) === undefined;
}
