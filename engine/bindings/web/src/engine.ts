import type { Performer } from './calls.js';
import { type Callable, type Codec, type Engine, never, type ViewClass, type WrapperClass } from './codecs/codec.js';
import { Registry } from './codecs/registry.js';
import { inCall, mustBe, StrobeError, within } from './errors.js';
import type { Frames } from './frames.js';
import type { Heap } from './heap.js';
import type { Instance } from './instance.js';
import { free, Native, View, Wrapper } from './objects.js';
import { overloaded } from './overloads.js';
import { poseReader } from './poses.js';
import type { Call, Schema, TypeReference } from './schema.js';

function define(target: object, name: PropertyKey, value: unknown): void {
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
}

function grouped(calls: readonly Call[], keyOf: (call: Call) => string): Map<string, Call[]> {
    const groups = new Map<string, Call[]>();
    for (const call of calls) groups.set(keyOf(call), [...(groups.get(keyOf(call)) ?? []), call]);
    return groups;
}

/** Lists of arguments that no call is using. Reusing them makes no garbage. */
const spareLists: unknown[][] = [];

/** Naming the arguments is quicker than spreading them. No method takes the sixth, which is there to be refused. */
function asMethod(perform: Performer): Callable {
    return function (this: unknown, a, b, c, d, e, f) {
        const values = spareLists.pop() ?? [this, a, b, c, d, e, f];
        values[0] = this;
        values[1] = a;
        values[2] = b;
        values[3] = c;
        values[4] = d;
        values[5] = e;
        values[6] = f;
        const result = perform(values);
        // A spare list must keep nothing alive.
        for (let i = 0; i < values.length; ++i) values[i] = undefined;
        spareLists.push(values);
        return result;
    };
}

/** Builds the classes and functions of one loaded module from its schema. */
export class LoadedEngine implements Engine {
    readonly heap: Heap;
    readonly frames: Frames;
    /** What `init` gives. */
    readonly api: Record<string, unknown> = {};

    private readonly registry: Registry;
    private readonly byOwner: Map<string, Call[]>;
    private readonly performers = new Map<string, Performer>();
    private readonly wrappers = new Map<string, WrapperClass>();
    private readonly views = new Map<string, ViewClass>();
    private readonly prototypes = new Map<string, object>();

    constructor(
        readonly schema: Schema,
        { heap, frames }: Instance,
    ) {
        this.heap = heap;
        this.frames = frames;
        this.registry = new Registry(this);
        this.byOwner = grouped(schema.calls, (call) => call.owner ?? '');
        for (const owner of this.byOwner.keys()) this.addOwner(owner);
        for (const [name, type] of this.wrappers) {
            const dimensions = /^World(\d)$/.exec(name)?.[1];
            if (dimensions) define(type.prototype as object, 'readPoses', poseReader(this, name, Number(dimensions)));
        }
    }

    codec(type: TypeReference): Codec {
        return this.registry.codec(type);
    }

    wrapperClass(name: string): WrapperClass {
        return this.wrappers.get(name) ?? never(`find the class ${name}`);
    }

    viewClass(name: string): ViewClass {
        return this.views.get(name) ?? never(`find the view ${name}`);
    }

    callable(owner: string, name: string): Callable {
        const perform = this.performers.get(`${owner}.${name}`) ?? never(`find ${owner}.${name}`);
        return (...values) => perform(values);
    }

    prototypeOf(name: string): object | undefined {
        return this.prototypes.get(name);
    }

    shapeKindOf(name: string): string | undefined {
        return Object.values(this.schema.types)
            .flatMap((type) => (type.is === 'shape' ? type.alternatives : []))
            .find(({ type }) => (typeof type === 'string' ? type : type.is === 'object' && type.name) === name)?.name;
    }

    adopt(name: string, address: number): Wrapper {
        const calls = this.byOwner.get(name) ?? [];
        const destructor = calls.find((call) => call.kind === 'destructor') ?? never(`free a ${name}`);
        const native = new Native(name, address);
        // A shape that is read in a callback must not take the callbacks of the call around it.
        if (this.shapeKindOf(name) === undefined) native.callbacks = this.frames.handOver();
        native.own(this.heap.exported(destructor.symbol), this.frames);
        return new (this.wrapperClass(name))(native);
    }

    private addOwner(owner: string): void {
        const { statics, prototype } = this.homeOf(owner);
        const isStruct = statics !== this.api && typeof statics !== 'function';
        for (const [name, calls] of grouped(this.byOwner.get(owner) ?? [], (call) =>
            call.kind === 'constructor' ? '' : call.name,
        )) {
            const kind = calls[0]?.kind;
            const isMethod = kind === 'method' || kind === 'accessor' || kind === 'copy';
            const perform = overloaded(this, calls, [owner, name].filter(Boolean).join('.'), isMethod && !isStruct);
            this.performers.set(`${owner}.${name}`, perform);
            if (kind === 'destructor') {
                const { frames } = this;
                define(prototype, 'free', function (this: unknown) {
                    if (!(this instanceof Wrapper))
                        throw inCall(`${owner}.free`, within('this', mustBe(this, `a ${owner}`)));
                    free(this, frames);
                });
                // Older browsers have no `using`.
                if ('dispose' in Symbol) define(prototype, Symbol.dispose, (prototype as { free: unknown }).free);
            } else if (kind === 'constant') {
                Object.defineProperty(statics, name, { get: () => perform([]), enumerable: true });
            } else if (kind !== 'constructor') {
                if (isMethod) define(prototype, name, asMethod(perform));
                if (!isMethod || isStruct) Object.assign(statics, { [name]: this.callable(owner, name) });
            }
        }
        // Poses are read by the thousand, and stay plain.
        const hasMethods = Object.getOwnPropertyNames(prototype).length > 0;
        if (isStruct && hasMethods && !owner.startsWith('Pose')) this.prototypes.set(owner, prototype);
    }

    /** Where the owner's static functions and its methods go. */
    private homeOf(owner: string): { statics: object; prototype: object } {
        const form = this.schema.types[owner]?.is;
        if (owner === '') return { statics: this.api, prototype: {} };
        if (form === 'struct' || form === 'vector') return { statics: (this.api[owner] = {}), prototype: {} };
        const type = form === undefined ? this.addWrapper(owner) : this.addView(owner, form === 'view');
        define(type, 'name', owner);
        return { statics: type, prototype: type.prototype as object };
    }

    private addView(name: string, hasId: boolean): ViewClass {
        const type = class extends View {};
        if (hasId) {
            define(type.prototype, 'id', function (this: unknown) {
                if (!(this instanceof type)) throw inCall(`${name}.id`, within('this', mustBe(this, `a ${name}`)));
                return View.keyOf(this);
            });
        }
        this.views.set(name, type);
        return type;
    }

    private addWrapper(name: string): WrapperClass {
        const make = (values: unknown[]): Native => {
            const perform = this.performers.get(`${name}.`);
            if (perform) return Wrapper.nativeOf(perform(values) as Wrapper);
            throw new StrobeError('unsupported', `${name} has no constructor: a function gives it`);
        };
        const type = class extends Wrapper {
            constructor(...values: unknown[]) {
                super(values[0] instanceof Native ? values[0] : make(values));
            }
        };
        const kind = this.shapeKindOf(name);
        if (kind !== undefined) Object.defineProperty(type.prototype, 'kind', { value: kind });
        this.wrappers.set(name, type);
        this.api[name] = type;
        return type;
    }
}
