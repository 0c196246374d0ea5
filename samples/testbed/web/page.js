// Loads the testbed, and joins it to the page's link, buttons and files.

import { Files } from './files.js';
import { download } from './loading.js';
import createTestbed from './testbed.js';

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
function find(selector, kind) {
    const element = document.querySelector(selector);
    if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
    return element;
}

const canvas = find('#canvas', HTMLCanvasElement);
const loading = find('#loading', HTMLElement);
const message = find('#message', HTMLElement);

/** @param {string} text It may quote a link or a file's name, so it is never taken for HTML. */
function show(text) {
    find('#message p', HTMLElement).textContent = text;
    message.hidden = false;
}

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

/** @param {Files} files */
function acceptFiles(files) {
    /** @param {FileList | null | undefined} list */
    const open = (list) => {
        files.open(Array.from(list ?? [])).catch((/** @type {unknown} */ error) => {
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
    find('nav', HTMLElement).hidden = false;
}

async function start() {
    if (document.createElement('canvas').getContext('webgl2') === null) {
        throw new Error('this browser has no WebGL2, or has it turned off');
    }
    const testbed = await createTestbed({
        wasmBinary: await download(new URL('testbed.wasm', import.meta.url), find('progress', HTMLProgressElement)),
        printErr: show,
        onScene: nameInLink,
        postMainLoop() {
            files.downloadSaved();
        },
    });
    const files = new Files(testbed);
    acceptFiles(files);
    showButtons();
    canvas.addEventListener('contextmenu', (event) => {
        event.preventDefault();
    });
    canvas.addEventListener('webglcontextlost', () => {
        show('The browser took WebGL2 away from the testbed. Reload the page to go on.');
    });
    addEventListener('error', (event) => {
        show(`The testbed has stopped: ${event.message}`);
    });
    canvas.focus();
    testbed.callMain(Array.from(new URLSearchParams(location.search), ([name, value]) => `${name}=${value}`));
}

find('#message button', HTMLElement).addEventListener('click', () => {
    message.hidden = true;
});
try {
    await start();
} catch (error) {
    show(`The testbed cannot start: ${describe(error)}.`);
}
loading.hidden = true;
