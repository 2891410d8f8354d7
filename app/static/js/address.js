// Keeps the address bar on the current state, without filling the history.
const SHORTEST_GAP = 350; // milliseconds; browsers refuse faster rewrites

let latest = null;
let timer = null;
let lastWrite = -Infinity;

const sceneOf = (link) => new URLSearchParams(link).get("scene");

// Whether the browser's Back should undo `request`: another page, preset or scene, but no slider.
function isStep(link, request) {
  if (!request || request.fromHistory) return false;
  if (request.action?.startsWith("tour_")) return sceneOf(link) !== sceneOf(latest ?? location.search);
  return request.choosesPreset || ["open", "reset", "upload_preset"].includes(request.action);
}

export function addressBar(link, request) {
  if (isStep(link, request)) {
    flushAddress();
    if (link !== location.search) history.pushState(null, "", link);
  }
  latest = link;
  timer ??= setTimeout(flushAddress, Math.max(40, lastWrite + SHORTEST_GAP - performance.now()));
}

export function flushAddress() {
  clearTimeout(timer);
  timer = null;
  if (latest !== null && latest !== location.search) {
    history.replaceState(null, "", latest);
    lastWrite = performance.now();
  }
  latest = null;
}

// A fragment of the form `name=value` is data for the page. It is used once, and a reload must not
// find it again.
export function takeFragment() {
  const fragment = location.hash.slice(1);
  if (!fragment.includes("=")) return "";
  history.replaceState(null, "", location.pathname + location.search);
  return fragment;
}

addEventListener("popstate", () => (latest = null));
