// What the worker needs of Pyodide and stdlib-js, to be bundled into one script.
export { loadPyodide } from "pyodide/pyodide.mjs";
export { default as createPyodideModule } from "pyodide/pyodide.asm.mjs";
export { evaluate } from "./special.mjs";
