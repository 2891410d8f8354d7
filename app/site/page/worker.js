// The worker's loop: it answers each of the page's messages, and runs jobs in between.
import { readNow, startPython } from "./python.js";

const tell = (status) => postMessage({ status: status ?? null });

function guarded(step) {
  return async (...given) => {
    try {
      await step(...given);
    } catch (error) {
      console.error(error);
      postMessage({ stopped: String(error.message ?? error).trim().split("\n").at(-1) });
    }
  };
}

onmessage = guarded(async ({ data: manifest }) => {
  const pyodide = await startPython(manifest, tell);
  self.pyodide = pyodide; // for tests, and for the browser's console
  // Nothing that an import makes is garbage, so looking for some would only delay the start.
  const gc = pyodide.pyimport("gc");
  gc.disable();
  const app = pyodide.pyimport("occurrence_app.site.worker").Worker(manifest.panelFiles, manifest.assignment, readNow);
  gc.freeze();
  gc.enable();

  // A message to itself waits behind the page's messages, and is not slowed in a hidden tab.
  const { port1: steps, port2: askForStep } = new MessageChannel();
  let stepWaits = false;
  function pass(patch) {
    if (patch) postMessage({ patch });
    if (app.busy && !stepWaits) askForStep.postMessage((stepWaits = true));
  }
  steps.onmessage = guarded(() => ((stepWaits = false), pass(app.step())));
  onmessage = guarded(({ data }) => pass(app.receive(data)));
  postMessage({ document: app.document() });
});
