// Bundles Pyodide's scripts, and then runs the rehearsal in it. The argument is the folder of the
// fetched parts. The working folder holds `own`, `built` and `out`.
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const parts = resolve(process.argv[2]);
const modules = join(parts, "node_modules");
const esbuild = createRequire(join(parts, "package.json"))("esbuild-wasm");
const bundle = (name) =>
  esbuild.build({
    entryPoints: [fileURLToPath(new URL(`${name}.mjs`, import.meta.url))],
    outfile: `out/${name}.mjs`,
    nodePaths: [modules],
    external: ["node:*", "ws"],
    format: "esm",
    bundle: true,
    minify: name === "pyodide",
    keepNames: true,
  });
await Promise.all([bundle("pyodide"), bundle("special")]);

const load = (path) => import(pathToFileURL(path));
const { loadPyodide } = await load(join(modules, "pyodide/pyodide.mjs"));
globalThis.XMLHttpRequest = class {}; // Panel imports it, and does not use it here
// The same sources then give the same bytecode, and it has no table of columns for tracebacks.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.registerJsModule("special_functions", { ...(await load(resolve("out/special.mjs"))) });
pyodide.mountNodeFS("/wheels", join(parts, "wheels"));
for (const name of ["own", "built", "out"]) pyodide.mountNodeFS(`/${name}`, resolve(name));
try {
  pyodide.runPython(`import sys; sys.path += ["/own", "/wheels"]; sys.dont_write_bytecode = True`);
  pyodide.pyimport("occurrence_app.site.rehearsal").rehearse();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
process.exit(0);
