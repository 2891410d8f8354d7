// One planet on its orbit: the tour's first scene, and the small versions in the Lab and lesson 2.
import { STARLIGHT, TURN, along, clamp, ramp, scatter } from "./scene-pen.js";

const RADIANS = TURN / 360;
const PASS = 3.5; // seconds in which a small picture plays once

// The planet is nearest to us at a phase of one half.
export function drawOrbit(pen, orbit, phase, [x, y], scale) {
  const points = orbit.x.map((right, index) => [x + scale * right, y + scale * orbit.y[index]]);
  const quarter = (points.length - 1) / 4;
  const inFront = Math.abs(phase - 0.5) < 0.25;
  const planet = () => pen.planet(x + scale * along(orbit.x, phase), y + scale * along(orbit.y, phase), Math.max(scale * orbit.size, 2));
  pen.faded(0.4, () => pen.line([...points.slice(3 * quarter), ...points.slice(0, quarter + 1)], pen.faint, 1.3));
  if (!inFront) planet();
  pen.star(x, y, Math.max(scale, 1.5));
  pen.faded(0.9, () => pen.line(points.slice(quarter, 3 * quarter + 1), pen.faint, 1.5));
  if (inFront) planet();
}

function drawTrace(pen, orbit, phase, { left, right, top, bottom }) {
  const at = (share, dip) => [left + share * (right - left), top + dip * (bottom - top)];
  const points = orbit.dip.map((dip, index) => at(index / (orbit.dip.length - 1), dip));
  const now = at(phase, along(orbit.dip, phase));
  pen.faded(0.35, () => pen.line(points, STARLIGHT, 2));
  pen.line([...points.filter(([x]) => x < now[0]), now], STARLIGHT, 0.17 * pen.em);
  pen.disc(...now, 0.3 * pen.em, "#fff");
}

function drawSideView(pen, { distance, tilt, widest, size }, { left, right, top, bottom }) {
  // The view draws back as far as it must to keep the planet in it.
  const rise = distance * Math.abs(Math.sin(tilt * RADIANS));
  const fitting = ((bottom - top) / 2 - 0.28 * pen.em) / (rise + size);
  const [y, scale] = [(top + bottom) / 2, Math.min((right - left) / 14.5, (bottom - top) / 6.5, fitting)];
  const x = left + 1.5 * scale;
  const at = (degrees, reach = distance) => [x + scale * reach * Math.cos(degrees * RADIANS), y + scale * reach * Math.sin(degrees * RADIANS)];
  const arc = (degrees) => Array.from({ length: 21 }, (_, index) => at(degrees * (index / 10 - 1)));
  pen.within({ left: 0, right: pen.width, top, bottom }, () => {
    pen.line(arc(42), pen.border, 1.5);
    pen.faded(0.3, () => pen.shape([[x, y], ...arc(widest)], pen.blue));
    pen.line(arc(widest), pen.blue, 3);
    pen.line([[x, y], at(0, 11.8)], pen.faint, 1, [2, 5]);
    pen.star(x, y, scale, 1.6);
    pen.line([at(tilt, -1.4), at(tilt)], pen.muted, 1.5);
    pen.planet(...at(tilt), Math.max(scale * size, 0.28 * pen.em));
  });
  pen.text("us", at(0, 12)[0], y, { align: "left", colour: pen.ink });
}

const frontView = ({ width, height, narrow }, { distance }) => {
  const reach = 0.8 * distance + 2.5;
  return Math.min(width / 2 / reach, ((narrow ? 0.52 : 0.62) * height) / reach);
};

export const tilt = {
  paint(pen, { eased: orbit, dims, odds }, { laps }) {
    const { width, height, em } = pen;
    const [margin, floor, split] = [pen.narrow ? em : 2 * em, (pen.narrow ? 0.56 : 0.66) * height, (pen.narrow ? 0.48 : 0.62) * width];
    for (let index = 0; index < 70; index++) {
      pen.faded(0.5 * scatter(index, 2), () => pen.box(scatter(index, 0) * width, scatter(index, 1) * floor, 1.5, 1.5, pen.ink));
    }
    drawOrbit(pen, orbit, laps % 1, [width / 2, 0.52 * floor], frontView(pen, orbit));
    pen.heading("Facing the star", margin, 1.7 * em);

    pen.line([[margin, floor], [width - margin, floor]], pen.border);
    pen.heading(pen.narrow ? "Brightness over time" : "The star's brightness", margin, floor + 1.4 * em);
    const graph = { left: margin, right: split - margin, top: floor + 3.4 * em, bottom: height - 3.2 * em };
    drawTrace(pen, orbit, laps % 1, graph);
    if (!pen.narrow) pen.text("time →", graph.right, height - 1.4 * em, { align: "right" });
    const words = { colour: dims ? STARLIGHT : pen.muted, bold: true };
    pen.text(dims ? "a dip" : "no dip", (graph.left + graph.right) / 2, height - 1.4 * em, words);

    pen.heading("From the side", split + margin, floor + 1.4 * em);
    drawSideView(pen, orbit, { left: split + margin, right: width - margin, top: floor + 2.3 * em, bottom: height - 2.3 * em });
    pen.text(odds, (split + width) / 2, height - 1.4 * em, { colour: pen.blue, bold: true });
    return true;
  },
  // The near side of the orbit follows the pointer.
  drag: (pen, { eased: orbit }, at, from) => ["tilt", orbit.tilt + (at.y - from.y) / (frontView(pen, orbit) * orbit.distance * RADIANS)],
};

// Round once, slowing down so as to come to rest where it passes the star.
const onePass = (since) => 0.5 - 0.5 * (1 - clamp(since / PASS)) ** 3;

export const planet = {
  paint(pen, { orbit, caption }, { since }) {
    const { width, height, em } = pen;
    const [phase, room, passes] = [onePass(since), height - 1.8 * em, Math.abs(along(orbit.y, 0.5))];
    const whole = Math.min((width / 2 - 6) / orbit.distance, (room / 2 - 6) / passes);
    if (whole * passes > 9 && passes > 2) {
      drawOrbit(pen, orbit, phase, [width / 2, room / 2 + 2], whole);
    } else {
      // To scale, the whole orbit cannot show whether the planet clears the star.
      const strip = 0.28 * room;
      drawOrbit(pen, orbit, phase, [width / 2, strip / 2 + 2], Math.min(whole, strip / 3));
      pen.line([[6, strip + 2], [width - 6, strip + 2]], pen.border);
      const near = Math.min((0.43 * (room - strip)) / Math.max(passes, 1.1), 0.4 * width);
      pen.within({ left: 0, right: width, top: strip + 3, bottom: height }, () => drawOrbit(pen, orbit, phase, [width / 2, (room + strip) / 2 + 2], near));
    }
    pen.text(caption, width / 2, height - 0.9 * em, { colour: pen.ink });
    return since < PASS;
  },
};

export const sketch = {
  paint(pen, { eased: orbit }, { since }) {
    const { width, height, em } = pen;
    const phase = 0.5 * ramp(since, -1, PASS);
    drawOrbit(pen, orbit, phase, [width / 2, 0.3 * height], Math.min(width / 2.2 / orbit.distance, 0.2 * height));
    drawTrace(pen, orbit, phase, { left: em, right: width - em, top: 0.66 * height, bottom: height - em });
    pen.text("brightness", em, 0.66 * height + em, { align: "left" });
    return since < PASS;
  },
};
