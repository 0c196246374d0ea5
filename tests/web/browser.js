// Serves the built testbed on this machine, and opens it in Chromium.

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

import { chromium } from 'playwright-core';

/** @import { BrowserContextOptions, Page } from 'playwright-core' */
/** @typedef {Record<string, string | undefined>} State What `?watch` prints after a frame. */

const build = fileURLToPath(new URL('../../build/web/', import.meta.url));
const types = new Map([
    ['.html', 'text/html'],
    ['.js', 'text/javascript'],
    ['.wasm', 'application/wasm'],
]);

/** Under a folder, as a site that is not at its server's root would be. */
const files = new Map(
    readdirSync(`${build}site`).map((name) => [`/strobe/${name}`, readFileSync(`${build}site/${name}`)]),
);

/** @type {{ until: Promise<void> | null }} While this is set, the second half of the WebAssembly waits for it. */
export const slowDownload = { until: null };

/** @type {{ compresses: boolean, lacks: string | null }} How the server behaves, and the name of a file it has lost. */
export const hosting = { compresses: false, lacks: null };

const server = createServer((request, response) => {
    const path = new URL(request.url ?? '', 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const file = files.get(path);
    if (file === undefined || basename(path) === hosting.lacks) {
        response.writeHead(404).end();
        return;
    }
    const bytes = hosting.compresses ? gzipSync(file, { level: 1 }) : file;
    if (hosting.compresses) response.setHeader('Content-Encoding', 'gzip');
    response.writeHead(200, { 'Content-Type': types.get(extname(path)), 'Content-Length': bytes.length });
    const half = bytes.length >> 1;
    response.write(bytes.subarray(0, half));
    void Promise.resolve(path.endsWith('.wasm') ? slowDownload.until : null).then(() =>
        response.end(bytes.subarray(half)),
    );
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const address = server.address();
if (address === null || typeof address === 'string') throw new Error('the server has no port');
export const site = `http://127.0.0.1:${address.port}/strobe/`;

/** @param {string[]} flags */
export function launch(flags = []) {
    return chromium.launch({
        executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
        args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', ...flags],
    });
}

const browser = await launch();

export async function closeAll() {
    await browser.close();
    server.close();
}

/** A page that shows the testbed. It waits for frames, never for time. */
export class Testbed {
    /** @type {State} */
    state = {};
    /** @type {string[]} Exceptions, and what WebGL complained of. */
    errors = [];
    /** @type {() => void} */
    #onFrame = () => undefined;

    /** @param {Page} page */
    constructor(page) {
        this.page = page;
        page.setDefaultTimeout(120_000);
        page.on('pageerror', (error) => this.errors.push(error.message));
        page.on('console', (message) => {
            const text = message.text();
            if (text.startsWith('frame=')) {
                const pairs = text.split('\t').map((pair) => /^(\w+)=(.*)$/.exec(pair) ?? []);
                this.state = Object.fromEntries(pairs.map(([, key = '', value]) => [key, value]));
                this.#onFrame();
            } else if (message.type() === 'error' || /GL_INVALID|WebGL: /.test(text)) {
                this.errors.push(text);
            }
        });
    }

    /**
     * @param {string} query
     * @param {BrowserContextOptions} options
     */
    static async open(query, options = {}) {
        const testbed = new Testbed(await browser.newPage({ viewport: { width: 800, height: 500 }, ...options }));
        await testbed.page.goto(`${site}?watch&${query}`, { waitUntil: 'commit' });
        return testbed;
    }

    /** @param {(state: State) => boolean} holds It must within 60 frames. */
    async until(holds) {
        for (let frames = 0; !holds(this.state); ++frames) {
            if (frames === 60) throw new Error(`never ${holds.toString()}: ${JSON.stringify(this.state)}`);
            await new Promise((resolve) => {
                this.#onFrame = () => {
                    resolve(null);
                };
            });
        }
        return this.state;
    }

    /** @param {number} count */
    frames(count) {
        const last = Number(this.state['frame'] ?? 0) + count;
        return this.until((state) => Number(state['frame']) >= last);
    }

    /** @param {[number, number][][]} moments Where the fingers are at each. They then lift. */
    async touch(...moments) {
        const session = await this.page.context().newCDPSession(this.page);
        let count = 0;
        for (const fingers of moments) {
            const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
            const type = fingers.length > count ? 'touchStart' : 'touchMove';
            await session.send('Input.dispatchTouchEvent', { type, touchPoints });
            count = fingers.length;
        }
        await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }

    /**
     * @param {string} name
     * @param {Uint8Array} bytes
     */
    drop(name, bytes) {
        return this.dropAll({ [name]: bytes });
    }

    /** @param {Record<string, Uint8Array>} contents By name. */
    async dropAll(contents) {
        const dataTransfer = await this.page.evaluateHandle(
            (dropped) => {
                const transfer = new DataTransfer();
                for (const { name, bytes } of dropped) transfer.items.add(new File([new Uint8Array(bytes)], name));
                return transfer;
            },
            Object.entries(contents).map(([name, bytes]) => ({ name, bytes: Array.from(bytes) })),
        );
        await this.page.dispatchEvent('#canvas', 'drop', { dataTransfer });
    }

    /**
     * Saves a picture in build/web/screenshots, and returns the share of it that is brightly coloured, as bodies are.
     * @param {string} name
     */
    async screenshot(name) {
        mkdirSync(`${build}screenshots`, { recursive: true });
        const png = await this.page.screenshot({ path: `${build}screenshots/${name}.png` });
        return this.page.evaluate(async (base64) => {
            const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
            const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
            context?.drawImage(image, 0, 0);
            const pixels = context?.getImageData(0, 0, image.width, image.height).data ?? new Uint8ClampedArray();
            let coloured = 0;
            for (let i = 0; i < pixels.length; i += 4) {
                const [red = 0, green = 0, blue = 0] = pixels.subarray(i, i + 3);
                if (Math.hypot(red - green, green - blue) > 70) ++coloured;
            }
            return coloured / (image.width * image.height);
        }, png.toString('base64'));
    }
}
