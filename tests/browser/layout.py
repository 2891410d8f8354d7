"""Questions about a page's layout, as JavaScript that any of the engines can run."""

# What is wrong with the plots on show. Each must fill its box and have colour inside its axes.
UNPAINTED = """async () => {
    // An import from Firefox's driver would load a second copy of the module, with no plots.
    if (!window.plotsModule) await new Promise((onload) => {
        const url = new URL("plots.js", document.querySelector("script[type=module]").src);
        const text = `import * as plots from "${url}"; window.plotsModule = plots`;
        const src = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
        const script = document.createElement("script");
        document.body.append(Object.assign(script, { type: "module", src, onload }));
    });
    const { embeddedIn } = window.plotsModule;
    const within = (root, tag) => [...root.querySelectorAll("*")].flatMap((element) =>
        element.localName === tag ? [element]
            : element.shadowRoot ? within(element.shadowRoot, tag) : []);
    // The grid is a light grey, and lines of the axes lie outside the part that is looked at.
    const marked = (canvas, { left, right, top, bottom }) => {
        const area = [left + 3, top + 3, right - left - 6, bottom - top - 6];
        const { data } = canvas.getContext("2d").getImageData(...area);
        let count = 0;
        for (let at = 0; at < data.length; at += 4) count += data[at + 3] > 60 && data[at] < 225;
        return count;
    };
    return [...document.querySelectorAll("[data-plot]")].flatMap((element) => {
        const [plot, box] = [embeddedIn(element), element.getBoundingClientRect()];
        const layers = within(element, "canvas");
        if (!plot || !layers.length) return `${element.id} is not drawn`;
        for (const { width, height } of layers.map((layer) => layer.getBoundingClientRect())) {
            if (Math.abs(width - box.width) > 2 || Math.abs(height - box.height) > 2)
                return `${element.id} is ${width} by ${height} in ${box.width} by ${box.height}`;
        }
        const frame = plot.frame();
        if (frame.bottom - frame.top < 0.2 * box.height) return `${element.id} is only axes`;
        const data = plot.model.renderers.some((layer) => layer.visible);
        const pixels = layers.reduce((sum, canvas) => sum + marked(canvas, frame), 0);
        return data && pixels < 20 ? `${element.id} has ${pixels} pixels of data` : [];
    });
}"""

# Plots too small to read, and whatever is cut off or runs over its neighbour.
CRAMPED = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const small = all("[data-plot]:not(.strip *, .window-strip *)")
        .filter((plot) => plot.clientHeight < 110 || plot.clientWidth < 160)
        .map((plot) => `${plot.id} is ${plot.clientWidth} by ${plot.clientHeight}`);
    const spilling = all(".card:not(.controls), .headline, .figures, .pair, .plot, .caption")
        .filter((box) => box.scrollHeight > box.clientHeight + 2)
        .map((box) => `${box.id || box.className} overflows`);
    const root = document.documentElement;
    return [...small, ...spilling, ...(root.scrollWidth > root.clientWidth ? ["too wide"] : [])];
}"""

# Whether an element is on the screen from top to bottom, with nothing over it.
IN_SIGHT = """selector => {
    const element = document.querySelector(selector);
    const { left, width, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) =>
        element.contains(document.elementFromPoint(left + width / 2, y)));
}"""

SMALL_FIELDS = """() => [...document.querySelectorAll("input[type=text], select, textarea")]
    .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
    .map((field) => field.outerHTML)"""
CUT_VALUES = """() => [...document.querySelectorAll(".typed input")]
    .filter((field) => field.scrollWidth > field.clientWidth).map((field) => field.id)"""
