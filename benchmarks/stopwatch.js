// Times the same way in any Bokeh app: from an input event to the end of the frame that holds the
// last canvas paint which follows it.
(() => {
  const watch = (window.stopwatch = { pressed: 0, painted: 0, frames: 0, fromLoad: 0 });
  let waiting = false;
  for (const type of ["keydown", "pointerup"]) {
    addEventListener(type, (event) => Object.assign(watch, { pressed: event.timeStamp, frames: 0 }), true);
  }
  function noticePaint() {
    if (waiting) return;
    waiting = true;
    // A message posted during an animation frame arrives once that frame has been rendered.
    const channel = new MessageChannel();
    channel.port1.onmessage = () => {
      waiting = false;
      watch.painted = performance.now();
      watch.frames += 1;
    };
    if (inFrame) channel.port2.postMessage(null);
    else nextFrame(() => channel.port2.postMessage(null));
  }
  // What is painted between frames is not on the screen until the next one.
  let inFrame = false;
  const nextFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) =>
    nextFrame((time) => {
      inFrame = true;
      try {
        callback(time);
      } finally {
        inFrame = false;
      }
    });
  for (const name of ["stroke", "fill", "fillText", "drawImage"]) {
    const original = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...args) {
      noticePaint();
      return original.apply(this, args);
    };
  }
  // A table of rates has no canvas, so a change of its text counts as a paint.
  new MutationObserver((changes) => {
    if (changes.some(({ target }) => target.parentElement?.closest("table"))) noticePaint();
  }).observe(document, { subtree: true, characterData: true });
  // Follows a link, and resolves at the end of the frame that shows its plots and its widgets.
  watch.follow = (query) =>
    new Promise((resolve) => {
      const [top, start] = [document.documentElement, performance.now()];
      const observer = new MutationObserver(() => {
        if (top.hasAttribute("data-busy")) return;
        observer.disconnect();
        nextFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
      });
      observer.observe(top, { attributeFilter: ["data-busy"] });
      const link = document.body.appendChild(Object.assign(document.createElement("a"), { href: query }));
      link.click();
      link.remove();
    });
  // Resolves once painting has stopped for `quiet` milliseconds, or never began.
  watch.read = (quiet) =>
    new Promise((resolve) => {
      const timer = setInterval(() => {
        const now = performance.now();
        const busy = document.documentElement.hasAttribute("data-busy");
        const painted = watch.painted > watch.pressed;
        const done = painted ? now - watch.painted > quiet : now - watch.pressed > 6 * quiet;
        if (busy || !done) return;
        clearInterval(timer);
        resolve(painted ? (watch.painted - watch.pressed) / 1000 : null);
      }, 40);
    });
})();
