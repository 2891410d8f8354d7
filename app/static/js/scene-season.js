// The tour's third scene: a season and its gaps, laid over a slow planet's transits.
import { drawOrbit } from "./scene-orbit.js";
import { STARLIGHT, mix } from "./scene-pen.js";

const LAP = 3; // seconds

const sides = ({ width, em, narrow }) => (narrow ? [em, width - em] : [2.5 * em, width - 2.5 * em]);

export const season = {
  paint(pen, { orbit, period, span, eased, gaps, seen, inGaps, unwatched, found, verdict }, { laps }) {
    const { width, height, em } = pen;
    const x = (day) => mix(...sides(pen), day / span);
    const [top, bottom] = [0.47 * height, 0.75 * height];
    const [level, depth] = [mix(top, bottom, 0.22), (pen.narrow ? 0.34 : 0.42) * (bottom - top)];
    const [first, last] = [x(eased.start), x(eased.start + eased.season)];
    drawOrbit(pen, orbit, laps % 1, [width / 2, 0.2 * height], Math.min(width / 2.6 / orbit.distance, 0.085 * height));

    // A real dip lasts for hours, which would be too narrow to see.
    const notch = (day) => [[x(day) - 0.4 * em, level], [x(day) - 0.2 * em, level + depth], [x(day) + 0.2 * em, level + depth], [x(day) + 0.4 * em, level]];
    const curve = [[x(0), level], ...[...seen, ...inGaps, ...unwatched].sort((a, b) => a - b).flatMap(notch), [x(span), level]];
    pen.faded(0.22, () => pen.line(curve, STARLIGHT, 1.5));
    const edges = [first, ...gaps.flat().map((day) => Math.min(x(eased.start + day), last)), last];
    for (let index = 0; index < edges.length; index += 2) {
      const [left, right] = edges.slice(index);
      pen.faded(0.22, () => pen.box(left, top, right - left, bottom - top, pen.blue));
      pen.box(left, top, right - left, 3, pen.blue);
      pen.within({ left, right, top, bottom }, () => pen.line(curve, STARLIGHT, 0.16 * em));
    }
    pen.text(gaps.length ? "watching, with breaks" : "watching", (first + last) / 2, top - em, { colour: pen.blue, bold: true });
    for (const [days, words, colour] of [[seen, "seen", pen.ink], [inGaps, "in a break", pen.pink], [unwatched, "missed", pen.muted]]) {
      const drop = pen.narrow && days === inGaps ? 2.3 : 1.2; // clear of the words on either side
      for (const day of days) pen.text(words, x(day), level + depth + drop * em, { colour, bold: days !== unwatched, size: pen.narrow ? 0.9 : 1 });
    }

    const today = x((laps * period) % span);
    pen.faded(0.45, () => pen.line([[today, top], [today, level + depth]], pen.ink));
    pen.line([[x(0), bottom], [x(span), bottom]], pen.border);
    for (let day = 0; day < span; day += period) pen.text(day ? String(day) : "day 0", x(day), bottom + em, { size: 0.9 });
    pen.text(verdict, width / 2, 0.9 * height, { colour: found ? pen.blue : pen.orange, size: pen.narrow ? 1.25 : 1.45, bold: true });
    return true;
  },
  lap: LAP,
  drag(pen, { eased, span }, at, from) {
    const [left, right] = sides(pen);
    return ["start", eased.start + (span * (at.x - from.x)) / (right - left)];
  },
};
