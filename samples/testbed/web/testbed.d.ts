// What Emscripten makes of main.cpp, as far as the page uses it.

export interface FileSystem {
    mkdir(path: string): void;
    chdir(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
    unlink(path: string): void;
}

export interface Testbed {
    FS: FileSystem;
    callMain(args: string[]): void;
    pauseMainLoop(): void;
    ccall(name: 'strobe_drop_file', returns: null, types: ['string'], args: [path: string]): void;
}

export interface Settings {
    wasmBinary: ArrayBuffer;
    printErr(line: string): void;
    /** The name is empty for the scene of a file. */
    onScene(name: string): void;
    onCopy(text: string): void;
    /** Called after each frame. */
    postMainLoop(): void;
}

export default function createTestbed(settings: Settings): Promise<Testbed>;
