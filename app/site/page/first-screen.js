// The reply that Python will give to this link, if the build has made it in advance.
import { download } from "./packs.js";
import { readStore } from "./storage.js";

export async function firstScreen(screens) {
  const query = new URLSearchParams(location.search);
  query.sort();
  // A fragment may bring a student's progress, which would change the page.
  if (!Object.hasOwn(screens, String(query)) || location.hash.includes("=")) return;
  const variants = await new Response(await download(screens[query])).json();
  return variants.find(({ stores }) => Object.entries(stores).every(isAsAssumed));
}

function isAsAssumed([store, { entries, nothingElse }]) {
  const stored = JSON.parse(readStore(store));
  const keys = Object.keys({ ...entries, ...(nothingElse && stored) });
  return keys.every((key) => (stored[key] ?? null) === (entries[key] ?? null));
}
