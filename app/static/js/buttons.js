// Buttons, links and the presenter's keys.
import { toggleEnlarged } from "./enlarge.js";
import { countsHands, takeHandsKey } from "./hands.js";
import { sendFrom } from "./inputs.js";
import { scrollToShow, stageShowing } from "./outcomes.js";
import { savePlotImage } from "./plot-image.js";
import { printPage } from "./printing.js";
import { switchTheme } from "./theme.js";

const SCROLLING_TIME = 600;
const CLICKER_KEYS = ["PageDown", "PageUp"];
// Some clickers send these.
const ARROWS = { ArrowRight: "PageDown", ArrowDown: "PageDown", ArrowLeft: "PageUp", ArrowUp: "PageUp" };

// What a button with `data-local` does without the server.
const LOCAL = {
  theme: (page) => switchTheme(page),
  image: (page, button) => savePlotImage(page, button.closest("figure")),
  enlarge: (page, button) => toggleEnlarged(page, button.closest("figure")),
  print: (page, button) => printPage(button),
  show: (page, button) => scrollToShow(page.root.getElementById(button.dataset.target), "nearest"),
  close: (page, button) => button.closest("dialog").close(),
  copy(page, button) {
    // `navigator.clipboard` is unavailable over plain HTTP, as in a classroom.
    page.root.getElementById(button.dataset.from).select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  },
};

export function watchButtons(page) {
  page.root.addEventListener("click", oneStepForADoubleClick(), true);
  page.root.addEventListener("click", (event) => onClick(page, event));
  let pointing = false; // whether the focus is where a pointer put it, and not the Tab key
  page.root.addEventListener("pointerdown", () => (pointing = true), true);
  page.root.addEventListener("keydown", (event) => {
    pointing &&= event.key !== "Tab";
    onKey(page, event, pointing);
  });
  page.app.addEventListener("close", () => page.send("show_dialog", { name: "" }), true);
}

// A step within `data-steps` puts another button under the pointer, which the second click would hit.
function oneStepForADoubleClick() {
  let stepped = false;
  return (event) => {
    if (event.detail === 1) {
      stepped = Boolean(event.target.closest("button, a")?.closest("[data-steps]"));
    } else if (event.detail > 1 && stepped) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
}

function onClick(page, event) {
  const target = event.target.closest("button, a[href^='?']");
  if (target?.matches("a")) {
    if (page.inWindow && (event.ctrlKey || event.metaKey || event.shiftKey || target.target)) return;
    event.preventDefault();
    page.send("open", { query: target.getAttribute("href") });
  } else if (target?.dataset.local) {
    LOCAL[target.dataset.local](page, target);
  } else if (target?.dataset.action) {
    sendFrom(page, target, {}, { delay: bringOutcomeIntoView(page, target) ? SCROLLING_TIME : 0 });
  }
}

// On a phone a lesson's figure is above its exercise, and would change out of sight.
function bringOutcomeIntoView(page, button) {
  const stage = stageShowing(page, button.dataset.action);
  if (!stage || stage.getBoundingClientRect().top >= 0) return false;
  scrollToShow(stage, "start");
  return true;
}

// An arrow is a clicker's key, unless a control needs it or the page might scroll by it.
function clickerKey(page, { key, target, shiftKey }, pointing) {
  if (!(key in ARROWS) || shiftKey) return key;
  const presenting = page.app.querySelector(".presenting");
  // A lecturer who has dragged a slider goes back to the clicker without moving the focus.
  const released = presenting && (countsHands(target) || (pointing && target.matches("[type=range], [type=radio]")));
  const needed = target.matches("input, textarea, select, dialog:not(#dialog-room) *") && !released;
  return needed || (!presenting && ["ArrowDown", "ArrowUp"].includes(key)) ? key : ARROWS[key];
}

function onKey(page, event, pointing) {
  if (event.ctrlKey || event.metaKey || event.altKey || takeHandsKey(page, event)) return;
  const pressed = clickerKey(page, event, pointing);
  const typing = event.target.matches("input[type=text], textarea, select, dialog *") && !countsHands(event.target);
  if (typing && !CLICKER_KEYS.includes(pressed)) return;
  const shortcuts = page.app.querySelectorAll(":is(.presenting, [data-clicker]) [aria-keyshortcuts]");
  const key = pressed.toLowerCase();
  const button = [...shortcuts].find((each) =>
    each.getAttribute("aria-keyshortcuts").toLowerCase().split(" ").includes(key),
  );
  if (button) {
    event.preventDefault();
    if (!event.repeat) button.click();
  }
}
