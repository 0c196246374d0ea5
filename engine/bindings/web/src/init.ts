import { schema } from '#schema';

import { LoadedEngine } from './engine.js';
import { StrobeError } from './errors.js';
import { instantiate, type Loader, type WasmSource } from './instance.js';

export type Init = (options?: { wasm?: WasmSource }) => Promise<object>;

/** `locate` says where the .wasm file is, unless the game does. */
export function initWith(locate: () => URL, load: Loader): Init {
    const start = async (source: WasmSource): Promise<object> =>
        new LoadedEngine(schema, await instantiate(source, load)).api;
    let shared: Promise<object> | undefined;
    return async (options = {}) => {
        const stray = Object.keys(options).find((key) => key !== 'wasm');
        if (stray !== undefined)
            throw new StrobeError('invalid-value', `init: options.${stray} is unknown. The only one is wasm`);
        if (options.wasm !== undefined) return start(options.wasm);
        shared ??= start(locate()).catch((error: unknown) => {
            // A download that failed may be tried again.
            shared = undefined;
            throw error;
        });
        return shared;
    };
}
