// For pages, workers and bundlers.

import { initWith } from '../init.js';

export { StrobeError } from '../errors.js';
export const init = initWith(
    () => new URL(WASM_FILE, import.meta.url),
    (location) => fetch(location),
);
