// Makes a linked module smaller to download, with the same results.
// Usage: node main.js WASM_OPT INPUT OUTPUT

import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';

import { functionBodies, nameSection } from './sections.js';
import { similarOrder } from './similar_order.js';

const [program, input, output] = process.argv.slice(2);
if (!program || !input || !output) throw new Error('Usage: main.js WASM_OPT INPUT OUTPUT');

// The linker has stripped the module's own list of them.
const FEATURES = [
    'simd',
    'bulk-memory',
    'sign-ext',
    'mutable-globals',
    'nontrapping-float-to-int',
    'multivalue',
    'reference-types',
].map((feature) => `--enable-${feature}`);

/** @type {(from: string, to: string, passes: string[]) => void} */
const binaryen = (from, to, passes) => {
    execFileSync(program, [...FEATURES, ...passes, from, '-o', to], { stdio: 'inherit' });
};

const optimised = `${output}.part`;
binaryen(input, optimised, [
    '-O2',
    // Inlining larger ones saves bytes, but leaves fewer functions alike, which costs 7% once it is compressed.
    '--one-caller-inline-max-function-size=24',
    // Emscripten leaves the first kilobyte empty, which lets a small offset become part of its load or store.
    '--low-memory-unused',
    '--zero-filled-memory',
]);

// Binaryen can sort functions by name, so each is named for its place.
const module = readFileSync(optimised);
const imports = WebAssembly.Module.imports(new WebAssembly.Module(module)).filter(({ kind }) => kind === 'function');
const names = imports.map((_, index) => `import${index}`);
similarOrder(functionBodies(module)).forEach((body, place) => {
    names[imports.length + body] = `place${String(place).padStart(7, '0')}`;
});
writeFileSync(optimised, Buffer.concat([module, nameSection(names)]));
binaryen(optimised, output, ['--reorder-functions-by-name']);
rmSync(optimised);
