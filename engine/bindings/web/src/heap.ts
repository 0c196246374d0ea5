import { StrobeError } from './errors.js';

export type Raw = number | bigint;
export type WasmFunction = (...raw: (Raw | undefined)[]) => Raw;

const SCRATCH_SIZE = 1 << 16;
const decoder = new TextDecoder();

/** The module's memory, and a stack in it for the arguments of calls. */
export class Heap {
    // Growth replaces these, so read them anew after anything that may allocate.
    data: DataView;
    bytes: Uint8Array;
    floats: Float32Array;
    doubles: Float64Array;
    words: Uint32Array;

    /** The top of the stack. */
    top: number;
    /** The newest of the blocks that did not fit in it. Each begins with the address of the one before. */
    spill = 0;

    private readonly end: number;
    private readonly memory: WebAssembly.Memory;
    private readonly malloc: WasmFunction;
    private readonly free: WasmFunction;

    constructor(private readonly exports: WebAssembly.Exports) {
        this.memory = exports['memory'] as WebAssembly.Memory;
        this.malloc = this.exported('malloc');
        this.free = this.exported('free');
        this.top = Number(this.malloc(SCRATCH_SIZE));
        this.end = this.top + SCRATCH_SIZE;
        this.data = new DataView(this.memory.buffer);
        this.bytes = new Uint8Array(this.memory.buffer);
        this.floats = new Float32Array(this.memory.buffer);
        this.doubles = new Float64Array(this.memory.buffer);
        this.words = new Uint32Array(this.memory.buffer);
    }

    exported(name: string): WasmFunction {
        const found = this.exports[name];
        if (typeof found !== 'function') {
            throw new StrobeError('invalid-data', `init: the .wasm file has no ${name}, so it is of another build`);
        }
        return found as WasmFunction;
    }

    refresh(): void {
        this.data = new DataView(this.memory.buffer);
        this.bytes = new Uint8Array(this.memory.buffer);
        this.floats = new Float32Array(this.memory.buffer);
        this.doubles = new Float64Array(this.memory.buffer);
        this.words = new Uint32Array(this.memory.buffer);
    }

    /** Zeroed, and aligned to 8. It lasts until `release` goes back past it. */
    scratch(size: number): number {
        const address = this.room(size);
        const { words } = this;
        const end = (address + size + 3) >> 2;
        // Calling fill takes longer than a short loop does.
        if (size > 256) words.fill(0, address >> 2, end);
        else for (let word = address >> 2; word < end; ++word) words[word] = 0;
        return address;
    }

    /** The same, but not zeroed. */
    room(size: number): number {
        let address = this.top;
        if (size <= this.end - address) {
            this.top += (size + 7) & ~7;
        } else {
            const block = size < 2 ** 30 ? Number(this.malloc(size + 16)) : 0;
            if (block === 0) throw new StrobeError('unsupported', `There is no memory for ${size} bytes of arguments`);
            this.setAddress(block, this.spill);
            this.spill = block;
            address = block + 8;
        }
        return address;
    }

    /** Goes back to an earlier `top` and `spill`. */
    release(top: number, spill: number): void {
        this.top = top;
        while (this.spill !== spill) {
            const block = this.spill;
            this.spill = this.address(block);
            this.free(block);
        }
    }

    address(at: number): number {
        return this.data.getUint32(at, true);
    }

    setAddress(at: number, address: number): void {
        this.data.setUint32(at, address, true);
    }

    /** Of null-terminated UTF-8. */
    text(address: number): string {
        return address === 0 ? '' : decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
    }
}
