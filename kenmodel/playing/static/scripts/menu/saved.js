// The games that this browser has kept.

import { button, byId, confirmed, element, say } from "../dom.js";
import { deleteGame, savedGames } from "../game/saves.js";
import { open } from "../game/view.js";
import { duration } from "../wording.js";

async function remove(game) {
  if (!(await confirmed(`Delete your game of ${game.puzzle.title}?`, "Delete"))) return;
  deleteGame(game);
  listSavedGames();
  byId("saved").querySelector("h2").focus();
}

function item(game) {
  const { puzzle, won, filled, seconds, savedAt } = game;
  const progress = won ? "Solved" : `${filled} of ${puzzle.cells.length} cells`;
  const when = new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const action = (verb, onclick) =>
    button(verb, onclick, { "aria-label": `${verb} ${puzzle.title}` });
  return element(
    "li",
    {},
    element(
      "div",
      {},
      element("b", {}, puzzle.title),
      element("p", { class: "hint" }, `${progress} in ${duration(seconds)} · ${when}`),
    ),
    action(won ? "View" : "Resume", () => open(puzzle.text).catch((refusal) => say(byId("trouble"), refusal.message))),
    action("Delete", () => remove(game)),
  );
}

export function listSavedGames() {
  byId("saved-games").replaceChildren(...savedGames().map(item));
}
