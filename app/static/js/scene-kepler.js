// The tour's last scene: Kepler's finds turn into the population, which then shows its valley.
import { STARLIGHT, mix, ramp, scatter } from "./scene-pen.js";

const [SPREADING, ZOOMING] = [3.5, 2]; // seconds
const WHOLE = { period: [0.45, 1100], radius: [0.3, 20] };
const CLOSE = { period: [1.5, 100], radius: [0.95, 4.4] };
const [ROCKY, PUFFY] = [1.3, 2.7]; // the radii at which the two kinds are labelled
const { log10 } = Math;

// Scales from powers of ten to pixels, on the way from the whole map to the close view.
function frameOf({ width, height, em, narrow }, closer) {
  const box = { left: (narrow ? 3.7 : 4.4) * em, right: width - mix(em, 0.36 * width, closer), top: 3.2 * em, bottom: height - 3.8 * em };
  const scale = (axis, start, end) => {
    const [low, high] = [0, 1].map((side) => mix(log10(WHOLE[axis][side]), log10(CLOSE[axis][side]), closer));
    return (power) => mix(start, end, (power - low) / (high - low));
  };
  return { box, x: scale("period", box.left, box.right), y: scale("radius", box.bottom, box.top) };
}

function drawAxes(pen, { box, x, y }) {
  const { em, context } = pen;
  for (const days of [1, 3, 10, 30, 100, 365]) {
    const at = x(log10(days));
    if (at >= box.left && at <= box.right + 1) pen.text(String(days), at, box.bottom + em, { size: 0.9 });
  }
  for (const radius of [0.5, 1, 2, 4, 10]) {
    const at = y(log10(radius));
    if (at >= box.top && at <= box.bottom) pen.text(`${radius}×`, box.left - 0.4 * em, at, { size: 0.9, align: "right" });
  }
  pen.line([[box.left, box.top], [box.left, box.bottom], [box.right, box.bottom]], pen.border, 1.5);
  pen.text("length of the planet's year, in days", (box.left + box.right) / 2, box.bottom + 2.5 * em, { colour: pen.ink });
  context.save();
  context.translate((pen.narrow ? 0.8 : 1.4) * em, (box.top + box.bottom + 12 * em) / 2);
  context.rotate(-Math.PI / 2);
  pen.text("width, compared with Earth", 0, 0, { colour: pen.ink, align: "left" });
  context.restore();
}

function drawDots(pen, { found, there, nearest, cue }, { x, y }, since) {
  const size = pen.narrow ? 1.3 : 0.14 * pen.em;
  const dot = (period, radius, colour) => pen.box(x(period / 1000) - size / 2, y(radius / 1000) - size / 2, size, size, colour);
  const finds = [1, 1 - ramp(since, 0.8, SPREADING), 0][cue];
  pen.faded(finds, () => found[0].forEach((period, index) => dot(period, found[1][index], pen.blue)));
  pen.faded(0.85, () =>
    there[0].forEach((period, index) => {
      const start = (SPREADING - 1.2) * scatter(index, 0);
      const [share, source] = [cue === 1 ? ramp(since, start, start + 1.2) : 1, nearest[index]];
      if (share === 1) dot(period, there[1][index], pen.orange);
      else if (share) dot(mix(found[0][source], period, share), mix(found[1][source], there[1][index], share), pen.orange);
    }),
  );
}

// All that lies off the map of the learned population is as unknown as its blind corner.
function drawBlind(pen, { blind }, { box, x, y }) {
  const edge = blind.map(([period, radius]) => [x(log10(period)), y(log10(radius))]);
  const outline = [[box.left, edge[0][1]], ...edge, [edge.at(-1)[0], box.top]];
  pen.faded(0.2, () => pen.shape([...outline, [box.right, box.top], [box.right, box.bottom], [box.left, box.bottom]], pen.faint));
  pen.text(pen.narrow ? "not measured" : "Kepler could not measure here", x(log10(0.55)), y(log10(0.385)), { align: "left" });
}

