// Makes the page match new HTML by changing only what differs, so focus and drags survive.
import { Idiomorph } from "./idiomorph.js";

const parser = document.createElement("template");
// Bokeh fills a plot, Panel a slot, and the student an input.
const FILLED_BY_OTHERS = "[data-plot], [data-slot], input";

const callbacks = {
  beforeNodeMorphed(old, fresh) {
    if (old.isEqualNode(fresh)) return false;
    if (!old.matches?.(FILLED_BY_OTHERS)) return true;
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    return false;
  },
  // Whether a fold or a dialog is open, or a plot enlarged, is the student's choice. A new one is still empty.
  beforeAttributeUpdated: (name, element) => !(["open", "popover"].includes(name) && element.hasChildNodes()),
};

export function morph(app, html) {
  parser.innerHTML = html;
  // Idiomorph keeps an element wherever its id goes, but another page must start afresh.
  if (app.firstElementChild?.id !== parser.content.firstElementChild.id) return app.replaceChildren(parser.content);
  const focused = app.getRootNode().activeElement;
  Idiomorph.morph(app, parser.content.childNodes, { morphStyle: "innerHTML", restoreFocus: false, callbacks });
  // Where a browser has no `moveBefore`, an element that moves loses the focus.
  if (app.contains(focused) && app.getRootNode().activeElement !== focused) focused.focus({ preventScroll: true });
}
