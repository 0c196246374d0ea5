// For a plain script tag, or a classic worker. It defines the global `Strobe`.

import { initWith } from '../init.js';

// Only while the script first runs does a page say where it came from.
const script = typeof document === 'undefined' ? null : document.currentScript;
const base = (script as HTMLScriptElement | null)?.src || location.href;

export { StrobeError } from '../errors.js';
export const init = initWith(
    () => new URL(WASM_FILE, base),
    (address) => fetch(address),
);
