// What the animations are drawn with: a canvas in CSS pixels, with the page's colours and type.
const COLOURS = ["ink", "muted", "faint", "border", "blue", "orange", "green", "pink"];
export const TURN = 2 * Math.PI;
export const STARLIGHT = "#ffe2a8";

export const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);
export const mix = (from, to, share) => from + (to - from) * share;
export const thousands = (number) => Math.round(number).toLocaleString("en");

// Rises smoothly from 0 to 1 as `time` goes from `start` to `end`.
export function ramp(time, start, end) {
  const share = clamp((time - start) / (end - start));
  return share * share * (3 - 2 * share);
}

// The two entries of `values` around the place `share` along it, and how far it is between them.
export function around(values, share) {
  const place = clamp(share) * (values.length - 1);
  const index = Math.floor(place);
  return [values[index], values[Math.min(index + 1, values.length - 1)], place - index];
}
export const along = (values, share) => mix(...around(values, share));

// A fixed number from 0 to 1 for each index, to scatter things whose place means nothing.
export function scatter(index, salt) {
  let bits = Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(salt + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

export class Pen {
  #kept = new Map();

  constructor(canvas, width, height, style) {
    this.density = Math.min(devicePixelRatio, 2);
    Object.assign(canvas, { width: Math.round(width * this.density), height: Math.round(height * this.density) });
    Object.assign(this, { canvas, width, height, style, context: canvas.getContext("2d"), narrow: width < 620 });
    this.context.scale(this.density, this.density);
    this.context.lineJoin = this.context.lineCap = "round";
    const isThumbnail = width < 280 || height < 230;
    this.em = clamp(Math.min(width / 56, height / 38), isThumbnail ? 11.5 : Math.min(width / 26, height / 20, 14), 30);
    this.family = style.fontFamily;
    for (const name of COLOURS) this[name] = style.getPropertyValue(`--${name}`);
  }

  // What `make` returns, worked out once for this size of canvas.
  keep(key, make) {
    if (!this.#kept.has(key)) this.#kept.set(key, make());
    return this.#kept.get(key);
  }

  // A costly picture that never changes, as a canvas that is quick to copy.
  layer(key, paint) {
    return this.keep(key, () => {
      const pen = new Pen(document.createElement("canvas"), this.width, this.height, this.style);
      paint(pen);
      return pen.canvas;
    });
  }

  copy(layer, x = 0, y = 0, zoom = 1) {
    this.context.drawImage(layer, x, y, this.width * zoom, this.height * zoom);
  }

  faded(alpha, paint) {
    if (alpha <= 0) return;
    const before = this.context.globalAlpha;
    this.context.globalAlpha = before * Math.min(alpha, 1);
    paint();
    this.context.globalAlpha = before;
  }

  within({ left, top, right, bottom }, paint) {
    this.context.save();
    this.context.beginPath();
    this.context.rect(left, top, right - left, bottom - top);
    this.context.clip();
    paint();
    this.context.restore();
  }

  // A `backed` text has a dark edge, to be legible over other marks.
  text(words, x, y, { colour = this.muted, size = 1, align = "center", bold = false, backed = false } = {}) {
    const { context } = this;
    Object.assign(context, { font: `${bold ? 620 : 440} ${size * this.em}px ${this.family}`, textAlign: align, textBaseline: "middle" });
    if (align === "center") {
      const half = context.measureText(words).width / 2 + 3;
      x = clamp(x, half, this.width - half);
    }
    if (backed) Object.assign(context, { strokeStyle: "#0c1220", lineWidth: 0.35 * this.em }).strokeText(words, x, y);
    Object.assign(context, { fillStyle: colour }).fillText(words, x, y);
  }

  heading(words, x, y) {
    this.text(words, x, y, { colour: this.ink, align: "left", bold: true });
  }

  #trace(points) {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
  }

  line(points, colour, width = 1, dashes = []) {
    this.#trace(points);
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width }).setLineDash(dashes);
    this.context.stroke();
    this.context.setLineDash([]);
  }

  shape(points, colour) {
    this.#trace(points);
    Object.assign(this.context, { fillStyle: colour }).fill();
  }

  box(x, y, width, height, colour) {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, width, height);
  }

  disc(x, y, radius, colour, edge = null) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, TURN);
    if (colour) Object.assign(this.context, { fillStyle: colour }).fill();
    if (edge) Object.assign(this.context, { strokeStyle: edge, lineWidth: 1.5 }).stroke();
  }

  star(x, y, radius, reach = 2.4) {
    const shaded = (inner, outer, stops) => {
      const gradient = this.context.createRadialGradient(x, y, inner, x, y, outer);
      for (const stop of stops) gradient.addColorStop(...stop);
      this.disc(x, y, outer, gradient);
    };
    shaded(0.9 * radius, reach * radius + 2, [[0, "#ffb4466b"], [0.25, "#ff9e3424"], [0.6, "#ff963209"], [1, "#ff963200"]]);
    shaded(0, radius, [[0, "#fffbea"], [0.6, "#ffeab0"], [0.9, "#ffcd6e"], [1, "#ffb04a"]]);
  }

  planet(x, y, radius) {
    this.disc(x, y, radius, "#0b1220", this.blue);
  }
}
