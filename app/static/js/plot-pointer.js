// Taps on a plot (`data-tap`), and drawing, moving or resizing its region (`data-region`).
import { embeddedIn } from "./plots.js";

const GRIP = 9; // pixels within which an edge can be caught
const FINGER_GRIP = 18;
const SWIPE = 20; // pixels after which a finger's direction is clear
const SMALLEST = 6;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const rounded = (value) => String(Number(value.toPrecision(3)));

function pointer(event, element = event.target.closest?.("[data-plot]")) {
  const figure = element && embeddedIn(element);
  if (!figure) return null;
  const [corner, frame] = [figure.box(), figure.frame()];
  const [x, y] = [event.clientX - corner.left, event.clientY - corner.top];
  const inside = x >= frame.left && x <= frame.right && y >= frame.top && y <= frame.bottom;
  return { element, figure, frame, x, y, inside };
}

const area = (box) => (box.right - box.left) * (box.bottom - box.top);

// The region's edges in pixels, and those of them that a drag from here would move.
function grip({ element, frame, x, y }, reach = GRIP) {
  const [left, right, bottom, top] = element.dataset.region.split(" ").map(Number);
  const box = {
    left: frame.x.toPixel(left),
    right: frame.x.toPixel(right),
    top: frame.y.toPixel(top),
    bottom: frame.y.toPixel(bottom),
  };
  const near = x > box.left - reach && x < box.right + reach && y > box.top - reach && y < box.bottom + reach;
  // The middle of even a small region is left free, for moving it.
  const closer = (at, first, second) => {
    const inward = Math.min(reach, (box[second] - box[first]) / 3);
    return at < box[first] + inward ? [first] : at > box[second] - inward ? [second] : [];
  };
  const edges = near ? [...closer(y, "top", "bottom"), ...closer(x, "left", "right")] : [];
  // A region that fills its plot has nowhere to go, so a drag inside it draws a new one.
  const fills = area(box) > 0.8 * area(frame);
  if (edges.length) return { box, edges, cursor: `${edges.map((edge) => COMPASS[edge]).join("")}-resize` };
  if (near && !fills) return { box, edges: Object.keys(box), cursor: "move" };
  return { box: { left: x, right: x, top: y, bottom: y }, edges: ["right", "bottom"], cursor: "crosshair", fresh: true };
}

const COMPASS = { top: "n", bottom: "s", left: "w", right: "e" };

function dragged({ box, edges, start }, { frame, x, y }) {
  let [dx, dy] = [x - start.x, y - start.y];
  if (edges.length === 4) {
    dx = clamp(dx, Math.min(0, frame.left - box.left), Math.max(0, frame.right - box.right));
    dy = clamp(dy, Math.min(0, frame.top - box.top), Math.max(0, frame.bottom - box.bottom));
  }
  const moved = (edge, by, low, high) => (edges.includes(edge) ? clamp(box[edge] + by, low, high) : box[edge]);
  const xs = ["left", "right"].map((edge) => moved(edge, dx, frame.left, frame.right));
  const ys = ["top", "bottom"].map((edge) => moved(edge, dy, frame.top, frame.bottom));
  if (Math.abs(xs[0] - xs[1]) < SMALLEST || Math.abs(ys[0] - ys[1]) < SMALLEST) return null;
  return {
    left: rounded(frame.x.toValue(Math.min(...xs))),
    right: rounded(frame.x.toValue(Math.max(...xs))),
    bottom: rounded(frame.y.toValue(Math.max(...ys))),
    top: rounded(frame.y.toValue(Math.min(...ys))),
  };
}

function tap(page, { element, frame, x, y }) {
  const [xs, ys] = [frame.x, frame.y];
  // The second point gives the size of a pixel, so that "nearest" means nearest on screen.
  const at = { x: xs.toValue(x), y: ys.toValue(y), x_beside: xs.toValue(x + 1), y_beside: ys.toValue(y - 1) };
  page.send(element.dataset.tap, Object.fromEntries(Object.entries(at).map(([k, v]) => [k, String(v)])));
}

export function watchPointer(page) {
  let drag = null;

  function onDown(event) {
    const start = pointer(event);
    if (!start?.inside || event.button) return;
    if (!event.isPrimary) return void (drag = null); // a second finger makes it a pinch
    const finger = event.pointerType === "touch";
    drag = { start, finger, moved: false, ...(start.element.dataset.region ? grip(start, finger ? FINGER_GRIP : GRIP) : {}) };
  }

  // A finger on the region drags it in any direction. Anywhere else, it may scroll the page.
  function keepFromScrolling(event) {
    if (drag?.box && !drag.fresh && event.cancelable) event.preventDefault();
  }

  // Whatever the styles say, WebKit selects the text that a drag from Bokeh's canvas passes over.
  function keepFromSelecting(event) {
    if (!event.target.closest("[data-plot]")) return;
    event.preventDefault();
    // A press normally leaves the box that is being typed in, which enters its value.
    if (page.root.activeElement?.matches("input")) page.root.activeElement.blur();
  }

  function onHover(event) {
    const at = !drag && pointer(event);
    if (!at) return;
    const idle = at.element.dataset.tap ? "pointer" : "";
    const cursor = at.element.dataset.region ? grip(at).cursor : idle;
    at.figure.setCursor(at.inside ? cursor : "");
  }

  function onDrag(event) {
    const at = drag && pointer(event, drag.start.element);
    if (!at) return;
    const [dx, dy] = [Math.abs(at.x - drag.start.x), Math.abs(at.y - drag.start.y)];
    if (drag.finger && drag.fresh && !drag.moved) {
      // Only a sideways stroke draws a new region.
      if (Math.hypot(dx, dy) < SWIPE) return;
      if (dy > dx) return void (drag = null);
    }
    drag.moved ||= Math.hypot(dx, dy) > SMALLEST;
    const region = drag.moved && drag.box && dragged(drag, at);
    if (region) page.send("drag_region", region, { merge: "region" });
  }

  function onUp() {
    if (drag && !drag.moved && drag.start.element.dataset.tap) tap(page, drag.start);
    drag = null;
  }

  page.app.addEventListener("pointerdown", onDown, true);
  page.app.addEventListener("touchstart", keepFromScrolling, { capture: true, passive: false });
  page.app.addEventListener("mousedown", keepFromSelecting, true);
  page.app.addEventListener("pointermove", onHover);
  addEventListener("pointermove", onDrag);
  addEventListener("pointerup", onUp, true);
  addEventListener("pointercancel", () => (drag = null), true);
}
