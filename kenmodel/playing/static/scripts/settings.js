// The player's preferences. Style sheets see each as a data attribute of the root.

import { byId } from "./dom.js";
import { load, store } from "./storage.js";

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
  ...load("settings")?.choices,
};

export function changeSetting(name, value) {
  settings[name] = value;
  document.documentElement.dataset[name] = value;
  store("settings", { choices: settings });
}

export function setUpSettings() {
  Object.assign(document.documentElement.dataset, settings);
  const dialog = byId("settings");
  for (const input of dialog.querySelectorAll("input")) {
    const isTick = input.type === "checkbox";
    input.checked = isTick ? settings[input.name] : settings[input.name] === input.value;
    input.onchange = () => changeSetting(input.name, isTick ? input.checked : input.value);
  }
  byId("open-settings").onclick = () => dialog.showModal();
}
