import { StrobeError } from './errors.js';
import type { Heap, Raw, WasmFunction } from './heap.js';

/** Answers a callback of the engine. `member` tells the functions of an interface apart. */
export type Handler = (member: number, ...raw: number[]) => number;

/** The most arguments that a C function may have. */
export const MAX_RAW = 8;

/** One call into the engine. They nest when a callback calls it again, and are reused so that they make no garbage. */
export class Frame {
    /** Reading past an array's end is slow. The bigints stop V8 from storing doubles, which it would box anew. */
    readonly raw: Raw[] = Array.from({ length: MAX_RAW }, () => 0n);
    /** The contexts of the callbacks among its arguments. */
    readonly contexts: number[] = [];
    /** What was built for its arguments. */
    readonly temporaries: { destroy(): void }[] = [];
    /** Each brings back an array that the engine has filled. */
    readonly finishers: (() => void)[] = [];
    /** Whether the engine will refuse a NaN itself, in its own words. */
    checksNumbers = false;
    failed = false;
    error: unknown;
    top = 0;
    spill = 0;
}

/** The engine's stack is 1 MB and unguarded, and a query takes about 10 KB of it. */
const MAX_DEPTH = 32;

function crashError(): StrobeError {
    return new StrobeError(
        'unsupported',
        'Strobe has stopped, most likely because its 2 GB of memory ran out. init({ wasm }) starts it anew',
    );
}

/** The calls under way, and the JavaScript functions that they may call. No exception may pass through the engine. */
export class Frames {
    depth = 0;
    /** The first frame stands for no call. */
    current = new Frame();

    hasCrashed = false;
    private readonly pool = [this.current];
    private readonly handlers = new Map<number, Handler | WeakRef<Handler>>();
    private readonly spareContexts: number[] = [];

    constructor(private readonly heap: Heap) {}

    enter(checksNumbers: boolean): Frame {
        if (this.hasCrashed) throw crashError();
        if (this.depth === MAX_DEPTH) {
            throw new StrobeError('unsupported', `Calls from inside callbacks may nest at most ${MAX_DEPTH} deep`);
        }
        const frame = (this.pool[++this.depth] ??= new Frame());
        frame.checksNumbers = checksNumbers;
        frame.top = this.heap.top;
        frame.spill = this.heap.spill;
        return (this.current = frame);
    }

    leave(): void {
        const frame = this.current;
        frame.failed = false;
        frame.error = undefined;
        if (frame.contexts.length > 0) this.forget(frame.contexts.splice(0));
        if (frame.finishers.length > 0) frame.finishers.length = 0;
        while (frame.temporaries.length > 0) frame.temporaries.pop()?.destroy();
        this.heap.release(frame.top, frame.spill);
        this.current = this.pool[--this.depth] ?? frame;
    }

    /** Calls the engine. If an exception comes out of it, its memory can no longer be trusted. */
    call(target: WasmFunction, raw: readonly Raw[]): Raw {
        try {
            return target(raw[0], raw[1], raw[2], raw[3], raw[4], raw[5], raw[6], raw[7]);
        } catch (cause) {
            this.hasCrashed = true;
            throw Object.assign(crashError(), { cause });
        }
    }

    /** Has the call under way throw when it returns. The first error wins. */
    fail(error: unknown): void {
        if (this.current.failed) return;
        this.current.failed = true;
        this.current.error = error;
    }

    /** Returns a context, which lasts as long as the call under way. */
    register(handler: Handler): number {
        const context = this.spareContexts.pop() ?? this.handlers.size + 1;
        this.handlers.set(context, handler);
        this.current.contexts.push(context);
        return context;
    }

    /**
     * Hands the callbacks of the call under way to the object that it made, which must hold them. They are held weakly
     * here, since one may refer to that object.
     */
    handOver(): Map<number, Handler> {
        const kept = new Map<number, Handler>();
        for (const context of this.current.contexts.splice(0)) {
            const handler = this.handlers.get(context) as Handler;
            kept.set(context, handler);
            this.handlers.set(context, new WeakRef(handler));
        }
        return kept;
    }

    forget(contexts: readonly number[]): void {
        for (const context of contexts) this.handlers.delete(context);
        this.spareContexts.push(...contexts);
    }

    dispatch(context: number, member: number, a: number, b: number, c: number): number {
        // A call that has failed is done with its own callbacks. A world's go on, since its step must finish.
        if (this.current.failed && this.current.contexts.includes(context)) return 0;
        const entry = this.handlers.get(context);
        return (entry instanceof WeakRef ? entry.deref() : entry)?.(member, a, b, c) ?? 0;
    }
}
