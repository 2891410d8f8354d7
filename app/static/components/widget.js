// What the widgets share. On its page a widget is part of the page's own tree, and has its styles.
const ALONE = `.control { display: grid; grid-template-columns: 1fr auto; gap: .2em .5em; width: 18em; margin: 5px 10px }
[type=range], select, .problem { grid-column: 1 / -1 } [type=text] { width: 5em; text-align: right }
.problem { margin: 0; color: #b9420a } .presets { margin: 5px 10px } [aria-pressed=true] { font-weight: bold }`;

function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value != null) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// A label, the inputs, and the reason for a refusal.
function labelled(model, ...inputs) {
  const label = make("label", { for: `set-${model.key}`, title: model.look.help }, model.label);
  const lock = make("span", { class: "lock" }, " predict first");
  const problem = make("p", { class: "problem", role: "alert" });
  const control = make("div", { class: "control", id: `control-${model.key}` }, label, ...inputs);
  const update = () => {
    if (model.disabled) label.append(lock);
    else lock.remove();
    problem.textContent = model.problem;
    if (model.problem) control.append(problem);
    else problem.remove();
  };
  return [control, update];
}

// `build` returns the widget's element, and a function that makes it show the model.
function widget({ model, el }, build) {
  const host = el.getRootNode().host;
  const tell = (type, detail) =>
    !host.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, cancelable: true }));
  const onPage = tell("widget-ready", model.key);
  let waiting = 0;
  let element, update, style;
  // The server's value wins, but only once it has answered every entry.
  const show = () => update(waiting > 0);
  function enter(entry, merge) {
    const send = (id) => model.send_msg(JSON.stringify({ id, action: "enter", arguments: { key: model.key, ...entry } }));
    waiting += 1;
    if (onPage) tell("widget-entry", { entry, send, merge, choosesPreset: model.look.style === "presets", done: () => ((waiting = 0), show()) });
    else send(null);
  }
  function rebuild() {
    const wanted = JSON.stringify([model.look.style, model.look.options, model.look.groups]);
    if (wanted !== style) {
      [element, update] = build(model, enter, show);
      style = wanted;
      if (onPage) host.replaceChildren(element);
      else el.replaceChildren(make("style", {}, ALONE), element);
    }
    show();
  }
  model.on("look", rebuild);
  model.on(["value", "disabled", "problem"], show);
  model.on("msg:custom", () => ((waiting = Math.max(waiting - 1, 0)), show()));
  rebuild();
  if (!onPage) return;
  el.style.cssText = "all: unset; display: contents";
  el.replaceChildren(make("slot"));
}
