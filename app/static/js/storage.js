// The server's `tab` and `device` dictionaries, kept in the browser.
const PREFIX = "occurrence-lab/";
let area = (name) => (name === "tab" ? sessionStorage : localStorage);

export const isDeviceStore = (storage) => storage === area("device");

// From now on nothing is read from the browser or written to it. Python still has its own copy.
export function keepStoresInMemory() {
  const nowhere = Object.create({ setItem() {}, removeItem() {} });
  area = () => nowhere;
}

export function readStore(name) {
  try {
    const ours = Object.entries(area(name)).filter(([key]) => key.startsWith(PREFIX));
    return JSON.stringify(Object.fromEntries(ours.map(([key, v]) => [key.slice(PREFIX.length), v])));
  } catch {
    return "{}"; // storage is switched off; the first write says so
  }
}

// Returns whether the browser took them.
export function writeStores(changes) {
  try {
    for (const [name, entries] of Object.entries(changes)) {
      for (const [key, value] of Object.entries(entries)) {
        if (value === null) area(name).removeItem(PREFIX + key);
        else area(name).setItem(PREFIX + key, value);
      }
    }
    return true;
  } catch {
    return false;
  }
}
