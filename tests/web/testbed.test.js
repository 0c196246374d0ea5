// Uses the testbed's page as a person would.

import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { closeAll, hosting, launch, site, slowDownload, Testbed } from './browser.js';

/** @import { BrowserContextOptions } from 'playwright-core' */

after(closeAll);

/**
 * @param {string} name
 * @param {string} query
 * @param {BrowserContextOptions} options
 * @param {(testbed: Testbed) => Promise<void>} use
 */
function testPage(name, query, options, use) {
    void test(name, { timeout: 300_000 }, async () => {
        const testbed = await Testbed.open(query, options);
        try {
            await testbed.frames(3);
            await use(testbed);
            assert.deepEqual(testbed.errors, []);
        } finally {
            await testbed.page.close();
        }
    });
}

/** @param {string} path From the top of the checkout. */
function read(path) {
    return readFileSync(new URL(`../../${path}`, import.meta.url));
}

/** @param {Buffer} json A glTF file that needs no other. */
function toGlb(json) {
    const chunk = Buffer.concat([json, Buffer.alloc(-json.length & 3, ' ')]);
    const head = Buffer.from('glTF............JSON');
    [2, head.length + chunk.length, chunk.length].forEach((number, index) => head.writeUInt32LE(number, 4 + 4 * index));
    return Buffer.concat([head, chunk]);
}

testPage(
    'a link opens its scene with the panel',
    'scene=3d/dominoes&stats',
    { viewport: { width: 1280, height: 720 } },
    async (testbed) => {
        const state = await testbed.until(({ step }) => Number(step) > 10);
        assert.deepEqual([state['scene'], state['stats'], state['errors']], ['3d/dominoes', '1', '0']);
        assert.equal(await testbed.page.title(), '3d/dominoes - Strobe testbed');
        assert.ok((await testbed.screenshot('panel')) > 0.005);
    },
);

testPage(
    'a wrong link is quoted as text',
    `scene=${encodeURIComponent('<img src=x>')}`,
    {},
    async ({ page, state }) => {
        assert.equal(await page.textContent('#message p'), "There is no scene '<img src=x>'.");
        assert.equal(await page.locator('img').count(), 0);
        assert.equal(state['scene'], '3d/tower');
        await page.click('#message button');
        assert.ok(await page.isHidden('#message'));
    },
);

testPage('a long link of several lines is quoted whole', `scene=a%0A${'b'.repeat(2000)}`, {}, async ({ page }) => {
    assert.match((await page.textContent('#message p')) ?? '', /^There is no scene 'a\nb{2000}'/);
    const button = await page.locator('#message button').boundingBox();
    assert.ok(button !== null && button.y + button.height < 500, 'Close is in sight');
});

testPage('a click beside the buttons leaves the keys working', 'scene=2d/friction', {}, async (testbed) => {
    await testbed.page.mouse.click(600, 480);
    await testbed.page.keyboard.press('KeyP');
    await testbed.until(({ paused }) => paused === '1');
});

testPage('keys pause, step and search, and the link follows', 'scene=2d/tower', {}, async (testbed) => {
    const { keyboard } = testbed.page;
    await keyboard.press('KeyP');
    const step = Number((await testbed.until(({ paused }) => paused === '1'))['step']);
    await keyboard.press('KeyN');
    await testbed.until((state) => Number(state['step']) === step + 1);
    await keyboard.press('Slash');
    await testbed.frames(4);
    await keyboard.type('2d/pondxx');
    for (const key of ['Backspace', 'Backspace', 'Enter']) await keyboard.press(key);
    await testbed.until(({ scene }) => scene === '2d/pond');
    assert.equal(await testbed.page.evaluate(() => new URLSearchParams(location.search).get('scene')), '2d/pond');
    assert.equal(testbed.state['paused'], '1', 'the P of "pond" went to the search alone');
});

