// Starts the `serve` command's own web page: connects to Panel, which then shows the app's frame.
import { joinSession, quieten } from "./bokeh.js";
import { mount } from "./main.js";
import { recover } from "./recovery.js";

const PATIENCE = 36_000;

quieten();
globalThis.occurrenceLab = { mount };
const watchdog = setTimeout(recover, PATIENCE);
const live = document.getElementById("live");
const url = new URL("live/ws", location.href.replace(/^http/, "ws"));
joinSession(url.href, live.dataset.token, live, recover).then(
  () => clearTimeout(watchdog),
  () => recover({ refused: true }),
);
