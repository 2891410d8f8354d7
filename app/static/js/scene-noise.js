// The tour's second scene: a dip in noise, and the mean of more and more orbits.
import { STARLIGHT, around, clamp, mix, ramp } from "./scene-pen.js";

const STACKING = 5; // seconds
const TICKS = [50, 100, 200, 500, 1000, 2000, 5000]; // ppm

const graphOf = ({ width, height, em }) => ({ left: 5.2 * em, right: width - 1.6 * em, top: 0.4 * height + 2.6 * em, bottom: height - 3.6 * em });

function drawStar(pen, size, name) {
  const [x, y, radius] = [pen.width / 2, 0.2 * pen.height, Math.min(0.16 * pen.height, 0.16 * pen.width)];
  const [atX, atY] = [x + 0.35 * radius, y + 0.2 * radius];
  pen.star(x, y, radius, 1.9);
  pen.disc(atX, atY, Math.max(size * radius, 1), "#0b1220");
  pen.line([[atX + size * radius + 5, atY], [x + radius + pen.em, atY]], pen.faint);
  pen.text(name ? `${name}'s size` : "the planet", x + radius + 1.4 * pen.em, atY, { align: "left", colour: pen.ink });
  pen.text(pen.narrow ? "Sun-like star" : "a star like the Sun", x - radius - 0.9 * pen.em, atY, { align: "right" });
}

function drawAxes(pen, graph, [x, y], hours, [below, above]) {
  const step = TICKS.find((tick) => (below + above) / tick < 5) ?? TICKS.at(-1);
  for (let ppm = step * Math.ceil(-below / step); ppm <= above; ppm += step) {
    pen.faded(ppm ? 0.45 : 1, () => pen.line([[graph.left, y(ppm)], [graph.right, y(ppm)]], pen.border));
    pen.text(`${(1e6 + ppm) / 1e4}%`, graph.left - 0.5 * pen.em, y(ppm), { align: "right", size: 0.9 });
  }
  for (let hour = 0; hour <= hours; hour += 12) pen.text(String(hour), x(hour), graph.bottom + pen.em, { size: 0.9 });
  pen.text("hours into the orbit", x(hours / 2), graph.bottom + 2.4 * pen.em);
}

export const noise = {
  paint(pen, { eased, later, orbits, hours, name, guess, dip }, { since }) {
    const { em } = pen;
    const progress = later.length ? clamp(since / STACKING) : 0;
    const [from, to, share] = around([eased.first, ...later], progress);
    const below = Math.exp(mix(from.zoom[0], to.zoom[0], share));
    const above = below * mix(from.zoom[1], to.zoom[1], share);
    const graph = graphOf(pen);
    const x = (hour) => mix(graph.left, graph.right, hour / hours);
    const y = (ppm) => mix(graph.top, graph.bottom, (above - ppm) / (above + below));
    const place = (ppm, index) => [x(((index + 0.5) * hours) / from.flux.length), y(ppm)];

    drawStar(pen, eased.size, name);
    drawAxes(pen, graph, [x, y], hours, [below, above]);
    const [stacked] = around(orbits, progress);
    pen.heading(`${pen.narrow ? "Brightness" : "The star's brightness"}, ${stacked > 1 ? `averaged over ${stacked} orbits` : "during one orbit"}`, em, graph.top - 2.2 * em);
    if (dip) {
      pen.faded(later.length ? ramp(progress, 0.7, 1) : 1, () => {
        pen.faded(0.16, () => pen.box(x(dip[0] - dip[1] / 2), graph.top, x(dip[1]) - x(0), graph.bottom - graph.top, pen.blue));
        pen.text("the dip", x(dip[0] + dip[1] / 2) + 0.4 * em, graph.bottom - 0.8 * em, { colour: pen.blue, bold: true, align: "left" });
      });
    }
    pen.within({ ...graph, right: pen.width }, () => {
      const points = from.flux.map((ppm, index) => place(mix(ppm, to.flux[index], share), index));
      pen.faded(0.3, () => pen.line(points, STARLIGHT, 1.2));
      for (const point of points) pen.disc(...point, pen.narrow ? 1.6 : 0.18 * em, STARLIGHT);
    });
    if (guess !== null) {
      pen.line([[x(guess), graph.top], [x(guess), graph.bottom]], pen.pink, 2, [5, 5]);
      pen.text("your guess", x(guess), graph.top - 0.7 * em, { colour: pen.pink, bold: true });
    }
    return later.length > 0 && progress < 1;
  },
  drag(pen, { hours }, at) {
    const { left, right } = graphOf(pen);
    return ["guess", (hours * (at.x - left)) / (right - left)];
  },
};
