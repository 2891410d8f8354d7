// A clicker cannot scroll, so on a projector a wordy exercise is made to fit the screen: first by
// giving it a column of its own, and then with smaller type.
const FITS = [[false, 1], [false, 0.9], ...[1, 0.9, 0.8, 0.7, 0.6].map((size) => [true, size])];
const wide = matchMedia("(min-width: 861px)");

// Returns a function for after each reply.
export function exerciseFitter({ app, top, inWindow }) {
  function overflowWith([wordy, size]) {
    top.toggleAttribute("data-wordy", wordy);
    top.style.setProperty("--exercise-type", size);
    return top.scrollHeight - innerHeight;
  }

  function fit() {
    if (!(inWindow && wide.matches && app.querySelector(".presenting #exercise"))) return;
    const overflows = [];
    for (const each of FITS) {
      overflows.push(overflowWith(each));
      if (overflows.at(-1) <= 0) return;
    }
    overflowWith(FITS[overflows.indexOf(Math.min(...overflows))]);
  }

  addEventListener("resize", fit);
  return fit;
}
