// A headline that needs another line gets smaller type, so that the plots below it hold still.
const SIZES = [1, 0.93, 0.86, 0.8, 0.74];

// Returns a function for after each reply.
export function headlineFitter({ app, top }) {
  function fit() {
    const words = app.querySelector(".fitted");
    if (!words) return;
    const room = parseFloat(getComputedStyle(words).minHeight) + 0.02;
    for (const size of SIZES) {
      top.style.setProperty("--headline-type", size);
      if (words.getBoundingClientRect().height <= room) return;
    }
  }

  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  return fit;
}