testPage('the mouse selects, orbits and zooms', 'scene=3d/tower', {}, async (testbed) => {
    const { mouse, keyboard } = testbed.page;
    await keyboard.press('KeyP');
    const before = await testbed.until(({ paused }) => paused === '1');
    const [x, y] = [Number(before['view_x']), Number(before['view_y'])];
    await mouse.click(x, y);
    await testbed.until((state) => state['selected_x'] !== undefined);
    await mouse.down({ button: 'right' });
    await mouse.move(x + 100, y);
    await mouse.up({ button: 'right' });
    await testbed.until(({ yaw }) => Number(yaw) < Number(before['yaw']) - 0.5);
    await mouse.wheel(0, -200);
    await testbed.until(({ reach }) => Math.abs(Number(before['reach']) / Number(reach) - 1.15 ** 2) < 0.01);
});

const phone = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

testPage('fingers select, orbit, pinch and press buttons', 'scene=3d/tower', phone, async (testbed) => {
    const { page } = testbed;
    const before = testbed.state;
    assert.equal(before['view_x'], '180', 'a narrow page starts without the sidebar');
    await testbed.touch([[20, 520]], [[120, 520]]);
    await testbed.until(({ yaw }) => Number(yaw) < Number(before['yaw']) - 0.4);
    await testbed.touch(
        [
            [140, 520],
            [220, 520],
        ],
        [
            [100, 520],
            [260, 520],
        ],
    );
    await testbed.until(({ reach }) => Math.abs(Number(before['reach']) / Number(reach) - 2) < 0.05);
    await page.touchscreen.tap(180, 300);
    await testbed.until((state) => state['selected_x'] !== undefined);
    await testbed.screenshot('phone');

    await page.tap('text=Scenes');
    await testbed.until((state) => state['view_x'] !== '180');
    await testbed.frames(2);
    await page.touchscreen.tap(24, 252); // The sidebar's "Stats panel".
    await testbed.until(({ stats }) => stats === '1');
    await testbed.frames(3);
    await testbed.screenshot('phone-panel');
});

const plainPhone = { ...phone, deviceScaleFactor: 1 };

testPage('two fingers click nothing, and a shaky one does', 'scene=2d/friction', plainPhone, async (testbed) => {
    await testbed.page.tap('text=Scenes');
    await testbed.until((state) => state['view_x'] !== '180');
    await testbed.frames(2);
    /** @type {[number, number]} */
    const statsBox = [24, 252];
    await testbed.touch([statsBox], [statsBox, [120, 300]]);
    assert.equal((await testbed.frames(8))['stats'], '0');
    await testbed.touch([statsBox], [[26, 254]]);
    await testbed.until(({ stats }) => stats === '1');
});

testPage(
    'the panel and the slider fit a phone, either way up',
    'scene=2d/friction&stats',
    plainPhone,
    async (testbed) => {
        const { page } = testbed;
        await page.touchscreen.tap(256, 166); // The last tab, which is here only if the text has shrunk.
        await testbed.until(({ tab }) => tab === 'store');
        await page.touchscreen.tap(300, 580); // The rewind slider, where a wider page has "Keys".
        await testbed.until(({ paused }) => paused === '1');

        await page.setViewportSize({ width: 640, height: 320 });
        await testbed.frames(4);
        await page.touchscreen.tap(250, 177);
        await testbed.until(({ tab }) => tab === 'stages');
        await testbed.screenshot('phone-turned');
    },
);

const mayCopy = { ...plainPhone, permissions: ['clipboard-read', 'clipboard-write'] };

// A step of this scene is long enough for a browser's coarse clock.
testPage("the panel's Copy reaches the clipboard", 'scene=2d/pile&stats', mayCopy, async (testbed) => {
    const { page } = testbed;
    await page.keyboard.press('KeyP');
    await testbed.until(({ paused }) => paused === '1');
    await page.touchscreen.tap(63, 166);
    await testbed.until(({ tab }) => tab === 'why');
    // The button follows a report whose length depends on the timings.
    let copied = '';
    for (let y = 200; y < 400 && copied === ''; y += 10) {
        await page.touchscreen.tap(24, y);
        await testbed.frames(4);
        copied = await page.evaluate(() => navigator.clipboard.readText());
    }
    assert.match(copied, /^Step \d+ took/);
});

