// Answers, forms and files. An element's `data-*` are the arguments of its action.
// Sliders, choices and pickers are Panel widgets, which send their own messages.
import { keepInOutbox } from "./outbox.js";

const FILES_TO_A_REDRAW = 100;

export function sendFrom(page, element, more = {}, options = {}) {
  const { action, live, limit, nextFocus, shownAfter, steps, outbox, ...args } = element.dataset;
  const all = { ...args, ...more };
  page.send(action, outbox ? keepInOutbox(outbox, all) : all, options);
}

// Returns a function to call once the server has caught up. The server's values then apply.
export function watchInputs(page) {
  const { app, plots } = page;
  let beingTyped = null;
  let dragging = false;

  app.addEventListener("input", ({ target }) => {
    if (target.type === "text") beingTyped = target;
    if ("live" in target.dataset) sendFrom(page, target, { value: target.value }, { merge: target });
  });
  app.addEventListener("change", ({ target }) => {
    beingTyped = null;
    if (!target.dataset.action || "live" in target.dataset) return;
    if (target.type === "file") upload(page, target);
    else sendFrom(page, target, { value: target.value });
  });
  // A button may fill the box, and on an iPhone a tap on it leaves the focus there.
  app.addEventListener("click", ({ target }) => {
    if (target.closest("button")) beingTyped = null;
  });
  app.addEventListener("submit", (event) => {
    event.preventDefault();
    beingTyped = null;
    sendFrom(page, event.target, Object.fromEntries(new FormData(event.target)));
  });
  app.addEventListener("pointerdown", ({ target }) => {
    if (target.type === "range") plots.holdAxes((dragging = true));
  });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => dragging && plots.holdAxes((dragging = false)));
  }

  return () => {
    for (const input of app.querySelectorAll("input[data-action]:not([type=file])")) {
      if (input.matches("[type=radio], [type=checkbox]")) input.checked = input.defaultChecked;
      else if (input !== beingTyped && input.value !== input.defaultValue) input.value = input.defaultValue;
    }
  };
}

async function upload(page, input) {
  const files = [...input.files];
  for (const [index, file] of files.entries()) {
    const follows = index ? "yes" : "";
    const no_redraw = index % FILES_TO_A_REDRAW && file !== files.at(-1) ? "yes" : "";
    const data = file.size > Number(input.dataset.limit) ? "" : await base64(file);
    sendFrom(page, input, { name: file.name, size: String(file.size), data, follows, no_redraw });
  }
  input.value = "";
}

export function base64(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split("base64,").at(1) ?? "");
    reader.readAsDataURL(file);
  });
}
