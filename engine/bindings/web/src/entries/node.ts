import { readFile } from 'node:fs/promises';

import { initWith } from '../init.js';

export { StrobeError } from '../errors.js';
export const init = initWith(
    () => new URL(WASM_FILE, import.meta.url),
    (location) => readFile(location),
);
