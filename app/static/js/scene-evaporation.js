// Lesson 11: a young star strips a planet of its gas, and the planet drops across the valley.
import { STARLIGHT, TURN, along, clamp, mix, ramp, scatter, thousands } from "./scene-pen.js";

const [WAITING, LASTING, NAMING] = [0.8, 9, 1]; // seconds
const RADII = [0.95, 5];
const [ROCK, X_RAYS] = ["#c98b5a", "#c9a6ff"];
const { log } = Math;

function panels({ width, height, em }) {
  if (width < 1.2 * height) {
    const split = 0.38 * height;
    return [{ left: 0, right: width, top: 0, bottom: split }, { left: 3 * em, right: width - em, top: split + 2.4 * em, bottom: height - 3.4 * em }];
  }
  const split = 0.45 * width;
  return [{ left: 0, right: split, top: 0, bottom: height }, { left: split + 2.6 * em, right: width - 1.2 * em, top: 3 * em, bottom: height - 3.4 * em }];
}

function glow(pen, x, y, inner, outer, stops) {
  const gradient = pen.context.createRadialGradient(x, y, inner, x, y, outer);
  for (const stop of stops) gradient.addColorStop(...stop);
  return gradient;
}

function drawRays(pen, from, to, y, reach, strength, time) {
  for (let index = 0; index < 16; index++) {
    const share = (scatter(index, 0) + 0.9 * time) % 1;
    const [x, level] = [mix(from, to, share), y + reach * (2 * scatter(index, 1) - 1) * mix(1.5, 0.8, share)];
    const wave = Array.from({ length: 17 }, (_, step) => [x - 0.1 * pen.em * step, level + 0.14 * pen.em * Math.sin(1.5 * step)]);
    pen.faded(strength * Math.sin(Math.PI * share), () => pen.line(wave, X_RAYS, 1.2));
  }
}

// Gas leaves the lit side, and is swept round the planet into a tail.
function drawTail(pen, [x, y], size, length, strength, time) {
  for (let index = 0; index < 260 * strength; index++) {
    const share = (scatter(index, 2) + time * mix(0.3, 0.55, scatter(index, 3))) % 1;
    const angle = TURN * scatter(index, 4);
    const out = size * (0.95 + 0.7 * Math.sqrt(share) * scatter(index, 5));
    const [atX, atY] = [x + out * Math.cos(angle) + length * share ** 1.6, y + out * Math.sin(angle)];
    pen.faded(0.6 * (1 - share) * ramp(share, 0, 0.08), () => pen.disc(atX, atY, pen.em * mix(0.08, 0.24, share), pen.blue));
  }
}

function drawCloseUp(pen, script, box, share, time) {
  const { em } = pen;
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const unit = Math.min(0.062 * width, 0.082 * height); // pixels in an Earth radius
  const [x, y] = [box.left + 0.58 * width, box.top + 0.52 * height];
  const [radius, gas] = [along(script.radius, share), along(script.gas, share)];
  const [size, core, star] = [unit * radius, unit * script.core, 0.55 * height];
  for (let index = 0; index < 50; index++) pen.faded(0.5 * scatter(index, 8), () => pen.box(scatter(index, 6) * width, scatter(index, 7) * height, 1.5, 1.5, pen.ink));
  pen.star(box.left + 0.1 * width - star, y, star, 1.5);
  drawRays(pen, box.left + 0.13 * width, x - size, y, 3 * unit, along(script.rays, share), time);
  drawTail(pen, [x, y], size, 0.5 * width, along(script.wind, share), time);
  pen.faded(0.45, () => {
    pen.context.setLineDash([2, 5]);
    pen.disc(x, y, unit * script.radius[0], null, pen.faint);
    pen.context.setLineDash([]);
  });
  const air = glow(pen, x, y, 0.9 * core, size + 2, [[0, "#8fd0ffe6"], [0.75, "#4a9fe899"], [1, "#4a9fe81a"]]);
  pen.faded(clamp(4 * (radius - script.core)), () => pen.disc(x, y, size + 2, air));
  pen.disc(x, y, core, glow(pen, x - 0.6 * core, y, 0, 1.6 * core, [[0, "#ffd9a8"], [0.45, ROCK], [1, "#3a2418"]]));

  const age = Math.exp(mix(...script.ages.map(log), share));
  const said = age < 995 ? `${thousands(Number(age.toPrecision(2)))} million` : `${(age / 1000).toFixed(1)} billion`;
  pen.text(`${said} years old`, box.right - em, box.top + 1.5 * em, { colour: pen.ink, bold: true, align: "right", backed: true });
  const state = gas > 0 ? `gas: ${(100 * gas).toFixed(1)}% of its mass` : "bare rock";
  pen.text(`${radius.toFixed(1)} R⊕, ${state}`, box.right - em, box.bottom - 1.5 * em, { colour: gas > 0 ? pen.blue : pen.orange, bold: true, align: "right", backed: true });
  pen.faded(along(script.rays, share), () => pen.text("X-rays", box.left + 0.24 * width, y - 4.3 * unit, { colour: X_RAYS, backed: true }));
}

