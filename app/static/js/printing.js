// Shows worksheets' figures, which the server draws as SVG. Bokeh would take seconds over them.
const shown = new WeakMap(); // the SVG that each element now shows

export function showPicture(element, svg) {
  if (shown.get(element) === svg) return;
  shown.set(element, svg);
  // A shadow root keeps each picture's ids apart from those of the others.
  const root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
  root.innerHTML = svg;
  Object.assign(root.firstElementChild.style, { display: "block", width: "100%", height: "auto" });
}

export async function printPage(button) {
  const label = button.textContent;
  Object.assign(button, { disabled: true, textContent: "Preparing to print…" });
  try {
    // The browser paints nothing while it lays out the pages.
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    print();
  } finally {
    Object.assign(button, { disabled: false, textContent: label });
  }
}
