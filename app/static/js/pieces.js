// A large file goes a piece at a time, each after the server has answered the one before.
import { base64 } from "./inputs.js";

export function watchLargeUploads(page) {
  const latest = {};
  page.app.addEventListener("change", async ({ target }) => {
    const { pieces: action, limit, piece, ...more } = target.dataset;
    const role = more.file ?? action;
    const file = action && target.files[0];
    if (!file) return;
    latest[role] = file;
    let offset = 0;
    do {
      const data = file.size > Number(limit) ? "" : await base64(file.slice(offset, offset + Number(piece)));
      const args = { ...more, name: file.name, size: String(file.size), offset: String(offset), data };
      await new Promise((done) => page.send(action, args, { done }));
      offset += Number(piece);
      // The page stops saying that it receives the file after a refusal or a click on Cancel.
    } while (offset < file.size && latest[role] === file && page.app.querySelector(`[data-receiving=${role}]`));
    if (latest[role] === file) target.value = "";
  });
}
