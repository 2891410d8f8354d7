// Shows each reply from Python. All state and all logic live there.
import { addressBar, takeFragment } from "./address.js";
import { announcer } from "./announcer.js";
import { watchButtons } from "./buttons.js";
import { Channel } from "./channel.js";
import { dialogs } from "./dialogs.js";
import { downloads } from "./downloads.js";
import { watchEnlarged } from "./enlarge.js";
import { headlineFitter } from "./headline.js";
import { watchInputs } from "./inputs.js";
import { morph } from "./morph.js";
import { showOutcome, stageShowing } from "./outcomes.js";
import { watchLargeUploads } from "./pieces.js";
import { watchPointer } from "./plot-pointer.js";
import { Plots } from "./plots.js";
import { exerciseFitter } from "./projector.js";
import { recover } from "./recovery.js";
import { scenePlayer } from "./scenes.js";
import { isDeviceStore, readStore, writeStores } from "./storage.js";
import { box, wholeWindow } from "./surroundings.js";
import { explainTerms } from "./terms.js";
import { chooseTheme } from "./theme.js";
import { replayTimer } from "./timers.js";
import { WidgetSlots } from "./widget-slots.js";

const FAILED = "Something went wrong in the app. Reload the page to carry on.";
const SILENT = "Python has not answered. It may be busy, or it may have stopped.";
const NO_STORAGE = "This browser's storage is full or switched off, so your work will not survive a reload.";

// `model` is Panel's model of the frame, and `host` is the frame's element. A `remote` Python may
// go silent, as one in the browser's own worker cannot. A `linked` page follows the address bar.
export function mount(model, host, { remote = true, linked = model.whole_window } = {}) {
  const inWindow = model.whole_window;
  const { root, top } = inWindow ? wholeWindow(model.files.styles) : box(host, model.files.styles, model.height);
  const [app, banner] = ["app", "banner"].map((id) => root.getElementById(id));
  const onSilence = inWindow ? recover : () => (banner.textContent = SILENT);
  const channel = new Channel(model, { top, show, onSilence: remote ? onSilence : () => {} });
  const page = { root, top, app, inWindow, channel, send: channel.send.bind(channel) };
  page.plots = new Plots(page);
  const slots = new WidgetSlots(page);
  const syncInputs = watchInputs(page);
  const [announce, receivePiece, startTimer] = [announcer(page), downloads(page), replayTimer(page)];
  const [playScenes, markTerms, openDialog] = [scenePlayer(page), explainTerms(page), dialogs(page)];
  const [fitHeadline, fitExercise] = [headlineFitter(page), exerciseFitter(page)];
  let lines = []; // the page's HTML, of which a reply may bring only the lines that changed
  chooseTheme(page);
  watchEnlarged(page);
  watchButtons(page);
  watchPointer(page);
  watchLargeUploads(page);

  function show(reply, request) {
    if (banner.textContent === SILENT) banner.textContent = "";
    if (reply.failed) banner.textContent = FAILED;
    if (reply.link === undefined) return;
    if (!writeStores(inWindow ? reply.store : { device: reply.store.device })) banner.textContent = NO_STORAGE;
    const focused = root.activeElement;
    const section = focused?.closest("[data-keeps-focus]");
    lines = Object.assign(reply.html?.split("\n") ?? lines, reply.lines);
    if (reply.html ?? Object.keys(reply.lines).length) morph(app, lines.join("\n"));
    const filled = slots.fill({ newPage: ["start", "open"].includes(request?.action) });
    if (channel.isSettled) syncInputs();
    fitHeadline();
    fitExercise();
    const drawn = page.plots.draw(reply);
    playScenes(request?.action);
    Promise.resolve(filled).then(markTerms);
    page.onReply?.(reply);
    if (reply.download) receivePiece(reply.download);

    const navigated = request?.action === "open";
    if (linked) {
      if (document.title !== reply.title) document.title = reply.title;
      addressBar(reply.link, request);
    }
    if (navigated) {
      if (inWindow) scrollTo(0, 0);
      else if (top.getBoundingClientRect().top < 0) top.scrollIntoView();
      app.querySelector("main").focus({ preventScroll: true });
    } else if (section?.isConnected && !focused.isConnected) {
      // Do not scroll away from a figure that the student has just been shown.
      const preventScroll = Boolean(stageShowing(page, request?.action));
      (section.querySelector("[data-next-focus]") ?? section).focus({ preventScroll });
    }
    if (request?.action) showOutcome(page, request.action);
    openDialog();
    announce();
    startTimer();
    return Promise.all([drawn, filled]);
  }

  addEventListener("storage", (event) => {
    if (isDeviceStore(event.storageArea) && top.isConnected) {
      page.send("stored", () => ({ device: readStore("device") }), { merge: "stored" });
    }
  });
  page.send("start", () => ({
    address: location.origin + location.pathname,
    device: readStore("device"),
    ...(linked && { query: location.search, tab: readStore("tab") }),
  }));
  if (linked) {
    const sendFragment = () => {
      const fragment = takeFragment();
      if (fragment) page.send("open_fragment", { fragment });
    };
    sendFragment();
    // This also comes when only the fragment of the address changes.
    addEventListener("popstate", () => {
      page.send("open", { query: location.search }, { fromHistory: true });
      sendFragment();
    });
    if (remote) channel.keepWatch();
  }
  return { page, slots, show };
}
