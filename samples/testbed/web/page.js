// Loads the testbed, and joins it to the page's link, buttons and files.

import { find } from './elements.js';
import { Files } from './files.js';
import { download } from './loading.js';
import { dismiss, show, showLast } from './message.js';
import createTestbed from './testbed.js';

const canvas = find('#canvas', HTMLCanvasElement);
const loading = find('#loading', HTMLElement);

/** @param {unknown} error */
function describe(error) {
    return error instanceof Error ? error.message : String(error);
}

/** @param {string} name Keeps the address a link to the scene on show. */
function nameInLink(name) {
    const parameters = new URLSearchParams(location.search);
    if (name === '') parameters.delete('scene');
    else parameters.set('scene', name);
    const query = parameters.toString().replaceAll('%2F', '/');
    history.replaceState(null, '', query === '' ? location.pathname : `?${query}`);
}

/** @param {string} text */
async function copy(text) {
    try {
        await navigator.clipboard.writeText(text);
    } catch {
        // A page that is served over plain HTTP has no clipboard.
        show(`The browser does not let this page copy. Select the text here:\n${text}`);
    }
}

/** @param {Promise<Files>} started A file that is dropped while the testbed loads waits for it. */
function acceptFiles(started) {
    /** @param {FileList | null | undefined} list */
    const open = (list) => {
        const dropped = Array.from(list ?? []);
        dismiss();
        started
            .then((files) => files.open(dropped))
            .catch((/** @type {unknown} */ error) => {
                show(`The file cannot be read: ${describe(error)}`);
            });
        canvas.focus();
    };
    addEventListener('dragover', (event) => {
        event.preventDefault();
    });
    addEventListener('drop', (event) => {
        event.preventDefault();
        open(event.dataTransfer?.files);
    });
    const chooser = find('#chooser', HTMLInputElement);
    find('#open', HTMLElement).addEventListener('click', () => {
        chooser.click();
    });
    chooser.addEventListener('change', () => {
        open(chooser.files);
        chooser.value = ''; // Or choosing the same file again would do nothing.
    });
}

/** A phone has no keys, so each button presses one. */
function showButtons() {
    for (const button of document.querySelectorAll('button')) {
        const code = button.dataset['key'];
        button.addEventListener('click', () => {
            canvas.focus();
            if (code === undefined) return;
            for (const type of ['keydown', 'keyup']) canvas.dispatchEvent(new KeyboardEvent(type, { code }));
        });
    }
    const bar = find('nav', HTMLElement);
    // Or a click beside the buttons would take the keyboard from the canvas.
    bar.addEventListener('mousedown', (event) => {
        event.preventDefault();
    });
    bar.hidden = false;
}

/**
 * @param {number} received
 * @param {number | null} length
 */
function showProgress(received, length) {
    find('#received', HTMLElement).textContent = `: ${(received / 1e6).toFixed(1)} MB`;
    if (length !== null) find('progress', HTMLProgressElement).value = received / length;
}

async function start() {
    if (document.createElement('canvas').getContext('webgl2') === null) {
        throw new Error('this browser has no WebGL2, or has it turned off');
    }
    const testbed = await createTestbed({
        wasmBinary: await download(new URL('testbed.wasm', import.meta.url), showProgress),
        printErr: show,
        onScene: nameInLink,
        onCopy: (text) => void copy(text),
        postMainLoop() {
            files.endFrame();
        },
    });
    const files = new Files(testbed);
    showButtons();
    canvas.addEventListener('contextmenu', (event) => {
        event.preventDefault();
    });
    canvas.addEventListener('webglcontextlost', () => {
        testbed.pauseMainLoop();
        showLast('The browser took WebGL2 away from the testbed.');
    });
    addEventListener('error', (event) => {
        showLast(`The testbed has stopped: ${event.message}`);
    });
    canvas.focus();
    testbed.callMain(Array.from(new URLSearchParams(location.search), ([name, value]) => `${name}=${value}`));
    return files;
}

const started = start();
acceptFiles(started);
try {
    await started;
} catch (error) {
    showLast(`The testbed cannot start: ${describe(error)}.`);
}
loading.hidden = true;
