// Everything that reaches into BokehJS. Check this file when Bokeh's version cap is raised.
const SIZES = /font_size$|line_(width|dash)$|^size$|^hatch_scale$|^min_border_|^[xy]_offset$|_standoff$|_tick_out$/;
const WHOLE_SIZES = /^min_border_|_standoff$|_tick_out$/;
// Bokeh's JSON leaves out whatever has its default value.
const DEFAULT_SIZES = {
  Line: { line_width: 1 },
  Segment: { line_width: 1 },
  VSpan: { line_width: 1 },
  Patch: { hatch_scale: 12 },
  Quad: { hatch_scale: 12 },
  Scatter: { size: 4 },
  LinearAxis: { major_label_text_font_size: "11px", axis_line_width: 1, major_tick_line_width: 1 },
  Grid: { grid_line_width: 1 },
};

export const quieten = () => Bokeh.set_log_level("warn");

export async function joinSession(url, token, element, onLost) {
  const session = await Bokeh.require("client/connection").pull_session(url, token);
  session.document.on_event("connection_lost", () => onLost());
  await Bokeh.embed.add_document_standalone(session.document, element);
}

// Shows a document whose Python is in a worker. `send` takes each message for it, as a JSON patch.
// Returns a function that applies Python's patches.
export function joinDocument(json, element, send) {
  const doc = Bokeh.require("document").Document.from_json(JSON.parse(json));
  doc.on_change((event) => {
    for (const each of event.events ?? [event]) {
      if (each.kind === "MessageSent") send(JSON.stringify(doc.create_json_patch([each])));
    }
  }, true);
  Bokeh.embed.add_document_standalone(doc, element);
  return (patch) => doc.apply_json_patch(JSON.parse(patch));
}

// One figure, from Bokeh's JSON, with its type and lines enlarged by `scale`.
export class Figure {
  constructor(text, { scale }) {
    const json = JSON.parse(text, scale === 1 ? undefined : enlarger(scale));
    this.doc = Bokeh.require("document").Document.from_json(json);
    [this.model] = this.doc.roots();
    this.doc.config.notifications = null; // Bokeh's empty notification area would cover the plot
  }

  async showIn(element) {
    if (this.view) return this.#moveTo(element);
    this.model.hold_render = true; // or Bokeh would paint at each step of its layout
    this.views = await Bokeh.embed.add_document_standalone(this.doc, element);
    this.view = this.views.get(this.model);
    for (const renderer of this.model.renderers) trim(this.view.views.get_one(renderer));
    // The controls do by keyboard all that the pointer does here.
    this.view.canvas_view.events_el.removeAttribute("tabindex");
    this.model.hold_render = false;
    this.view.request_repaint();
  }

  // Bokeh notices its new size in the next frame, and paints before that frame is shown.
  #moveTo(element) {
    element.append(this.view.el);
    // Drop the last page's tooltip. Bokeh's versions listen to one event or the other.
    for (const type of ["pointerout", "pointerleave"]) {
      this.view.canvas_view.events_el.dispatchEvent(new PointerEvent(type, { isPrimary: true }));
    }
    return new Promise(requestAnimationFrame);
  }

  // Takes the figure off the page. It can be shown again.
  putAside = () => this.view.el.remove();

  // Bokeh would wait for the next frame and only then begin, so the result would be a frame late.
  paintSoon() {
    this.painting ??= setTimeout(() => {
      this.painting = null;
      if (this.view.el.isConnected) this.view.repaint();
    });
  }

  paintAfresh = () => this.view.request_repaint();
  painted = () => this.view.ready;
  remove = () => this.views?.clear();
  image = () => this.view.export("png", false).canvas; // in CSS pixels, on any screen
  box = () => this.view.el.getBoundingClientRect();
  setCursor = (cursor) => this.view.canvas_view.events_el.style.setProperty("cursor", cursor);

  // The area inside the axes, in pixels from the corner of `box`, and the axes' two scales.
  frame() {
    const { bbox, x_scale, y_scale } = this.view.frame;
    const scale = (axis) => ({ toPixel: (value) => axis.compute(value), toValue: (at) => axis.invert(at) });
    const { left, right, top, bottom } = bbox;
    return { left, right, top, bottom, x: scale(x_scale), y: scale(y_scale) };
  }

  setAxis(name, { start, end, ticks }) {
    this.model[`${name}_range`].setv({ start, end });
    this.doc.get_model_by_name(`${name}-ticks`)?.setv({ ticks });
  }

  setLayer(name, columns) {
    const renderer = this.model.renderers.find((each) => each.name === name);
    const names = Object.keys(renderer.data_source.data);
    const data = Object.fromEntries(names.map((column) => [column, decode(columns[column] ?? [])]));
    renderer.data_source.setv({ data }, { check_eq: false, sync: false });
    renderer.visible = Object.keys(columns).length > 0;
  }
}

// Our plots have no selection, muting or zoom, so Bokeh need not prepare each layer for them.
function trim(renderer) {
  const nothing = () => {};
  const idle = { set_data: nothing, set_visuals: nothing, after_visuals: nothing, after_lazy_visuals: nothing, map_data: nothing };
  for (const spare of ["selection", "nonselection", "muted", "decimated"]) Object.assign(renderer[`${spare}_glyph`], idle);
  // Each paint would rewrite a style sheet that places the layer's element, which is empty.
  renderer.update_position = nothing;
  // Bokeh lets its upper canvas, which holds our data, spill over the axes.
  Object.defineProperty(renderer, "needs_clip", { value: true });
}

function enlarger(scale) {
  const times = (size) => {
    if (Array.isArray(size)) return size.map((each) => Math.round(times(each)));
    if (typeof size === "object") return { ...size, value: times(size.value) };
    return typeof size === "string" ? `${parseFloat(size) * scale}px` : size * scale;
  };
  return (_, model) => {
    if (model?.type !== "object") return model;
    const attributes = { ...DEFAULT_SIZES[model.name], ...model.attributes };
    for (const [key, size] of Object.entries(attributes)) {
      if (SIZES.test(key)) attributes[key] = WHOLE_SIZES.test(key) ? Math.round(times(size)) : times(size);
    }
    return { ...model, attributes };
  };
}

function decode(column) {
  if (Array.isArray(column)) return column;
  const text = atob(column.image ?? column);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const values = new Float32Array(bytes.buffer);
  if (!column.shape) return values;
  return [Bokeh.require("core/util/ndarray").ndarray(values, { dtype: "float32", shape: column.shape })];
}
