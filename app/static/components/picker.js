
export const render = (view) =>
  widget(view, (model, enter) => {
    const { style, options, groups } = model.look;
    const buttons = options.map(([value, title]) => {
      const button = make("button", { value }, title);
      button.onclick = () => enter({ value });
      return button;
    });
    const named = { class: style, id: style === "presets" ? `${model.key}s` : `set-${model.key}`, role: "group", "aria-label": model.label };
    const picker = make("div", named, ...buttons);
    const tabs = [...new Set(groups)].map((group) => make("button", { value: group }, group));

    // Only one group's buttons are on show, and the number keys count those.
    function show(group) {
      let number = 0;
      buttons.forEach((button, index) => {
        button.hidden = groups?.[index] !== group;
        if (style === "presets" && !button.hidden && ++number <= 9) button.setAttribute("aria-keyshortcuts", number);
        else button.removeAttribute("aria-keyshortcuts");
      });
      for (const tab of tabs) tab.setAttribute("aria-pressed", tab.value === group);
    }
    for (const tab of tabs) {
      tab.onclick = () => {
        show(tab.value);
        picker.scrollIntoView({ block: "nearest" }); // a phone's dock may end at the tabs
      };
    }

    let [chosen, first] = [null, null];
    function update() {
      for (const button of buttons) button.setAttribute("aria-pressed", button.value === model.value);
      // `first` is the group of the preset that the settings started from, even if they are edited.
      if (model.value != null && model.value !== chosen) show(groups?.[options.findIndex(([value]) => value === model.value)]);
      else if (model.look.first !== first) show(model.look.first);
      [chosen, first] = [model.value, model.look.first];
    }
    if (!groups) return [picker, update];
    const heading = make("div", { class: "tabs", role: "group", "aria-label": `Kinds of ${model.label.toLowerCase()}` }, ...tabs);
    return [make("div", { class: "grouped" }, heading, picker), update];
  });
