import { StrobeError } from './errors.js';
import { Frames } from './frames.js';
import { Heap } from './heap.js';

export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

/** Reads a location, in the way of the platform. */
export type Loader = (location: string | URL) => Promise<Response | BufferSource>;

export interface Instance {
    heap: Heap;
    frames: Frames;
}

async function compile(source: WasmSource, load: Loader): Promise<WebAssembly.Module> {
    if (source instanceof WebAssembly.Module) return source;
    const loaded = typeof source === 'string' || source instanceof URL ? await load(source) : source;
    if (!('ok' in loaded)) return WebAssembly.compile(loaded);
    if (!loaded.ok) throw new StrobeError('io', `init: ${loaded.url} answered ${loaded.status} ${loaded.statusText}`);
    // Streaming would need the server to know the file's type.
    return WebAssembly.compile(await loaded.arrayBuffer());
}

const NOT_IMPLEMENTED = 52;

export async function instantiate(source: WasmSource, load: Loader): Promise<Instance> {
    const module = await compile(source, load);
    let instance: Instance | undefined = undefined;
    const imports: WebAssembly.Imports = {
        strobe: {
            // A number that is returned to the engine would be boxed, which is garbage. Node boxes it in any case.
            read_clock: (address: number): void => {
                if (instance) instance.heap.doubles[address >> 3] = performance.now();
            },
            callback: (context: number, member: number, a: number, b: number, c: number): number =>
                instance?.frames.dispatch(context, member, a, b, c) ?? 0,
        },
        env: { emscripten_notify_memory_growth: (): void => instance?.heap.refresh() },
        wasi_snapshot_preview1: {
            ...consoleCalls(() => instance?.heap),
            // It tells one world's blocks from another's in a snapshot, and decides no result.
            random_get: (address: number, size: number): number => {
                instance?.heap.bytes.set(crypto.getRandomValues(new Uint8Array(size)), address);
                return 0;
            },
        },
    };
    // The rest are for files, which no call of the package reaches.
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
        (imports[group] ??= {})[name] ??= (): number => (group === 'env' ? -NOT_IMPLEMENTED : NOT_IMPLEMENTED);
    }
    const { exports } = await WebAssembly.instantiate(module, imports);
    (exports['_initialize'] as () => void)();
    const heap = new Heap(exports);
    instance = { heap, frames: new Frames(heap) };
    return instance;
}

/** Standard output and standard error. */
function consoleCalls(heapNow: () => Heap | undefined): WebAssembly.ModuleImports {
    const decoder = new TextDecoder();
    let pending = '';
    return {
        fd_write: (file: number, pieces: number, count: number, written: number): number => {
            const heap = heapNow();
            if (!heap) return NOT_IMPLEMENTED;
            let size = 0;
            for (let piece = pieces; piece < pieces + 8 * count; piece += 8) {
                const [start, length] = [heap.address(piece), heap.address(piece + 4)];
                pending += decoder.decode(heap.bytes.subarray(start, start + length), { stream: true });
                size += length;
            }
            const lines = pending.split('\n');
            pending = lines.pop() ?? '';
            for (const line of lines) console[file === 1 ? 'log' : 'error'](line);
            heap.setAddress(written, size);
            return 0;
        },
    };
}
