// The little of WebAssembly's binary format that reordering functions needs.

const HEADER_SIZE = 8;
const CUSTOM_SECTION = 0;
const CODE_SECTION = 10;
const FUNCTION_NAMES = 1;

/**
 * In LEB128.
 * @param {Uint8Array} bytes
 * @param {number} at
 * @returns {{ value: number, end: number }}
 */
function readNumber(bytes, at) {
    let value = 0;
    for (let end = at; end < bytes.length; ++end) {
        const byte = bytes[end] ?? 0;
        value += (byte & 127) * 128 ** (end - at);
        if (byte < 128) return { value, end: end + 1 };
    }
    throw new RangeError('The module ends inside a number');
}

/**
 * In LEB128.
 * @param {number} value
 * @returns {number[]}
 */
function encoded(value) {
    return value < 128 ? [value] : [128 | (value & 127), ...encoded(value >>> 7)];
}

/** @param {number[]} bytes */
function withSize(bytes) {
    return encoded(bytes.length).concat(bytes);
}

/** @param {string} text */
function encodedText(text) {
    return withSize([...Buffer.from(text)]);
}

/**
 * The code of each function that the module defines.
 * @param {Uint8Array} module
 * @returns {Uint8Array[]}
 */
export function functionBodies(module) {
    let at = HEADER_SIZE;
    while (module[at] !== CODE_SECTION) {
        const size = readNumber(module, at + 1);
        at = size.end + size.value;
    }
    const count = readNumber(module, readNumber(module, at + 1).end);
    at = count.end;
    return Array.from({ length: count.value }, () => {
        const size = readNumber(module, at);
        at = size.end + size.value;
        return module.subarray(size.end, at);
    });
}

/**
 * A section that names the functions, those that are imported first.
 * @param {string[]} names
 */
export function nameSection(names) {
    const entries = encoded(names.length).concat(names.flatMap((name, i) => [...encoded(i), ...encodedText(name)]));
    return Uint8Array.from(
        [CUSTOM_SECTION].concat(withSize(encodedText('name').concat(FUNCTION_NAMES, withSize(entries)))),
    );
}
