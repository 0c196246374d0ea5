import { BadValue, mustBe } from '../errors.js';
import { Native, View, Wrapper } from '../objects.js';
import { type Codec, type Engine, never } from './codec.js';
import { addressCodec } from './scalars.js';

export function objectCodec(
    engine: Engine,
    { name, owned, nullable }: { name: string; owned: boolean; nullable: boolean },
): Codec {
    const type = engine.wrapperClass(name);
    const toWasm = (value: unknown): number => {
        if (value instanceof type) return Wrapper.nativeOf(value).address();
        if (nullable && value === null) return 0;
        if (value instanceof Wrapper && Wrapper.nativeOf(value).name === name) {
            throw new BadValue('comes from another call of init, or another entry of the package');
        }
        throw mustBe(value, `a ${name}`);
    };
    const borrow = (address: number, source: Native): Wrapper => {
        let part = source.parts.get(address);
        if (!part) {
            const native = new Native(name, address);
            native.needs = [source];
            source.parts.set(address, (part = new type(native)));
        }
        return part;
    };
    const fromWasm = (raw: number | bigint, source?: Native): Wrapper | null => {
        if (raw === 0) return null;
        return owned ? engine.adopt(name, Number(raw)) : borrow(Number(raw), source ?? never(`borrow a ${name}`));
    };
    return addressCodec(engine.heap, { toWasm, fromWasm }, (value) => value instanceof type);
}

const STORED_VIEW_SIZE = 32;

export function storedViewCodec(engine: Engine, name: string): Codec {
    const { heap } = engine;
    const type = engine.viewClass(name);
    return {
        size: STORED_VIEW_SIZE,
        align: 8,
        isFlat: false,
        accepts: (value) => value instanceof type,
        write(at, value) {
            if (!(value instanceof type)) throw mustBe(value, `a ${name}`);
            worldAddress(value);
            heap.bytes.set(View.keyOf(value) as Uint8Array, at);
        },
        read: (at, source) => new type(source ?? never(`read a ${name}`), heap.bytes.slice(at, at + STORED_VIEW_SIZE)),
    };
}

export function worldAddress(view: View): number {
    try {
        return View.worldOf(view).address();
    } catch {
        throw new BadValue('is of a world that has been freed', 'invalid-id');
    }
}
