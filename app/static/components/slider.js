
export const render = (view) =>
  widget(view, (model, enter, show) => {
    const { style, unit, help, signed } = model.look;
    const box = make("input", {
      type: "text",
      id: `${style === "slider" ? "type" : "set"}-${model.key}`,
      "data-key": model.key,
      "aria-label": `${model.label}${unit ? ` in ${unit}` : ""}, typed`,
      inputmode: signed ? null : "decimal",
      autocomplete: "off",
    });
    const alone = style === "range";
    const range = make("input", {
      type: "range",
      id: alone ? model.key : `set-${model.key}`,
      "data-key": alone ? null : model.key,
      "aria-label": alone ? model.label : null,
      "aria-description": help,
    });
    let typing = false;
    let dragging = false;
    box.oninput = () => (typing = true);
    box.onblur = () => ((typing = false), show());
    box.onchange = () => ((typing = false), enter({ value: box.value }));
    range.oninput = () => enter({ value: range.value, slid: "yes" }, range);
    range.onpointerdown = () => {
      dragging = true;
      for (const end of ["pointerup", "pointercancel"]) {
        addEventListener(end, () => ((dragging = false), show()), { once: true });
      }
    };
    model.on("position", show);

    const unitLabel = make("span", { class: "unit" });
    const typed = make("span", { class: "typed" }, box, unitLabel);
    const inputs = style === "slider" ? [typed, range] : [typed];
    const [element, updateLabel] = alone ? [range] : style === "bare" ? [box] : labelled(model, ...inputs);
    function update(waiting) {
      [range.min, range.max, range.step] = model.look.track;
      if (!waiting && !dragging) range.value = model.position ?? model.value;
      if (!typing && !(waiting && box.matches(":focus"))) box.value = model.value;
      unitLabel.textContent = model.value === 1 ? unit?.replace(/(\w{3})s$/, "$1") : unit;
      range.setAttribute("aria-valuetext", model.look.spoken || `${model.value} ${unitLabel.textContent}`);
      range.disabled = box.disabled = model.disabled;
      updateLabel?.();
    }
    return [element, update];
  });
