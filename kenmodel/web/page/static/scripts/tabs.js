// Buttons that each show one section. A section hears "show" and "hide" events.

import { byId } from "./dom.js";

// Only attributes are used here, since a form's controls shadow its properties, even `hidden`.
const nameOf = (tab) => tab.getAttribute("aria-controls");

export function setUpTabs(bar) {
  for (const tab of bar.children) tab.onclick = () => show(nameOf(tab));
}

export const shownBy = (bar) =>
  [...bar.children].map(nameOf).find((id) => !byId(id).hasAttribute("hidden"));

export function show(id) {
  const chosen = document.querySelector(`[aria-controls="${id}"]`);
  for (const tab of chosen.parentElement.children) {
    const section = byId(nameOf(tab));
    const hides = tab !== chosen && !section.hasAttribute("hidden");
    tab.setAttribute("aria-current", tab === chosen);
    section.toggleAttribute("hidden", tab !== chosen);
    if (hides) section.dispatchEvent(new Event("hide"));
  }
  byId(id).dispatchEvent(new Event("show"));
}
