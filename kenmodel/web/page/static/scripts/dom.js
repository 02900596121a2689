// Small helpers for the page. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

/** A new element. Keys that start with "on" are listeners, and with "--" style variables. */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

export const button = (label, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, label);

/** Unlike `disabled`, this lets a button keep the focus. */
export const setUsable = (control, usable) => control.setAttribute("aria-disabled", !usable);

/** Put a message, and any buttons that go with it, in a live region. */
export function say(region, text, tone = "plain", buttons = []) {
  region.dataset.tone = tone;
  if (buttons.length === 0) return region.replaceChildren(...(text ? [text] : []));
  // The buttons come first, so that they stay put however long the text.
  region.replaceChildren(element("div", { class: "row" }, ...buttons), element("p", {}, text));
}

/** Say why something that was asked for failed, and bring that into view. */
export function complain(region, text) {
  say(region, text, "bad");
  region.scrollIntoView({ block: "nearest" });
}

/** A sandboxed frame may submit no form, not even to close a dialog. */
export function setUpDialogs() {
  for (const control of document.querySelectorAll("form[method=dialog] button")) {
    control.onclick = (event) => {
      event.preventDefault();
      control.closest("dialog").close(control.value);
    };
  }
}

/** Show a dialog, and resolve to the value of the button that closed it. */
export function answerOf(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

export async function confirmed(question, action) {
  byId("confirmation-title").textContent = question;
  byId("confirmation-yes").textContent = action;
  return (await answerOf(byId("confirmation"))) === "yes";
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const range = (count, first = 0) => Array.from({ length: count }, (_, i) => first + i);
