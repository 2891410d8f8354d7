// The script of the Frame component. It loads the app's modules, and hands them Panel's model.
const pages = new WeakMap();

// In someone else's web page the modules have no address, so each becomes a blob.
function load(modules) {
  const urls = {};
  const link = (_, before, name) => `${before}"${urlOf(name)}"`;
  const urlOf = (name) =>
    (urls[name] ??= URL.createObjectURL(
      new Blob([modules[name].replace(/^(import .*?)"\.\/([\w.-]+)"/gm, link)], { type: "text/javascript" }),
    ));
  return import(urlOf("main.js"));
}

// Panel calls this again whenever the list of widgets changes. The page stays as it is.
export async function render({ model, el }) {
  const host = el.getRootNode().host;
  const { mount } = await (globalThis.occurrenceLab ??= load(model.files.modules));
  if (!pages.has(host)) pages.set(host, mount(model, host));
  pages.get(host).slots.adopt(model.get_child("widgets"));
  return document.createElement("slot");
}
