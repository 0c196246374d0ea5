import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';

const file = (name) => readFileSync(`node_modules/strobe-physics/${name}`);

test('it has no dependencies', () => {
    assert.deepEqual(
        Object.keys(JSON.parse(file('package.json'))).filter((key) => /dependencies/i.test(key)),
        [],
    );
});

test('each dimension loads alone', async () => {
    for (const [own, other] of ['23', '32']) {
        const strobe = await (await import(`strobe-physics/${own}d`)).init();
        assert.deepEqual([`World${own}` in strobe, `World${other}` in strobe], [true, false]);
    }
});

test('it has no classes for what it leaves out', async () => {
    const strobe = await (await import('strobe-physics')).init();
    assert.deepEqual(
        ['Allocator', 'Scheduler'].filter((name) => name in strobe),
        [],
    );
});

test('3D stays under 1,010 KB gzipped', (t) => {
    const size = (name) =>
        gzipSync(file(`${name}.wasm`), { level: 9 }).length + gzipSync(file(`${name}.js`), { level: 9 }).length;
    t.diagnostic(
        ['strobe2d', 'strobe3d', 'strobe'].map((name) => `${name}: ${Math.round(size(name) / 1000)} KB`).join(', '),
    );
    assert.ok(size('strobe3d') < 1_010_000);
});

test('it runs in a worker of Node', async () => {
    const source = `import('strobe-physics/2d').then(async ({ init }) => {
        require('node:worker_threads').parentPort.postMessage(new (await init()).World2({ gravity: [1, 2] }).gravity());
    });`;
    assert.deepEqual(await once(new Worker(source, { eval: true }), 'message'), [[1, 2]]);
});

test('the typed sample passes tsc --strict, and runs', () => {
    const options = '--strict --exactOptionalPropertyTypes --target es2022 --module nodenext --outDir typed';
    const result = spawnSync('node', ['node_modules/typescript/bin/tsc', ...options.split(' '), 'typed.ts']);
    assert.equal(result.status, 0, String(result.stdout));
    assert.equal(String(execFileSync('node', ['typed/typed.js'])), 'ground\n');
});

test('the declarations say that misuse throws, where C++ returns null or repairs a value', () => {
    const text = String(file('strobe.d.ts')).replaceAll(/\n *\* /g, ' ');
    assert.match(text, /changes nothing and throws a `StrobeError`[^/]*\/\ndeclare class World3 /);
    assert.doesNotMatch(text, /nothing and returns a null|repairs a bad def|out of range is clamped/);
});

test('the JavaScript in the manual runs', async () => {
    const root = process.env.STROBE_ROOT;
    const pages = [
        'README.md',
        'engine/bindings/web/README.md',
        ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`),
    ];
    let count = 0;
    for (const page of pages.filter((name) => name.endsWith('.md'))) {
        const blocks = readFileSync(join(root, page), 'utf8').matchAll(/((?:^<!--.*-->\n)*)^```js\n([^]*?)^```$/gm);
        for (const [, notes, code] of blocks) {
            if (notes.includes('<!-- from:')) continue;
            const given = [...notes.matchAll(/<!-- given: (.*) -->/g)].map((note) => note[1]).join('\n');
            const start = `import { StrobeError } from 'strobe-physics';
                const strobe = await (await import('strobe-physics')).init();
                const world = new strobe.World3();
                const body = world.createBody();`;
            const name = `./manual-${++count}.js`;
            writeFileSync(name, code.includes('import ') ? code : `${start}\n${given}\n{\n${code}}`);
            await import(name).catch((error) => assert.fail(`${page}: ${error.message}\n${code}`));
        }
    }
    assert.ok(count > 5);
});
