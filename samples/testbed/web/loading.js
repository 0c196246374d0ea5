/**
 * Downloads a file, and tells how far it has come.
 * @param {URL} url
 * @param {(received: number, length: number | null) => void} onProgress In bytes.
 * @returns {Promise<ArrayBuffer>}
 */
export async function download(url, onProgress) {
    const response = await fetch(url);
    if (!response.ok || response.body === null) throw new Error(`${url.pathname} gave status ${response.status}`);
    // The length of a compressed response is not that of the bytes that are read.
    const length = response.headers.has('Content-Encoding') ? 0 : Number(response.headers.get('Content-Length'));
    let received = 0;
    /** @type {TransformStream<Uint8Array, Uint8Array>} */
    const counter = new TransformStream({
        transform(chunk, controller) {
            received += chunk.length;
            onProgress(received, length > 0 ? length : null);
            controller.enqueue(chunk);
        },
    });
    return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}
