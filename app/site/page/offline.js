// The service worker, which opens the site offline. The build writes `BUILD` above this line: its
// `name`, the `small` files to fetch in advance, and `all` that this build has.
const ROOT = registration.scope;
const PATIENCE = 3000; // milliseconds to wait for a newer page, if there is one at hand

const addressOf = (path) => new URL(path, ROOT).href;
const cache = () => caches.open(`occurrence-lab ${ROOT}`);
const [FILES, SMALL] = [BUILD.all, BUILD.small].map((paths) => new Set(paths.map(addressOf)));

// The page itself keeps the large files as it downloads them. It registers this script only once it
// has them all, but a browser also looks for a new version by itself. The old page then stays
// usable offline until the new one has started.
addEventListener("install", (event) => event.waitUntil(cache().then((kept) => kept.addAll([...SMALL])).then(skipWaiting)));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// A page sends its build's name when it has started. It is then the one to open offline.
addEventListener("message", (event) => event.data === BUILD.name && event.waitUntil(keepOnlyThisBuild()));

async function keepOnlyThisBuild() {
  const kept = await cache();
  if (await kept.match(addressOf(`?build=${BUILD.name}`))) return;
  const page = await fetch(addressOf("index.html"), { cache: "no-cache" });
  const text = await page.text();
  if (!text.includes(BUILD.name)) return;
  const copy = () => new Response(text, { headers: { "Content-Type": "text/html" } });
  for (const { url } of await kept.keys()) if (!FILES.has(url)) await kept.delete(url);
  await kept.put(ROOT, copy());
  await kept.put(addressOf(`?build=${BUILD.name}`), new Response());
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (request.mode === "navigate" && [ROOT, addressOf("index.html")].includes(address)) {
    event.respondWith(newestPage(request));
  } else if (address.startsWith(addressOf("assets-"))) {
    event.respondWith(cache().then(async (kept) => (await kept.match(address)) ?? fetch(request)));
  }
});

async function newestPage(request) {
  const atHand = await (await cache()).match(ROOT);
  const fresh = fetch(request, { cache: "no-cache" });
  if (!atHand) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, atHand));
  return Promise.race([fresh.then((response) => (response.status >= 500 ? atHand : response), () => atHand), late]);
}
