// A large file goes a piece at a time, each after the server has answered the one before.
import { base64 } from "./inputs.js";

export function watchLargeUploads(page) {
  const latest = {};
  page.app.addEventListener("change", async ({ target }) => {
    const { pieces: action, limit, piece, ...more } = target.dataset;
    const role = more.file ?? action;
    const files = action ? [...target.files] : [];
    if (!files.length) return;
    // Several files travel end to end as one, and the last piece says where each of them ends.
    const several = files.length > 1;
    const file = several ? new File(files, `${files[0].name} and ${files.length - 1} more`) : files[0];
    latest[role] = file;
    let offset = 0;
    do {
      const data = file.size > Number(limit) ? "" : await base64(file.slice(offset, offset + Number(piece)));
      const args = { ...more, name: file.name, size: String(file.size), offset: String(offset), data };
      if (several && offset + Number(piece) >= file.size) args.parts = JSON.stringify(files.map(({ name, size }) => [name, size]));
      await new Promise((done) => page.send(action, args, { done }));
      offset += Number(piece);
      // The page stops saying that it receives the file after a refusal or a click on Cancel.
    } while (offset < file.size && latest[role] === file && page.app.querySelector(`[data-receiving=${role}]`));
    if (latest[role] === file) target.value = "";
  });
}
