
export const render = (view) =>
  widget(view, (model, enter) => {
    const box = make("input", {
      type: "text",
      id: `set-${model.key}`,
      "aria-label": model.label,
      inputmode: typeof model.value === "number" ? "numeric" : null,
      autocomplete: "off",
      spellcheck: "false",
    });
    let typing = false;
    box.oninput = () => (typing = true);
    box.onblur = () => (typing = false);
    box.onchange = () => ((typing = false), enter({ value: box.value }));
    function update(waiting) {
      if (!waiting && !typing) box.value = model.problem ? model.look.refused : model.value;
      box.setAttribute("aria-invalid", Boolean(model.problem));
    }
    return [box, update];
  });
