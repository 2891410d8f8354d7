// Where a tooltip goes: as near to its word as it can be, without covering anything to press.
const MARGIN = 8; // pixels
const STEP = 12;
const CONTROLS = "button, a[href], .button, input, select, textarea, summary, .choices label";

// Those in a closed fold, or scrolled out of their box, have places but cannot be pressed.
export function controlsInSight(root, app) {
  return [...app.querySelectorAll(CONTROLS)].flatMap((control) => {
    const box = control.getBoundingClientRect();
    const seenAt = (y) => root.elementsFromPoint(box.left + box.width / 2, y).includes(control);
    return box.width > 1 && [box.top + 2, box.bottom - 2].some(seenAt) ? [box] : [];
  });
}

// `wanted`, and positions a step apart, all within `room`.
function positions(wanted, length, room) {
  const last = Math.max(room - length - MARGIN, MARGIN);
  const spaced = Array.from({ length: Math.floor((last - MARGIN) / STEP) + 1 }, (_, step) => MARGIN + step * STEP);
  return [...wanted.map((at) => Math.min(Math.max(at, MARGIN), last)), ...spaced];
}

const shared = (start, end, from, to) => Math.max(Math.min(end, to) - Math.max(start, from), 0);
const apart = (start, end, from, to) => Math.max(from - end, start - to, MARGIN);

export function clearPlace(word, { width, height }, controls) {
  const centred = word.left + (word.width - width) / 2;
  const lefts = positions([centred], width, document.documentElement.clientWidth);
  let best = { cost: Infinity };
  for (const top of positions([word.bottom + MARGIN, word.top - height - MARGIN], height, innerHeight)) {
    const level = [word, ...controls].filter((box) => shared(top, top + height, box.top, box.bottom));
    for (const left of lefts) {
      const covered = level.reduce((sum, box) => sum + shared(left, left + width, box.left, box.right), 0);
      const gap = Math.hypot(apart(left, left + width, word.left, word.right), apart(top, top + height, word.top, word.bottom));
      const cost = 1e4 * covered + gap + 0.05 * Math.abs(left - centred);
      if (cost < best.cost) best = { cost, left, top };
    }
  }
  return best;
}