function drawLandmarks(pen, { planets, giants }, { box, x, y }) {
  for (const [name, , radius] of giants) {
    const level = y(log10(radius));
    pen.faded(0.6, () => pen.line([[box.left, level], [box.right, level]], pen.green, 1, [3, 6]));
    pen.text(`${name}'s size`, box.left + 0.5 * pen.em, level - 0.8 * pen.em, { colour: pen.green, align: "left", backed: true });
  }
  for (const [name, period, radius] of planets) {
    const [atX, atY] = [x(log10(period)), y(log10(radius))];
    const [right, down] = { Venus: [-0.6, 1.1], Earth: [0.8, -1.1] }[name] ?? [0, -1.1];
    pen.disc(atX, atY, 0.3 * pen.em, pen.green);
    pen.text(name, atX + right * pen.em, atY + down * pen.em, { colour: pen.green, bold: true, backed: true });
  }
}

function drawValley(pen, { sizes, valley }, { box, x, y }, grown) {
  const { em, width } = pen;
  const shown = sizes.filter(([low, high]) => low >= CLOSE.radius[0] && high <= CLOSE.radius[1]);
  const [left, most] = [box.right + 0.8 * em, Math.max(...shown.map((size) => size[2]))];
  for (const [low, high, rate] of shown) {
    const top = y(log10(high));
    pen.faded(0.85, () => pen.box(left, top + 1, (grown * (width - em - left) * rate) / most, y(log10(low)) - top - 2, pen.orange));
  }
  pen.text("how common →", (left + width) / 2, box.bottom + em, { colour: pen.ink });
  pen.line([[box.left, y(0)], [box.right, y(0)]], pen.green, 1, [3, 6]);
  pen.text("Earth's size", box.left + 0.5 * em, y(0) - 0.8 * em, { colour: pen.green, align: "left", backed: true });
  const [start, end] = valley.map(([period, radius]) => [x(log10(period)), y(log10(radius))]);
  pen.line([start, end], pen.ink, 1.5, [6, 6]);
  const words = { colour: pen.ink, bold: true, backed: true, size: pen.narrow ? 1 : 1.15, align: "left" };
  pen.text("the valley", (start[0] + end[0]) / 2, (start[1] + end[1]) / 2, { ...words, align: "center" });
  pen.text("puffy: rock inside gas", box.left + 0.6 * em, y(log10(PUFFY)), { ...words, colour: STARLIGHT });
  pen.text("bare rock", box.left + 0.6 * em, y(log10(ROCKY)), { ...words, colour: STARLIGHT });
}

export const kepler = {
  paint(pen, script, { since }) {
    const { cue, perDot } = script;
    const closer = cue === 2 ? ramp(since, 0, ZOOMING) : 0;
    const frame = frameOf(pen, closer);
    const { box } = frame;
    pen.within(box, () => {
      pen.faded([0, ramp(since, 0, 1.5), 1][cue], () => drawBlind(pen, script, frame));
      drawDots(pen, script, frame, since);
      drawLandmarks(pen, script, frame);
    });
    drawAxes(pen, frame);
    const title = { colour: cue ? pen.orange : pen.blue, bold: true, size: pen.narrow ? 1 : 1.2, align: "left" };
    pen.text(cue ? "Our estimate of what is there" : "What Kepler found", pen.narrow ? 0.8 * pen.em : box.left, 1.6 * pen.em, title);
    pen.text(cue ? `1 dot = ${perDot} planets` : "1 dot = 1 planet", pen.width - 0.8 * pen.em, 1.6 * pen.em, { align: "right", size: 0.9 });
    const grown = cue === 2 ? ramp(since, ZOOMING - 0.3, ZOOMING + 1) : 0;
    if (grown) pen.faded(grown, () => drawValley(pen, script, frame, grown));
    return cue > 0 && since < SPREADING;
  },
};
