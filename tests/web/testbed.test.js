// Uses the testbed's page as a person would.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { closeAll, launch, site, slowDownload, Testbed } from './browser.js';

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
    const session = await page.context().newCDPSession(page);
    /** @param {[number, number][][]} moments Where the fingers are at each. */
    const touch = async (...moments) => {
        for (const [index, fingers] of moments.entries()) {
            const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
            await session.send('Input.dispatchTouchEvent', {
                type: index === 0 ? 'touchStart' : 'touchMove',
                touchPoints,
            });
        }
        await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    };
    const before = testbed.state;
    assert.equal(before['view_x'], '180', 'a narrow page starts without the sidebar');
    await touch([[20, 520]], [[120, 520]]);
    await testbed.until(({ yaw }) => Number(yaw) < Number(before['yaw']) - 0.4);
    await touch(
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
