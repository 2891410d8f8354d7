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

// A saved notebook may have no Python to answer, so its still picture stays until the first reply.
function mountBehindStill(mount, model, host) {
  const { name, html } = model.still;
  if (!html) return mount(model, host);
  const still = Object.assign(document.createElement("div"), { innerHTML: html });
  model.on("msg:custom", () => {
    still.remove();
    mounted.page.top.style.display = "";
  });
  const mounted = mount(model, host);
  mounted.page.top.style.display = "none";
  for (const copy of document.querySelectorAll(`.${name}`)) copy.remove();
  host.append(still);
  if (model.height) still.style.cssText = `height: ${model.height}px; overflow: auto`;
  return mounted;
}

// Panel calls this again whenever the list of widgets changes. The page stays as it is.
export async function render({ model, el }) {
  const host = el.getRootNode().host;
  const { mount } = await (globalThis.occurrenceLab ??= load(model.files.modules));
  if (!pages.has(host)) pages.set(host, mountBehindStill(mount, model, host));
  pages.get(host).slots.adopt(model.get_child("widgets"));
  return document.createElement("slot");
}
