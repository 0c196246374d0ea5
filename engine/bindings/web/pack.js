// Makes the npm tarball from the .wasm files and the generator's output.
// Usage: node pack.js VERSION GENERATED_FOLDER WASM_FOLDER TARBALL

import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

import { build } from 'esbuild';

const here = dirname(fileURLToPath(import.meta.url));
const [version, generated, linked, tarball] = process.argv.slice(2);
if (!version || !generated || !linked || !tarball) throw new Error('Usage: pack.js VERSION GENERATED WASM TARBALL');

/** @type {{ entry: string, suffix: string, options: import('esbuild').BuildOptions }[]} */
const FORMS = [
    { entry: 'browser', suffix: '.js', options: { format: 'esm' } },
    { entry: 'node', suffix: '.node.js', options: { format: 'esm', platform: 'node' } },
    { entry: 'script', suffix: '.global.js', options: { format: 'iife', globalName: 'Strobe' } },
];

const folder = join(dirname(tarball), 'package');
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });

const variants = readdirSync(generated).flatMap((file) => /^(.+)\.schema\.js$/.exec(file)?.[1] ?? []);
for (const variant of variants) {
    for (const { entry, suffix, options } of FORMS) {
        await build({
            ...options,
            entryPoints: [join(here, `src/entries/${entry}.ts`)],
            outfile: join(folder, variant + suffix),
            bundle: true,
            // Names are kept for stack traces, and cost little once compressed.
            minifyWhitespace: true,
            minifySyntax: true,
            target: 'es2022',
            alias: { '#schema': resolve(generated, `${variant}.schema.js`) },
            define: { WASM_FILE: JSON.stringify(`./${variant}.wasm`) },
        });
    }
    copyFileSync(join(generated, `${variant}.d.ts`), join(folder, `${variant}.d.ts`));
    copyFileSync(join(linked, `${variant}.wasm`), join(folder, `${variant}.wasm`));
}

const manifest = readFileSync(join(here, 'manifest.json'), 'utf8');
writeFileSync(join(folder, 'package.json'), manifest.replace('{', `{\n  "version": "${version}",`));
copyFileSync(join(here, 'README.md'), join(folder, 'README.md'));
copyFileSync(join(here, '../../../LICENSE'), join(folder, 'LICENSE'));

const packed = execFileSync('npm', ['pack', '--silent'], { cwd: folder, encoding: 'utf8' }).trim();
renameSync(join(folder, packed), tarball);
