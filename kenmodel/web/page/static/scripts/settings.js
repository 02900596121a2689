// The player's preferences. Style sheets see each as a data attribute of the root.

import { byId } from "./dom.js";
import { load, onChangeElsewhere, store } from "./storage.js";

export const settings = {
  theme: "system",
  font: "medium",
  colours: false,
  fit: false,
  tidy: true,
  timer: true,
  letters: true,
  mistakes: true,
  combinations: false,
};

const changes = new EventTarget();

export const onSettingsChange = (listener) => changes.addEventListener("change", listener);

/** Whether a help is switched on. A publisher may have left its button out. */
export const isOn = (name) => settings[name] && byId(name) !== null;

/** Another tab may have changed the others meanwhile. */
export function changeSetting(name, value) {
  adopt({ ...load("settings")?.choices, [name]: value });
  store("settings", { choices: settings });
}

function adopt(choices) {
  Object.assign(settings, choices);
  Object.assign(document.documentElement.dataset, settings);
  for (const input of byId("settings").querySelectorAll("input")) {
    input.checked = settings[input.name] === (input.type === "checkbox" || input.value);
  }
  changes.dispatchEvent(new Event("change"));
}

export function setUpSettings() {
  const dialog = byId("settings");
  adopt(load("settings")?.choices);
  onChangeElsewhere((key) => key === "settings" && adopt(load(key)?.choices));
  dialog.onchange = ({ target }) =>
    changeSetting(target.name, target.type === "checkbox" ? target.checked : target.value);
  byId("open-settings").onclick = () => dialog.showModal();
}
