// The keyboard, while the game is in view.

import { byId } from "../dom.js";
import { settings } from "../settings.js";
import { Typing } from "./typing.js";

let hasTabbed = false;

/** What a key does, or null if it is not ours. */
function actionOf(event, controller, use) {
  const { key, target, shiftKey } = event;
  const letter = key.toUpperCase();
  if (event.ctrlKey || event.metaKey) {
    const tool = { Z: shiftKey ? "redo" : "undo", Y: "redo" }[letter];
    return tool && (() => use(tool));
  }
  const { board } = controller;
  const goTo = (cell) => board.select(cell, { focus: true });
  const isOnBoard = board.element.contains(target);
  const scrollsItself = !isOnBoard && target.matches(".frame");
  const destination = scrollsItself ? null : board.destination(key);
  if (destination !== null) return () => goTo(destination);
  if (key === "Backspace" || key === "Delete")
    return () => (controller.typing.reset(), controller.erase());
  if (key === "Escape") return () => (controller.helps.cancel(), controller.tell(""));
  const offer = byId("message").querySelector(".primary");
  if (key === "Enter") return isOnBoard && offer && (() => offer.click());
  // Space presses only a button that was reached by keyboard, not the last one clicked.
  if (key === " ")
    return (isOnBoard || !hasTabbed) && (() => (goTo(board.selected), use("pencil")));
  const typed = Typing.characterOf(event);
  if (typed) return () => controller.type(typed.character, typed.shifted ? { pencil: true } : {});
  const tool = [...byId("tools").children].find(
    (x) => x.getAttribute("aria-keyshortcuts") === letter,
  );
  return settings.letters && tool && (() => use(tool.id));
}

export function setUpKeys(currentController, use) {
  addEventListener("pointerdown", () => (hasTabbed = false));
  addEventListener("keydown", (event) => {
    hasTabbed ||= event.key === "Tab";
    const isElsewhere = byId("game").hidden || document.querySelector("dialog[open], select:focus");
    const action = !isElsewhere && !event.altKey && actionOf(event, currentController(), use);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
