// The tour's fifth scene: a guess, an estimate that narrows as stars are added, and the truth.
import { STARLIGHT, around, clamp, mix, ramp, scatter, thousands } from "./scene-pen.js";

const GROWING = 7; // seconds

const sides = ({ width, em }) => [1.5 * em, width - 1.5 * em];

// The stars are searched from left to right.
function drawStars(pen, { stars, hosts }, searched) {
  const { em, height } = pen;
  const box = { left: sides(pen)[0], right: sides(pen)[1], top: 3 * em, bottom: 0.33 * height };
  const place = (star) => [mix(box.left, box.right, star / stars), mix(box.top, box.bottom, scatter(star, 0))];
  const field = pen.layer("stars", (other) => {
    const size = pen.narrow ? 0.5 : 0.06 * em;
    other.faded(0.5, () => {
      for (let star = 0; star < stars; star++) other.box(...place(star), size, size, STARLIGHT);
    });
  });
  pen.faded(0.18, () => pen.copy(field));
  pen.within({ ...box, right: place(searched)[0] }, () => pen.copy(field));
  const found = hosts.filter((host) => host < searched);
  for (const host of found) pen.disc(...place(host), pen.narrow ? 1.4 : 0.16 * em, pen.blue);
  pen.heading(`${thousands(searched)} stars searched`, box.left, 1.7 * em);
  pen.text(`${thousands(found.length)} planets found`, box.right, 1.7 * em, { colour: pen.blue, bold: true, align: "right" });
}

export const estimate = {
  paint(pen, script, { since }) {
    const { cue, stages, most, found, truth, eased } = script;
    const { width, height, em } = pen;
    const x = (planets) => mix(...sides(pen), planets / most);
    const [top, base] = [0.33 * height + 4.4 * em, height - 4.2 * em];
    const progress = cue === 1 ? clamp(since / GROWING) : 1;
    const [from, to, share] = stages ? around(stages, progress) : [script, script, 0];
    drawStars(pen, script, mix(from.stars, to.stars, share));

    if (stages) {
      const heights = from.curve.map((value, index) => mix(value, to.curve[index], share));
      // Drawn true to scale, the first estimates would be too flat to see.
      const scale = (base - top) / Math.sqrt(1000 * Math.max(...heights));
      const curve = heights.map((value, index) => [x(((index + 0.5) * most) / heights.length), base - scale * value]);
      pen.faded(0.3, () => pen.shape([[x(0), base], ...curve, [x(most), base]], pen.blue));
      pen.line(curve, pen.blue, 0.16 * em);
      const peak = curve[heights.indexOf(Math.max(...heights))];
      pen.text(`estimate: ${from.range}`, peak[0], peak[1] - 1.1 * em, { colour: pen.blue, bold: true, size: 1.15, backed: true });
    }
    pen.line([[x(0), base], [x(most), base]], pen.faint, 1.5);
    for (let planets = 0; planets <= most; planets += 50) pen.text(String(planets), x(planets), base + 1.2 * em);
    pen.text("planets for every 100 stars", width / 2, base + 2.8 * em, { colour: pen.ink });

    const flag = (planets, words, colour, rise, dashes) => {
      const y = mix(base, top, rise);
      const onTheRight = planets < 0.7 * most;
      pen.line([[x(planets), base], [x(planets), y]], colour, 2, dashes);
      pen.disc(x(planets), y, 0.3 * em, colour);
      pen.text(words, x(planets) + (onTheRight ? 0.7 : -0.7) * em, y, { colour, bold: true, size: pen.narrow ? 1 : 1.15, align: onTheRight ? "left" : "right", backed: true });
    };
    flag(eased.guess, `your guess: ${Math.round(eased.guess)}`, pen.pink, 0.45, [5, 5]);
    flag(found, `found: ${found}`, pen.muted, 0.16);
    if (truth !== null) pen.faded(ramp(since, 0, 0.6), () => flag(truth, `truth: ${truth}`, STARLIGHT, 0.75 * ramp(since, 0, 1)));
    return since < (cue === 1 ? GROWING : 1);
  },
  drag(pen, { most }, at) {
    const [left, right] = sides(pen);
    return ["guess", (most * (at.x - left)) / (right - left)];
  },
};
