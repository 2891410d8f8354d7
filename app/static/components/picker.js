
export const render = (view) =>
  widget(view, (model, enter) => {
    const { style } = model.look;
    const buttons = model.look.options.map(([value, title], index) => {
      const shortcut = style === "presets" && index < 9 ? index + 1 : null;
      const button = make("button", { value, "aria-keyshortcuts": shortcut }, title);
      button.onclick = () => enter({ value });
      return button;
    });
    const group = { class: style, id: style === "presets" ? `${model.key}s` : `set-${model.key}`, role: "group", "aria-label": model.label };
    function update() {
      for (const button of buttons) button.setAttribute("aria-pressed", button.value === model.value);
    }
    return [make("div", group, ...buttons), update];
  });
