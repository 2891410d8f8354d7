// Opens the dialog that the page holds. A half-filled form is kept in the tab's storage, so it comes
// back as it was after it is closed, and opens again by itself after a reload.
import { readStore, writeStores } from "./storage.js";

const KEY = "dialog-drafts";
const MOST_DRAFTS = 5;

const fieldsOf = (dialog) => [...dialog.querySelectorAll("form :is(input, textarea)")];
// The form for another question starts with other values, so it does not get this draft.
const identity = (dialog) => JSON.stringify([dialog.id, fieldsOf(dialog).map((field) => field.defaultValue)]);

function storedDrafts() {
  try {
    return JSON.parse(JSON.parse(readStore("tab"))[KEY]).filter((draft) => Array.isArray(draft.fields));
  } catch {
    return [];
  }
}

// A draft has its `form`'s identity and its `fields`. While it is open, it has its page and `opener`.
export function dialogs(page) {
  const { app } = page;
  let drafts = storedDrafts();
  let [opener, submitted, starting] = [null, null, page.inWindow];
  const pageName = () => app.querySelector(".page")?.id;

  function keep(kept) {
    drafts = kept.slice(-MOST_DRAFTS);
    writeStores({ tab: { [KEY]: drafts.length ? JSON.stringify(drafts) : null } });
  }

  function note(dialog) {
    const [form, fields] = [identity(dialog), fieldsOf(dialog).map(({ value, checked }) => ({ value, checked }))];
    submitted = null;
    keep([...drafts.filter((draft) => draft.form !== form), { form, fields, opener, on: pageName() }]);
  }

  app.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-action]");
    if (button) opener = { ...button.dataset };
  });
  app.addEventListener("input", ({ target }) => target.matches("dialog form *") && note(target.closest("dialog")));
  app.addEventListener("submit", ({ target }) => target.closest("dialog") && (submitted = identity(target.closest("dialog"))));
  app.addEventListener("close", () => (submitted = null), true);

  return () => {
    const interrupted = starting && drafts.find((draft) => draft.opener && draft.on === pageName());
    starting = false;
    if (interrupted) {
      const { action, ...args } = (opener = interrupted.opener);
      page.send(action, args);
    }
    // The server takes the dialog away once it has accepted the form.
    if (!app.querySelector("dialog") && drafts.some((draft) => draft.opener)) {
      keep(drafts.filter(({ form }) => form !== submitted).map(({ form, fields }) => ({ form, fields })));
    }
    const dialog = app.querySelector("dialog:not([open])");
    if (!dialog) return;
    const draft = drafts.find(({ form }) => form === identity(dialog));
    if (draft) {
      fieldsOf(dialog).forEach((field, index) => {
        const entry = field.matches("[type=radio], [type=checkbox]") ? "checked" : "value";
        field[entry] = (draft.fields[index] ?? field)[entry];
      });
      note(dialog);
    }
    dialog.showModal();
  };
}
