// Starts a site's page: shows the first screen, starts Python in a worker, and then joins the two.
import { joinDocument, quieten } from "./bokeh.js";
import { Course, reportTo } from "./course.js";
import { firstScreen } from "./first-screen.js";
import { mount } from "./main.js";
import { addressOf, blobAddress, downloadPack } from "./packs.js";
import { addStandIns } from "./stand-ins.js";
import { markOutdated, showFailure, showStatus } from "./status.js";
import { keepStoresInMemory } from "./storage.js";

const manifest = JSON.parse(document.getElementById("manifest").textContent);
// In a SCORM package, what the teacher has set.
const assignment = document.getElementById("assignment")?.textContent ?? "";
const top = document.documentElement;
// These change nothing that a first screen shows.
const HARMLESS = ["ping", "show_dialog", "unfold"];

// Stands for Panel's model of the frame, and holds the first message until the real one is there.
class EarlyFrame {
  whole_window = true;
  files = {};
  #model = Promise.withResolvers();

  connect = (model) => this.#model.resolve(model);
  on = (name, listener) => this.#model.promise.then((model) => model.on(name, listener));
  send_msg = (text) => this.#model.promise.then((model) => model.send_msg(text));
}

// A plain host sets no headers, so the page sets the policy that `serve` sends.
function forbidOtherHosts() {
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join("");
  const content = manifest.policy.replace("{nonce}", nonce);
  document.head.append(Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }));
  globalThis.esmsInitOptions = { shimMode: true, nonce };
}

function runScript(bytes) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: blobAddress(bytes), onload, onerror }));
  });
}

async function runPanel() {
  const scripts = await downloadPack(manifest.packs.panel.url);
  for (const name of manifest.panelScripts) await runScript(scripts.get(name));
}

// `shown` resolves when the first screen is up, after which Panel's scripts can run.
function startWorker(shown) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const panel = shown.then(runPanel);
  let applyPatch;
  panel.catch((error) => showFailure(error.message));
  worker.onerror = (error) => showFailure(error.message ?? "its worker did not load");
  worker.onmessage = async ({ data }) => {
    if (data.patch) applyPatch(data.patch);
    else if (data.stopped) showFailure(data.stopped);
    else if (data.document) {
      await panel;
      applyPatch = joinDocument(data.document, document.getElementById("live"), (patch) => worker.postMessage(patch));
    } else showStatus(data.status ?? ("starting" in top.dataset ? { doing: "Starting Python" } : null));
  };
  worker.postMessage({ ...manifest, assignment });
}

async function start() {
  top.dataset.starting = "";
  forbidOtherHosts();
  showStatus({ doing: "Starting Python" });
  // Students share computers, so in a course nothing is taken from the browser or left in it.
  const course = assignment && new Course();
  if (course) keepStoresInMemory();
  // The first screen has the network to itself.
  const screens = course ? {} : manifest.screens;
  const [screen, bokeh] = await Promise.all([firstScreen(screens).catch(() => {}), downloadPack(manifest.packs.bokeh.url)]);
  const shown = Promise.withResolvers();
  startWorker(shown.promise);
  await runScript(bokeh.get("bokeh.js"));
  quieten();

  const frame = new EarlyFrame();
  const mounted = mount(frame, null, { remote: false, linked: !course });
  const { page, slots, show } = mounted;
  globalThis.occurrenceLab = { mount: (model) => (frame.connect(model), mounted) };
  if (course) {
    reportTo(course, page);
    page.send("resume", course.student);
  }
  const caughtUp = new Promise((done) => page.send("ping", {}, { done }));
  page.channel.onQueued = ({ action }) => {
    if (!HARMLESS.includes(action)) markOutdated();
    // What was done here next would be applied to the page that is on its way.
    if (action === "open") page.app.inert = true;
  };
  const handOver = addStandIns(screen?.widgets ?? {}, slots, frame.send_msg);
  if (screen) await show({ ...screen.reply, store: {} });
  top.dataset.firstScreen = screen ? "shown" : "none";
  shown.resolve();

  await caughtUp;
  page.channel.onQueued = null;
  page.app.inert = false;
  delete top.dataset.outdated;
  showStatus(null);
  await handOver();
  page.send("refresh"); // underlines the terms in the real widgets
  delete top.dataset.starting;
  if (!course) keepForOffline().catch(() => {}); // the browser may not allow it, and the app works without
}

async function keepForOffline() {
  const { serviceWorker } = navigator;
  const announce = async () => (await serviceWorker.ready).active.postMessage(manifest.build);
  serviceWorker.addEventListener("controllerchange", announce);
  const registration = await serviceWorker.register(addressOf("offline.js"));
  await announce();
  await registration.update();
}

start().catch((error) => (console.error(error), showFailure(error.message)));
