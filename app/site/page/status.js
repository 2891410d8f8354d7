// Says what Python is doing while it starts, and what has become of a student's early changes.
const top = document.documentElement;
const box = document.getElementById("status");
let latest = null;

export function showStatus(status) {
  box.hidden = !(latest = status);
  if (!status) return;
  const [bar, words] = box.children;
  if (status.fraction) bar.value = status.fraction;
  else bar.removeAttribute("value");
  words.textContent = `${status.doing}…${"outdated" in top.dataset ? " Your change is waiting." : ""}`;
}

// Once a control has moved, the numbers on the first screen no longer belong to it.
export function markOutdated() {
  top.dataset.outdated = "";
  showStatus(latest);
}

export function showFailure(cause) {
  showStatus(null);
  const started = !("starting" in top.dataset);
  document.getElementById("app").inert = true;
  document.getElementById("banner").textContent = started
    ? `Python has stopped (${cause}). Reload the page to carry on from your last step.`
    : `The app could not start (${cause}). Check the connection and reload. It needs a recent Chrome, Edge, Firefox or Safari.`;
}
