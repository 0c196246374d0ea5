/** @import { Testbed } from './testbed.js' */

/** Of several files, the first to match the earliest of these is opened. A game may give a saved world any name. */
const preferences = [/\.(world|recording|glb|gltf|obj)$/i, /(?<!\.(bin|mtl|png|jpe?g|txt|md))$/i, /\.bin$/i];

/** A file is held twice while it is opened, and a tab that runs out of memory is killed. */
const mostBytes = 2 ** 30;

/** The testbed's working folder, which is in memory. The user's files go in, and what the testbed saves comes out. */
export class Files {
    #testbed;
    /** @type {string[]} The names of the user's files, until the next frame has read them. */
    #opened = [];
    /** @type {File | undefined} */
    #newest;

    /** @param {Testbed} testbed */
    constructor(testbed) {
        this.#testbed = testbed;
        testbed.FS.mkdir('/files');
        testbed.FS.chdir('/files');
    }

    /**
     * Opens one of the files, with the others beside it.
     * @param {File[]} files
     */
    async open(files) {
        const matches = preferences.flatMap((pattern) => files.filter(({ name }) => pattern.test(name)));
        const chosen = matches[0] ?? files[0];
        if (chosen === undefined) return;
        if (files.reduce((sum, { size }) => sum + size, 0) > mostBytes) {
            throw new Error('a page opens up to 1 GiB. Use the desktop testbed.');
        }
        this.#newest = chosen;
        const contents = await Promise.all(
            files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
        );
        if (this.#newest !== chosen) return; // A later drop has overtaken it.
        const { FS } = this.#testbed;
        for (const name of this.#opened.splice(0)) FS.unlink(name);
        for (const { name, bytes } of contents) {
            FS.writeFile(name, bytes, { canOwn: true });
            if (!this.#opened.includes(name)) this.#opened.push(name);
        }
        this.#testbed.ccall('strobe_drop_file', null, ['string'], [chosen.name]);
    }

    /** Lets go of the user's files, and hands the browser, as downloads, those that the testbed has written. */
    endFrame() {
        const { FS } = this.#testbed;
        for (const name of this.#opened.splice(0)) FS.unlink(name);
        for (const name of FS.readdir('.')) {
            if (name === '.' || name === '..') continue;
            const link = document.createElement('a');
            link.href = URL.createObjectURL(new Blob([FS.readFile(name)]));
            link.download = name;
            link.click();
            URL.revokeObjectURL(link.href);
            FS.unlink(name);
        }
    }
}
