// What the browser keeps. Every value carries the version of its format.

const PREFIX = "kenmodel.";
const VERSION = 1;

function parsed(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null; // Damaged, or storage is turned off.
  }
}

export function load(key) {
  const value = parsed(key);
  return value?.version === VERSION ? value : null;
}

/** Returns why the value could not be kept, if it could not. */
export function store(key, value) {
  if (parsed(key)?.version > VERSION)
    return "a newer kenmodel saved it, and that copy is left alone";
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ ...value, version: VERSION }));
    return null;
  } catch {
    return "the browser’s storage is full or turned off";
  }
}

export const forget = (key) => localStorage.removeItem(PREFIX + key);

export function keysFrom(start) {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** Call the listener with each key that another tab changes. */
export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}
