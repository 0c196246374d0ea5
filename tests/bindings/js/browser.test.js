import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, extname, join } from 'node:path';
import { after, test } from 'node:test';

import { chromium } from 'playwright-core';
import * as vite from 'vite';

import { hashOfScene } from './pages/hash.js';
import { strobe } from './support.js';

const browser = await chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: [
        '--use-angle=swiftshader',
        '--enable-unsafe-swiftshader',
        '--enable-precise-memory-info',
        '--js-flags=--expose-gc',
    ],
});
// It knows nothing of .wasm, as many servers do not.
const files = createServer((request, response) => {
    const path = join('.', request.url);
    const type = { '.html': 'text/html', '.js': 'text/javascript' }[extname(path)] ?? 'application/octet-stream';
    if (existsSync(path)) response.writeHead(200, { 'content-type': type }).end(readFileSync(path));
    else response.writeHead(404).end();
}).listen(0, '127.0.0.1');
await once(files, 'listening');
const site = `http://127.0.0.1:${files.address().port}`;
after(async () => {
    await browser.close();
    files.close();
});

const hash = hashOfScene(strobe);

async function newPage(t) {
    const page = await browser.newPage({ viewport: { width: 800, height: 500 } });
    page.setDefaultTimeout(300_000);
    t.after(() => page.close());
    const failed = new Promise((_, reject) => page.on('pageerror', reject));
    return { page, until: (promise) => Promise.race([promise, failed]) };
}

async function titleOf(t, url) {
    const { page, until } = await newPage(t);
    await until(page.goto(url).then(() => page.waitForFunction(() => document.title !== '')));
    return page.title();
}

test('a script tag loads it', async (t) => {
    assert.equal(await titleOf(t, `${site}/pages/script.html`), '0,-10');
});

test('a module loads it with no bundler, and gets the hash that Node does', async (t) => {
    assert.equal(await titleOf(t, `${site}/pages/module.html`), hash);
});

test('a missing file is named', async (t) => {
    const { page } = await newPage(t);
    await page.goto(`${site}/pages/script.html`);
    const message = await page.evaluate(() =>
        globalThis.Strobe.init({ wasm: 'absent.wasm' }).catch((error) => error.message),
    );
    assert.match(message, /absent.wasm answered 404/);
});

test('a step makes no garbage, though its stages are timed', async (t) => {
    const { page } = await newPage(t);
    await page.goto(`${site}/pages/script.html`);
    const bytes = await page.evaluate(async () => {
        const world = new (await globalThis.Strobe.init()).World2({ sleeping: false });
        world.createBody();
        // Until V8 has optimised the calls, it boxes each float.
        let made = Infinity;
        for (let round = 0; round < 100 && !(made >= 0 && made <= 4); ++round) {
            globalThis.gc();
            const before = performance.memory.usedJSHeapSize;
            for (let i = 0; i < 1000; ++i) world.step(1 / 60);
            made = (performance.memory.usedJSHeapSize - before) / 1000;
        }
        return made;
    });
    assert.ok(bytes >= 0 && bytes <= 4, `${bytes} bytes a step`);
});

test('Vite builds it into a worker', async (t) => {
    await vite.build({
        logLevel: 'warn',
        base: './',
        build: { outDir: 'built', rollupOptions: { input: 'pages/worker.html' } },
    });
    assert.equal(await titleOf(t, `${site}/built/pages/worker.html`), hash);
});

test("Vite's development server serves it to a worker", async (t) => {
    const server = await vite.createServer({
        logLevel: 'warn',
        server: { host: '127.0.0.1', port: 0 },
        optimizeDeps: { entries: 'pages/worker.js' },
    });
    t.after(() => server.close());
    await server.listen();
    assert.equal(await titleOf(t, `${server.resolvedUrls.local[0]}pages/worker.html`), hash);
});

test('the three.js sample settles, and a click knocks its crates down', async (t) => {
    await vite.build({ logLevel: 'error', root: 'three', base: './' });
    const { page, until } = await newPage(t);
    // The test gives the frames, each of four steps.
    await page.addInitScript(() => {
        let [next, now] = [null, 0];
        performance.now = () => now;
        globalThis.requestAnimationFrame = (callback) => void (next = callback);
        globalThis.isRunning = () => next !== null;
        globalThis.play = (frames) => Array.from({ length: frames }, () => next((now += 4000 / 60)));
    });
    await until(
        page
            .goto(`${site}/three/dist/index.html`)
            .then(() => page.waitForFunction(() => globalThis.isRunning(), null, { polling: 50 })),
    );
    await page.evaluate(() => globalThis.play(15));
    assert.match(await page.textContent('#status'), /^28 crates, 0 awake/);

    await page.mouse.click(400, 250);
    await page.evaluate(() => globalThis.play(13));
    assert.match(await page.textContent('#status'), /^29 crates, 29 awake/);
    const picture = await page.screenshot({ path: join(dirname(process.env.STROBE_TARBALL), 'three.png') });
    assert.ok(picture.length > 15_000, 'a picture of flat ground and sky takes far less');
});
