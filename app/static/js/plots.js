// Embeds a page's figures, and fills them with the server's drawings.
import { Figure } from "./bokeh.js";
import { showPicture } from "./printing.js";

const figures = new Map();
const embedded = new WeakMap(); // by element
const MOST_SPARES = 8;
let darkColours = {};

// The figure in a plot's element, once it is on show.
export const embeddedIn = (element) => (embedded.get(element)?.figure?.view ? embedded.get(element).figure : null);

function newFigure({ figure, dark, scale }) {
  let text = figures.get(figure);
  if (dark) text = text.replace(/#[0-9a-f]{6}/g, (colour) => darkColours[colour] ?? colour);
  return new Figure(text, { scale });
}

export class Plots {
  #drawings = new Map(); // by element id; all parts, as last sent
  #elements = [];
  #spares = []; // plots that have left the page, since building a figure is most of a page's cost
  #axesHeld = false;
  #fonts = document.fonts.load("12px Inter", "aα").catch(() => {});

  constructor(page) {
    this.page = page;
    let resizing;
    addEventListener("resize", () => {
      clearTimeout(resizing);
      resizing = setTimeout(() => this.draw(), 200);
    });
    // WebKit shows a canvas that has been moved as blank, until it is painted again.
    new MutationObserver((changes) => {
      const added = changes.flatMap((change) => [...change.addedNodes]);
      for (const element of this.#elements) {
        const moved = (node) => node.contains(element) || node.parentNode === element;
        if (added.some(moved)) embeddedIn(element)?.paintAfresh();
      }
    }).observe(page.app, { childList: true, subtree: true });
  }

  holdAxes(held) {
    this.#axesHeld = held;
    if (!held) this.draw();
  }

  draw({ figures: fresh = {}, plots: changes = {}, dark = darkColours } = {}) {
    darkColours = dark;
    for (const [key, json] of Object.entries(fresh)) figures.set(key, JSON.stringify(json));
    for (const [id, parts] of Object.entries(changes)) {
      const before = parts.figure ? {} : this.#drawings.get(id);
      // A column that has not changed is null.
      for (const [part, columns] of Object.entries(parts)) {
        if (part.startsWith("layer:")) for (const name in columns) columns[name] ??= before[part][name];
      }
      this.#drawings.set(id, { ...before, ...parts });
    }
    const { app, top } = this.page;
    for (const element of app.querySelectorAll("[data-picture]")) showPicture(element, this.#drawings.get(element.id).svg);
    // Plots grow with the page's type, which a large screen or presenter mode enlarges.
    const scale = Math.round(parseFloat(getComputedStyle(document.documentElement).fontSize) / 1.6) / 10;
    const enlarged = Math.max(scale, Math.min(Math.round(innerWidth / 85) / 10, 2.2));
    const lookOf = (element) => ({
      figure: this.#drawings.get(element.id)?.figure,
      dark: top.dataset.theme === "dark",
      scale,
      ...(element.closest("[popover]") && { scale: enlarged }),
    });
    for (const element of this.#elements) {
      const plot = embedded.get(element);
      if (!app.contains(element) || plot.look !== JSON.stringify(lookOf(element))) {
        plot.ready.then(() => plot.figure && this.#putAside(plot));
        embedded.delete(element);
      }
    }
    this.#elements = [...app.querySelectorAll("[data-plot]")];
    return Promise.all(
      this.#elements.map((element) => {
        if (!embedded.has(element)) embedded.set(element, this.#embed(element, lookOf(element)));
        if (embeddedIn(element)) this.#fill(embedded.get(element), element);
        return embedded.get(element).ready;
      }),
    );
  }

  // The plot in `element` as a canvas, drawn afresh at another size and `scale`.
  async picture(element, { width, height, scale }) {
    const figure = newFigure({ ...JSON.parse(embedded.get(element).look), scale });
    this.#fill({ figure, shown: {} }, element);
    const easel = document.body.appendChild(document.createElement("div"));
    easel.style.cssText = `position: fixed; top: 0; right: 200%; width: ${width}px; height: ${height}px`;
    try {
      await figure.showIn(easel);
      await figure.painted();
      return figure.image();
    } finally {
      figure.remove();
      easel.remove();
    }
  }

  #embed(element, look) {
    const plot = { look: JSON.stringify(look), shown: {} };
    const wanted = () => embedded.get(element) === plot;
    plot.ready = this.#fonts.then(async () => {
      if (!wanted()) return;
      const spare = this.#spares.findIndex((each) => each.look === plot.look);
      plot.figure = spare < 0 ? newFigure(look) : this.#spares.splice(spare, 1)[0].figure;
      this.#fill(plot, element);
      await plot.figure.showIn(element);
      if (wanted()) this.#fill(plot, element);
      await plot.figure.painted();
    });
    return plot;
  }

  #putAside(plot) {
    plot.figure.putAside();
    if (this.#spares.push(plot) > MOST_SPARES) this.#spares.shift().figure.remove();
  }

  #fill({ figure, shown }, element) {
    for (const [part, content] of Object.entries(this.#drawings.get(element.id))) {
      if (shown[part] === content) continue;
      if (part.startsWith("layer:")) {
        figure.setLayer(part.slice("layer:".length), content);
      } else if (part !== "figure") {
        if (this.#axesHeld && shown[part]) continue;
        figure.setAxis(part, content);
      }
      shown[part] = content;
      if (figure.view) figure.paintSoon();
    }
  }
}
