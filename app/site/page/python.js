// Starts Pyodide with the app's modules in its file system. This runs in the worker.
import { addressOf, blobAddress, download, downloadPack, filesIn, keep, kept } from "./packs.js";

const AT_START = ["pyodide", "wasm", "python"];

// `tell` is given what is going on, as `{ doing, fraction }`, or nothing when that has ended.
export async function startPython({ packs, onDemand }, tell) {
  const onBytes = await progress(AT_START.map((name) => packs[name]), tell);
  const [core, wasm, python] = AT_START.map((name) => (name === "wasm" ? download : downloadPack)(packs[name].url, onBytes));
  const atHand = Promise.all(onDemand.map(async (name) => [name, await (await kept(packs[name].url))?.blob()]));
  // Pyodide only logs a failure to load its WebAssembly, and then waits for ever.
  const failure = new Promise((_, reject) => serveWasm(wasm, reject));
  const files = await core;
  const { loadPyodide, createPyodideModule, evaluate } = await import(blobAddress(files.get("pyodide.js")));
  const loading = loadPyodide({
    createPyodideModule,
    indexURL: addressOf("packs/"),
    stdLibURL: blobAddress(files.get("stdlib.zip"), "application/zip"),
    lockFileContents: new TextDecoder().decode(files.get("lock.json")),
    env: { PYTHONOPTIMIZE: "2" }, // tells the libraries that they have no docstrings
  });
  const [pyodide, modules] = await Promise.race([Promise.all([loading, python]), failure]);
  tell({ doing: "Starting Python" });
  write(pyodide.FS, modules, "");
  pyodide.registerJsModule("special_functions", { evaluate });
  const blobs = new Map(await atHand);
  pyodide.pyimport("occurrence_app.site.on_demand").install(
    (name) => fetchNow(packs[name], blobs.get(name), tell),
    (bytes, folder) => write(pyodide.FS, filesIn(bytes.toJs()), folder),
  );
  return pyodide;
}

async function progress(packs, tell) {
  let [wanted, received, toldAt] = [0, 0, 0];
  for (const { url, size } of packs) if (!(await kept(url))) wanted += size;
  return (bytes) => {
    received += bytes;
    if (received < wanted && performance.now() < toldAt + 100) return;
    toldAt = performance.now();
    const doing = `Downloading Python: ${(received / 1e6).toFixed(1)} of ${(wanted / 1e6).toFixed(1)} MB`;
    tell(received < wanted ? { doing, fraction: received / wanted } : { doing: "Starting Python" });
  };
}

// Pyodide fetches this file by name, and needs a type for it that a plain host may not give.
function serveWasm(stream, fail) {
  const { fetch } = self;
  self.fetch = async (address, ...more) => {
    if (!String(address).endsWith("pyodide.asm.wasm")) return fetch(address, ...more);
    return new Response(await stream, { headers: { "Content-Type": "application/wasm" } });
  };
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(fail);
}

function write(FS, files, root) {
  const made = new Set();
  for (const [name, bytes] of files) {
    const path = `${root}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(folder)) FS.mkdirTree(folder);
    made.add(folder);
    FS.writeFile(path, bytes, { canOwn: true });
  }
}

// An import cannot wait for a promise. Returns nothing if the pack is out of reach.
function fetchNow({ url, size }, blob, tell) {
  if (blob) return new FileReaderSync().readAsArrayBuffer(blob);
  tell({ doing: `Downloading ${(size / 1e6).toFixed(1)} MB more for this page` });
  const content = readNow(url);
  tell();
  if (content?.byteLength !== size) return;
  keep(url, new Response(content));
  return content;
}

// One of the site's files, or nothing if it is out of reach.
export function readNow(path) {
  const request = new XMLHttpRequest();
  request.open("GET", addressOf(path), false);
  request.responseType = "arraybuffer";
  // Only a name with a hash in it is sure to have the same content as last time.
  if (!path.includes("/")) request.setRequestHeader("Cache-Control", "no-cache");
  try {
    request.send();
  } catch {
    return;
  }
  if (request.status === 200) return request.response;
}