testPage(
    "the panel's Export gives all its files, also after one is dropped",
    'scene=2d/friction&stats',
    plainPhone,
    async (testbed) => {
        const { page } = testbed;
        await testbed.drop('strobe-trace.json', Buffer.from('{}'));
        await testbed.until(({ notice }) => notice !== '');
        /** @type {string[]} */
        const names = [];
        page.on('download', (download) => names.push(download.suggestedFilename()));
        await page.touchscreen.tap(101, 30);
        await testbed.until(() => names.length === 3);
        assert.deepEqual(names.sort(), ['strobe-store.csv', 'strobe-store.json', 'strobe-trace.json']);
    },
);

testPage('the picture follows the size and the pixel ratio', 'scene=2d/shapes', {}, async (testbed) => {
    const { page } = testbed;
    const pixels = () => page.$eval('canvas', (canvas) => [canvas.width, canvas.height]);
    assert.deepEqual(await pixels(), [800, 460]);
    const session = await page.context().newCDPSession(page);
    await session.send('Emulation.setDeviceMetricsOverride', {
        width: 720,
        height: 440,
        deviceScaleFactor: 1.5,
        mobile: false,
    });
    await testbed.frames(4);
    assert.deepEqual(await pixels(), [1080, 600]);
    // The view is centred beside the sidebar, whose width follows the font's whole pixels.
    assert.ok(Math.abs(Number(testbed.state['view_x']) - (720 + 225) / 2) < 5);
});

testPage("a native game's saved world, a .glb and a broken file are dropped", 'scene=2d/tower', {}, async (testbed) => {
    await testbed.drop('spike.world', read('tests/compatibility/files/version-3-3d.world'));
    assert.ok(Number((await testbed.until(({ scene }) => scene === '3d/saved_world'))['joints']) > 0);
    assert.equal(await testbed.page.evaluate(() => new URLSearchParams(location.search).get('scene')), null);
    await testbed.drop('spike.recording', read('tests/compatibility/files/version-3-2d.recording'));
    await testbed.until(({ scene, paused }) => scene === '2d/recording' && paused === '1');

    await testbed.drop('yard.glb', toGlb(read('samples/games/playground/yard.gltf')));
    assert.ok(Number((await testbed.until(({ scene }) => scene === '3d/asset'))['bodies']) > 1);
    await testbed.frames(3);
    await testbed.screenshot('glb');

    await testbed.drop('<b>%s.glb', toGlb(Buffer.from('{"asset":')));
    const state = await testbed.until(({ notice }) => notice !== '');
    assert.match(state['notice'] ?? '', /'<b>%s\.glb'/);
    assert.equal(state['scene'], '3d/asset');
});

const savedWorld = read('tests/compatibility/files/version-3-2d.world');

testPage(
    'the page says why a file is refused, until the next',
    'scene=2d/friction&stats',
    plainPhone,
    async (testbed) => {
        const { page } = testbed;
        await testbed.drop('<b>世界.world', savedWorld.subarray(0, 200));
        await testbed.until(({ notice }) => notice !== '');
        assert.match((await page.textContent('#message p')) ?? '', /^cannot open '<b>世界\.world'.*truncated/);

        await testbed.dropAll({
            'notes.txt': Buffer.from('It spikes.'),
            'game.log': Buffer.from('!'),
            'a.world': savedWorld,
        });
        await testbed.until(({ scene }) => scene === '2d/saved_world');
        assert.ok(await page.isHidden('#message'));
    },
);

testPage('a huge file is refused unread', 'scene=2d/friction', plainPhone, async (testbed) => {
    const folder = mkdtempSync(join(tmpdir(), 'strobe-'));
    try {
        const path = join(folder, 'huge.world');
        writeFileSync(path, '');
        truncateSync(path, 2 ** 30 + 1);
        await testbed.page.setInputFiles('#chooser', path);
        await testbed.frames(2);
        assert.match((await testbed.page.textContent('#message p')) ?? '', /up to 1 GiB/);
    } finally {
        rmSync(folder, { recursive: true });
    }
});

