// Puts each of Panel's widgets into the slot that the page's HTML leaves for it.
export class WidgetSlots {
  #hosts = new Map(); // by key
  #standIns = new Map(); // by key; a site's first screen has them until Python has started
  #spare = Object.assign(document.createElement("div"), { hidden: true });
  #filled = [];
  #focused = null;

  constructor({ app, channel }) {
    Object.assign(this, { app, channel });
    app.addEventListener("toggle", () => this.#unfold(), true);
    app.after(this.#spare);
    app.addEventListener("focusin", ({ target }) => (this.#focused = target));
    for (const place of [app, this.#spare]) {
      place.addEventListener("widget-ready", (event) => {
        event.preventDefault();
        this.#hosts.set(event.detail, event.target);
        queueMicrotask(() => this.fill());
      });
      place.addEventListener("widget-entry", (event) => channel.queue(event.detail));
    }
  }

  // Panel draws a widget once its element has a parent. The widget then says which one it is.
  adopt(hosts) {
    for (const [key, host] of this.#hosts) if (!hosts.includes(host)) this.#hosts.delete(key);
    // When one widget leaves, Panel also takes out those after it.
    const loose = hosts.filter((host) => host && !host.parentNode);
    this.#spare.append(...loose);
    this.fill();
    if (loose.some((host) => host.contains(this.#focused))) this.#focused.focus({ preventScroll: true });
  }

  holds = (key) => this.#hosts.has(key);
  addStandIn = (key, host) => this.#standIns.set(key, host);

  dropStandIn(key) {
    this.#standIns.get(key).remove();
    this.#standIns.delete(key);
    const filled = this.fill();
    this.#unfold();
    return filled;
  }

  // The widgets in a fold are made when it is first opened. The page is busy until they are there.
  #unfold() {
    if (this.app.querySelector("details[open] [data-slot]:empty")) this.channel.send("unfold", {}, { merge: "unfold" });
  }

  // Resolves once no slot on show is empty. Panel sends new widgets apart from the page's reply.
  // A `newPage` stays unseen until then, so that it does not jump as they arrive.
  fill({ newPage = false } = {}) {
    let complete = true;
    for (const slot of this.app.querySelectorAll("[data-slot]")) {
      const host = this.#standIns.get(slot.dataset.slot) ?? this.#hosts.get(slot.dataset.slot);
      if (!host) complete &&= Boolean(slot.closest("details:not([open])"));
      else if (slot.firstChild !== host || slot.lastChild !== host) slot.replaceChildren(host);
    }
    if (newPage) this.#unfold();
    if (newPage || complete) this.app.toggleAttribute("data-arriving", !complete);
    if (!complete) return new Promise((resolve) => this.#filled.push(resolve));
    for (const resolve of this.#filled.splice(0)) resolve();
  }
}
