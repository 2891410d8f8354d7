// Until Python has started there are no Panel widgets. Their own scripts draw a first screen's
// controls meanwhile, each from a plain object in place of Panel's model.
import { render as picker } from "./widget-picker.js";
import { render as select } from "./widget-select.js";
import { render as slider } from "./widget-slider.js";
import { render as textBox } from "./widget-text-box.js";

const RENDER = { picker, select, slider, "text-box": textBox };
const nextMoment = () => new Promise((resolve) => setTimeout(resolve, 5));

// `send` takes a widget's message. Returns a function that hands over to the real widgets.
export function addStandIns(widgets, slots, send) {
  const standIns = Object.entries(widgets).map(([key, [kind, shown]]) => {
    const standIn = new StandIn(key, kind, shown, send);
    slots.addStandIn(key, standIn.host);
    return standIn;
  });
  return () => Promise.all(standIns.map((standIn) => standIn.handOver(slots)));
}

class StandIn {
  host = document.createElement("div");
  #pressed = false;
  #typing = false;

  constructor(key, kind, shown, send) {
    const { host } = this;
    let update;
    const on = (names, listener) => names.includes("value") && (update = listener);
    const model = { key, disabled: false, problem: "", ...shown, on, send_msg: send };
    this.key = key;
    host.addEventListener("widget-ready", (event) => (event.preventDefault(), event.stopPropagation()));
    host.addEventListener("widget-entry", ({ detail }) => {
      // Only Python knows what value a position stands for.
      model.value = detail.entry.slid ? "…" : detail.entry.value;
      delete detail.done;
      update();
    });
    host.addEventListener("pointerdown", () => (this.#pressed = true));
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(() => (this.#pressed = false)));
    host.addEventListener("input", ({ target }) => (this.#typing = target.type === "text"));
    for (const end of ["change", "focusout"]) host.addEventListener(end, () => (this.#typing = false));
    const el = host.attachShadow({ mode: "open" }).appendChild(document.createElement("div"));
    RENDER[kind]({ model, el });
  }

  async handOver(slots) {
    const { host, key } = this;
    const awaited = () => host.isConnected && !host.closest("details") && !slots.holds(key);
    const inUse = () => host.isConnected && (this.#pressed || this.#typing);
    while (awaited() || inUse()) await nextMoment();
    const [slot, focused] = [host.parentNode, [...host.querySelectorAll("*")].indexOf(document.activeElement)];
    await slots.dropStandIn(key);
    slot?.firstChild?.querySelectorAll("*")[focused]?.focus({ preventScroll: true });
  }
}