function drawMap(pen, script, box, share, named) {
  const { em } = pen;
  const scale = ([low, high], start, end) => (value) => mix(start, end, log(value / low) / log(high / low));
  const [x, y] = [scale(script.periods, box.left + 4, box.right), scale(RADII, box.bottom, box.top)];
  pen.line([[box.left, box.top], [box.left, box.bottom], [box.right, box.bottom]], pen.border, 1.5);
  for (const days of [3, 10, 30, 100]) pen.text(String(days), x(days), box.bottom + 0.9 * em, { size: 0.9 });
  for (const radius of [1, 2, 3, 4]) pen.text(String(radius), box.left - 0.4 * em, y(radius), { size: 0.9, align: "right" });
  pen.text("period, in days", (box.left + box.right) / 2, box.bottom + 2.3 * em, { colour: pen.ink });
  pen.heading("Radius, in R⊕", box.left - 1.2 * em, box.top - 1.4 * em);

  const band = script.valley.map(([days, radius]) => [x(days), y(radius)]);
  pen.faded(0.13, () => pen.shape(band, pen.ink));
  pen.within(box, () => {
    for (const [days, bareFrom, ...radii] of script.others) {
      pen.faded(0.75, () => pen.disc(x(days), y(along(radii, share) / 100), 0.15 * em, share >= bareFrom ? pen.orange : pen.blue));
    }
  });
  pen.faded(named, () => {
    const words = { bold: true, backed: true, align: "right" };
    pen.text("kept their gas", box.right, y(4.2), { ...words, colour: pen.blue });
    pen.text("bare rock", x(3.2), y(1.04), { ...words, colour: pen.orange, align: "center" });
  });
  pen.text("the valley", band[1][0] + 0.3 * em, mix(band[1][1], band[2][1], 0.3), { colour: pen.ink, bold: true, backed: true, align: "left" });
  const [at, from, to] = [x(script.period), y(script.radius[0]), y(along(script.radius, share))];
  pen.line([[at, from], [at, to]], STARLIGHT, 2);
  pen.disc(at, from, 0.2 * em, STARLIGHT);
  pen.disc(at, to, 0.45 * em, along(script.gas, share) > 0 ? pen.blue : pen.orange, "#fff");
}

export const evaporation = {
  waitsToBeSeen: true,
  paint(pen, script, { since }) {
    const end = WAITING + LASTING;
    const [share, time] = [clamp((since - WAITING) / LASTING), Math.min(since, end)];
    const [near, far] = panels(pen);
    pen.within(near, () => drawCloseUp(pen, script, near, share, time));
    pen.line([[near.right, near.bottom], near.right < pen.width ? [near.right, 0] : [0, near.bottom]], pen.border);
    drawMap(pen, script, far, share, ramp(since, end - 2, end - 2 + NAMING));
    return since < end;
  },
};
