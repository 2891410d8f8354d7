// Downloads that the browser keeps, and the files inside them. app/site/packs.py writes them.
const ROOT = new URL("../../", import.meta.url);

export const addressOf = (path) => new URL(path, ROOT).href;
// Copies of the site on one host share its caches, so each has its own. offline.js uses it too.
// There is none without HTTPS, or where storage is switched off.
const cache = (async () => caches.open(`occurrence-lab ${ROOT.href}`))().catch(() => null);

export const kept = async (path) => (await cache)?.match(addressOf(path));
export const keep = async (path, response) => (await cache)?.put(addressOf(path), response).catch(() => {});

// A stream of the file's content, unzipped. `onBytes` hears of each piece that the network brings.
export async function download(path, onBytes = () => {}) {
  let body = (await kept(path))?.body;
  if (!body) {
    const response = await fetch(addressOf(path));
    if (!response.ok) throw new Error(`${path} could not be fetched (${response.status})`);
    keep(path, response.clone());
    const count = (piece, stream) => (onBytes(piece.length), stream.enqueue(piece));
    body = response.body.pipeThrough(new TransformStream({ transform: count }));
  }
  return body.pipeThrough(new DecompressionStream("gzip"));
}

export async function downloadPack(path, onBytes) {
  return filesIn(new Uint8Array(await new Response(await download(path, onBytes)).arrayBuffer()));
}

export function filesIn(bytes) {
  let end = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return new Map(index.map(([name, size]) => [name, bytes.subarray(end, (end += size))]));
}

// As a blob, a script has the right type whatever the host makes of its name.
export const blobAddress = (bytes, type = "text/javascript") => URL.createObjectURL(new Blob([bytes], { type }));
