// Buttons that each show one section. A section hears "show" and "hide" events.

import { byId } from "./dom.js";

const sectionOf = (tab) => byId(tab.getAttribute("aria-controls"));

export function setUpTabs(bar) {
  for (const tab of bar.children) tab.onclick = () => show(sectionOf(tab).id);
}

export function show(id) {
  const chosen = document.querySelector(`[aria-controls="${id}"]`);
  for (const tab of chosen.parentElement.children) {
    const section = sectionOf(tab);
    const wasShown = !section.hidden;
    tab.setAttribute("aria-current", tab === chosen);
    section.hidden = tab !== chosen;
    if (wasShown && section.hidden) section.dispatchEvent(new Event("hide"));
  }
  byId(id).dispatchEvent(new Event("show"));
}
