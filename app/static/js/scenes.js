// Plays each `Animation` on the page. Python has worked out every position and number in it.
import { estimate } from "./scene-estimate.js";
import { evaporation } from "./scene-evaporation.js";
import { kepler } from "./scene-kepler.js";
import { noise } from "./scene-noise.js";
import { planet, sketch, tilt } from "./scene-orbit.js";
import { Pen, mix } from "./scene-pen.js";
import { season } from "./scene-season.js";
import { sky } from "./scene-sky.js";

// A painter's `paint` returns whether it is still moving. Its `drag` returns a setting and a value.
const PAINTERS = { tilt, noise, season, sky, estimate, kepler, planet, sketch, evaporation };
const [FOLLOWING, GLIDING] = [0.05, 0.3]; // seconds to follow a drag, and a button's change
const SETTLED = 9; // an easing counts as finished after this many of those times
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function eased(from, to, share) {
  if (typeof to === "number") return mix(from, to, share);
  if (Array.isArray(to)) return to.map((value, index) => eased(from[index], value, share));
  return Object.fromEntries(Object.entries(to).map(([key, value]) => [key, eased(from[key], value, share)]));
}

class Player {
  #clock = { since: 0, laps: 0.3 };
  #easing = { span: FOLLOWING, left: 0 };
  #frame = null;
  #lastTime = null;

  constructor(page, element) {
    Object.assign(this, { page, element });
    // A shadow root keeps the canvas out of the HTML that each reply rewrites.
    this.canvas = element.attachShadow({ mode: "open" }).appendChild(document.createElement("canvas"));
    this.canvas.style.cssText = "position: absolute; inset: 0; width: 100%; height: 100%";
    this.sizes = new ResizeObserver(() => this.#refit());
    this.sizes.observe(element);
    this.sight = new IntersectionObserver((changes) => this.#see(changes.at(-1)), { threshold: [0, 0.5] });
    this.sight.observe(element);
    document.fonts.load("12px Inter").then(() => this.#refit(), () => {});
    element.addEventListener("pointerdown", (event) => this.#grab(event));
  }

  load(byButton) {
    const { painter, script: text } = this.element.dataset;
    if (text !== this.text) {
      const [script, same] = [JSON.parse(text), this.painter === PAINTERS[painter]];
      if (!same || script.cue !== this.script.cue) this.#clock.since = 0;
      if (!same) Object.assign(this, { pen: null, shown: script.eased });
      const span = byButton ? GLIDING : FOLLOWING;
      this.#easing = { span, left: same && script.eased ? SETTLED * span : 0 };
      Object.assign(this, { text, script, painter: PAINTERS[painter] });
    }
    this.wake();
  }

  wake() {
    this.#frame ??= requestAnimationFrame((time) => this.#tick(time));
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.sizes.disconnect();
    this.sight.disconnect();
  }

  #see({ intersectionRatio }) {
    this.seen = intersectionRatio >= 0.5;
    this.wake();
  }

  #refit() {
    this.pen = null;
    this.wake();
  }

  #tick(time) {
    const { element, script, painter } = this;
    const [clock, easing, still] = [this.#clock, this.#easing, stillness.matches];
    const step = (time - (this.#lastTime ?? time)) / 1000;
    const held = still || "paused" in element.dataset || (painter.waitsToBeSeen && !this.seen);
    this.#frame = this.#lastTime = null;
    if (!element.clientWidth || !element.clientHeight) return;

    easing.left = still ? 0 : easing.left - step;
    this.shown = easing.left > 0 ? eased(this.shown, script.eased, 1 - Math.exp(-step / easing.span)) : script.eased;
    if (still) Object.assign(clock, { since: Infinity, laps: 0.5 });
    else if (!held) Object.assign(clock, { since: clock.since + step, laps: clock.laps + step / (script.lap ?? painter.lap ?? 1) });

    this.pen ??= new Pen(this.canvas, element.clientWidth, element.clientHeight, getComputedStyle(element));
    this.pen.context.clearRect(0, 0, this.pen.width, this.pen.height);
    const moving = painter.paint(this.pen, { ...script, eased: this.shown }, clock);
    if ((moving && !held) || easing.left > 0) {
      this.#lastTime = time;
      this.wake();
    }
  }

  // A press drags a setting. Where there is none to drag, it plays a short animation again.
  #grab(down) {
    const { element, painter, script, pen } = this;
    if (down.button || !pen) return;
    if (!painter.drag) {
      this.#clock.since = 0;
      return this.wake();
    }
    const corner = element.getBoundingClientRect();
    const place = (event) => ({ x: event.clientX - corner.left, y: event.clientY - corner.top });
    const move = (event) => {
      const [key, value] = painter.drag(pen, script, place(event), place(down));
      if (element.dataset.drags.split(" ").includes(key)) this.page.send("drag_scene", { key, value: value.toFixed(4) }, { merge: element });
    };
    const dragging = new AbortController();
    addEventListener("pointermove", move, { signal: dragging.signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => dragging.abort(), { signal: dragging.signal });
    move(down);
  }
}

// Returns a function for after each reply, which takes the action that was answered.
export function scenePlayer(page) {
  const players = new Map(); // by element
  stillness.addEventListener("change", () => players.forEach((player) => player.wake()));
  return (action) => {
    for (const [element, player] of players) {
      if (element.isConnected) continue;
      player.stop();
      players.delete(element);
    }
    for (const element of page.app.querySelectorAll("[data-painter]")) {
      if (!players.has(element)) players.set(element, new Player(page, element));
      players.get(element).load(action?.startsWith("tour_"));
    }
  };
}
