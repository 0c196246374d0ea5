/** @import { Testbed } from './testbed.js' */

/** What a model refers to, and is dropped with. */
const companion = /\.(bin|mtl|png|jpe?g)$/i;

/** The testbed's working folder, which is in memory. The user's files go in, and what the testbed saves comes out. */
export class Files {
    #testbed;
    /** @type {string[]} The names of those that were last opened. */
    #opened = [];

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
        const chosen = files.find((file) => !companion.test(file.name)) ?? files[0];
        if (chosen === undefined) return;
        const contents = await Promise.all(
            files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
        );
        const { FS } = this.#testbed;
        for (const name of this.#opened.splice(0)) FS.unlink(name);
        for (const { name, bytes } of contents) {
            FS.writeFile(name, bytes);
            if (!this.#opened.includes(name)) this.#opened.push(name);
        }
        this.#testbed.ccall('strobe_drop_file', null, ['string'], [chosen.name]);
    }

    /** Hands the browser, as downloads, the files that the testbed has written. */
    downloadSaved() {
        const { FS } = this.#testbed;
        for (const name of FS.readdir('.')) {
            if (name === '.' || name === '..' || this.#opened.includes(name)) continue;
            const link = document.createElement('a');
            link.href = URL.createObjectURL(new Blob([FS.readFile(name)]));
            link.download = name;
            link.click();
            URL.revokeObjectURL(link.href);
            FS.unlink(name);
        }
    }
}
