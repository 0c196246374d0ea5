// The box in which the page tells what went wrong.

import { find } from './elements.js';

const box = find('#message', HTMLElement);
const words = find('#message p', HTMLElement);
const button = find('#message button', HTMLElement);
const mostLines = 8;

/** @type {string[]} */
let lines = [];
let hasStopped = false;

/** @param {string} line It may quote a link or a file's name, so it is never taken for HTML. */
export function show(line) {
    console.warn(line);
    if (hasStopped) return;
    lines = [...lines, line].slice(-mostLines);
    words.textContent = lines.join('\n');
    box.hidden = false;
}

export function dismiss() {
    if (hasStopped) return;
    lines = [];
    box.hidden = true;
}

/** @param {string} line Why the testbed cannot go on. Only this is left on the page, with a button to reload it. */
export function showLast(line) {
    show(line);
    hasStopped = true;
    button.textContent = 'Reload';
    for (const selector of ['#canvas', 'nav', '#loading']) find(selector, HTMLElement).hidden = true;
}

button.addEventListener('click', () => {
    if (hasStopped) location.reload();
    else dismiss();
});
