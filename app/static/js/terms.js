// Shows what a term means on hover, focus or tap.
import { MEANINGS } from "./meanings.js";
import { clearPlace, controlsInSight } from "./tip-place.js";

const LINGER = 300; // milliseconds, in which the pointer can move on to the explanation

// Returns a function for when the page or its widgets have changed.
export function explainTerms({ root, app }) {
  const tip = Object.assign(document.createElement("div"), { id: "term-tip", role: "tooltip", popover: "manual", hidden: true });
  // Each term names its entry here as its description, which a screen reader then speaks.
  const meanings = Object.assign(document.createElement("div"), { hidden: true });
  meanings.innerHTML = MEANINGS.map(({ key, html }) => `<p id="meaning-${key}">${html}</p>`).join("");
  app.after(tip, meanings);
  let term = null;
  let leaving;

  function hide() {
    clearTimeout(leaving);
    if (term) tip.hidePopover?.();
    [term, tip.hidden] = [null, true];
  }

  function place() {
    if (!term) return;
    const anchor = term.getClientRects()[0];
    if (!anchor) return hide();
    const { left, top } = clearPlace(anchor, tip.getBoundingClientRect(), controlsInSight(root, app));
    Object.assign(tip.style, { left: `${left}px`, top: `${top}px` });
  }

  // A control's label has its help as a title, which a finger or a keyboard cannot otherwise reach.
  function show({ target, type }) {
    const byKeyboard = type === "focusin" && target.matches("[type=range]:focus-visible, select:focus-visible");
    const help = byKeyboard && target.closest(".control")?.querySelector("label[title]");
    const found = help || target.closest(type === "click" ? ".explained, .control label[title]" : ".explained");
    if (!found) return;
    hide();
    if (found.title) tip.textContent = found.title;
    else tip.innerHTML = root.getElementById(found.getAttribute("aria-describedby")).innerHTML;
    [term, tip.hidden] = [found, false];
    // As a popover it lies above everything, an enlarged plot included.
    tip.showPopover?.();
    place();
  }

  for (const type of ["pointerover", "focusin", "click"]) app.addEventListener(type, show);
  app.addEventListener("focusout", ({ target }) => (target === term || target === term?.control) && hide());
  app.addEventListener("input", hide);
  root.addEventListener("pointerdown", ({ target }) => target === term || tip.contains(target) || hide(), true);
  root.addEventListener("pointerout", ({ target, pointerType }) => {
    if (pointerType === "mouse" && (target === term || tip.contains(target))) leaving = setTimeout(hide, LINGER);
  });
  tip.addEventListener("pointerover", () => clearTimeout(leaving));
  root.addEventListener("scroll", place, true);
  root.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || !term) return;
      event.stopImmediatePropagation();
      hide();
    },
    true,
  );

  return () => {
    if (term && !term.isConnected) hide();
    // A widget draws its own unit, so Python cannot mark that.
    for (const unit of app.querySelectorAll("[data-slot] .unit:not(.explained)")) {
      const meaning = MEANINGS.find(({ word }) => word === unit.textContent);
      if (!meaning) continue;
      unit.classList.add("explained");
      unit.setAttribute("aria-describedby", `meaning-${meaning.key}`);
      unit.tabIndex = 0;
    }
  };
}
