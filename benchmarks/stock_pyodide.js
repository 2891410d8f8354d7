// Pyodide as it comes, with whole packages unpacked from their archives, as `panel convert` does.
// site_baselines.py puts this in the place of a site's python.js.
import { blobAddress, downloadPack } from "./packs.js";

export async function loadWith(packages) {
  const archives = packages.map(async (name) => (await fetch(`/stock/${name}.zip`)).arrayBuffer());
  const pyodide = await (await import("/stock/pyodide.mjs")).loadPyodide();
  const extractDir = pyodide.pyimport("site").getsitepackages()[0];
  for (const archive of archives) pyodide.unpackArchive(await archive, "zip", { extractDir });
  return pyodide;
}

export async function startPython({ packs }) {
  const [pyodide, core] = await Promise.all([loadWith(["numpy", "libraries", "app"]), downloadPack(packs.pyodide.url)]);
  const { evaluate } = await import(blobAddress(core.get("pyodide.js")));
  pyodide.registerJsModule("special_functions", { evaluate });
  pyodide.FS.mkdirTree("/built/templates");
  pyodide.FS.writeFile("/built/figures.json", "{}");
  return pyodide;
}

export function readNow() {}