testPage(
    'a slow file does not replace one that was dropped after it',
    'scene=2d/friction',
    plainPhone,
    async (testbed) => {
        const slowFile = await testbed.page.evaluateHandle(() => {
            const control = new EventTarget();
            File.prototype.arrayBuffer = async function () {
                if (this.name === 'slow.world') {
                    await new Promise((resolve) => {
                        control.addEventListener('finish', resolve);
                    });
                }
                return Blob.prototype.arrayBuffer.call(this);
            };
            return control;
        });
        await testbed.drop('slow.world', read('tests/compatibility/files/version-3-3d.world'));
        await testbed.drop('quick.world', savedWorld);
        await testbed.until(({ scene }) => scene === '2d/saved_world');
        await slowFile.evaluate((control) => control.dispatchEvent(new Event('finish')));
        assert.equal((await testbed.frames(8))['scene'], '2d/saved_world');
    },
);

testPage('a lost context leaves a button that reloads', 'scene=2d/friction', plainPhone, async (testbed) => {
    const { page } = testbed;
    await page.$eval('canvas', (canvas) =>
        canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext(),
    );
    await page.waitForSelector('#message');
    assert.ok(await page.isHidden('#canvas'));
    testbed.state = {};
    await page.click('#message >> text=Reload');
    assert.equal((await testbed.frames(1))['scene'], '2d/friction');
    assert.ok(await page.isHidden('#message'));
});

testPage('a recording is downloaded, and replays to the same bits', 'scene=2d/tower', {}, async (testbed) => {
    const { page } = testbed;
    await testbed.until(({ step }) => Number(step) > 20);
    await page.keyboard.press('KeyP');
    const end = await testbed.until(({ paused }) => paused === '1');
    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('F6')]);
    assert.equal(download.suggestedFilename(), '2d-tower-1.recording');

    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('#open')]);
    await chooser.setFiles(await download.path());
    await testbed.until(({ scene }) => scene === '2d/recording');
    await page.keyboard.press('KeyP');
    const replayed = await testbed.until(({ step }) => step === end['step']);
    assert.deepEqual([replayed['hash'], replayed['matches']], [end['hash'], '1']);
});

void test('progress is shown while it loads', async () => {
    /** @type {() => void} */
    let finish = () => undefined;
    slowDownload.until = new Promise((resolve) => {
        finish = resolve;
    });
    const testbed = await Testbed.open('scene=2d/tower');
    try {
        await testbed.page.waitForFunction(
            () => Math.abs((document.querySelector('progress')?.value ?? 0) - 0.5) < 0.01,
        );
        assert.ok(await testbed.page.isVisible('#loading'));
        await testbed.screenshot('loading');
    } finally {
        finish();
        slowDownload.until = null;
    }
    await testbed.frames(1);
    assert.ok(await testbed.page.isHidden('#loading'));
    await testbed.page.close();
});

void test('a compressed download is counted, and a file dropped meanwhile opens', async () => {
    /** @type {() => void} */
    let finish = () => undefined;
    slowDownload.until = new Promise((resolve) => {
        finish = resolve;
    });
    hosting.compresses = true;
    const testbed = await Testbed.open('scene=2d/friction', plainPhone);
    try {
        await testbed.page.waitForSelector('#loading >> text=/[1-9]\\.\\d MB/');
        await testbed.drop('early.world', savedWorld);
        finish();
        await testbed.until(({ scene }) => scene === '2d/saved_world');
    } finally {
        finish();
        slowDownload.until = null;
        hosting.compresses = false;
        await testbed.page.close();
    }
});

for (const name of ['testbed.wasm', 'testbed.js']) {
    void test(`a site without ${name} says that it cannot start`, async () => {
        hosting.lacks = name;
        const { page } = await Testbed.open('');
        try {
            await page.waitForSelector('text=The testbed cannot start');
            assert.ok(await page.isHidden('progress'));
        } finally {
            hosting.lacks = null;
            await page.close();
        }
    });
}

void test('a browser without WebGL2 is told so', async () => {
    const browser = await launch(['--disable-webgl2']);
    try {
        const page = await browser.newPage();
        await page.goto(site);
        await page.waitForSelector('#message');
        assert.match((await page.textContent('#message p')) ?? '', /this browser has no WebGL2/);
        assert.ok(await page.isHidden('#loading'));
    } finally {
        await browser.close();
    }
});
