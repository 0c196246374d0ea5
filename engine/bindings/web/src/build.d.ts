// What pack.ts supplies to each build.

declare module '#schema' {
    export const schema: import('./schema.js').Schema;
}

/** A literal after the build, so that a bundler can find the file. */
declare const WASM_FILE: string;
