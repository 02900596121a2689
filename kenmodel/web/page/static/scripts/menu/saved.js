// The games that this browser has kept.

import { drawWalls } from "../board/walls.js";
import { button, byId, confirmed, element, say, shape } from "../dom.js";
import { onSavedElsewhere, savedGames } from "../game/saves.js";
import { discard, play } from "../game/view.js";
import { puzzleOf } from "../router.js";
import { duration } from "../wording.js";

async function remove(game) {
  if (!(await confirmed(`Delete your game of ${game.puzzle.title}?`, "Delete"))) return;
  discard(game);
  listSavedGames();
  byId("saved").querySelector("h2").focus();
}

const resume = ({ text }) =>
  puzzleOf(text).then(play, (failure) => say(byId("trouble"), failure.message));

/** The walls, with the filled cells shaded. */
function thumbnail({ puzzle, digits }) {
  if (!puzzle.scene) return null;
  const walls = drawWalls(puzzle, puzzle.scene.layouts[0]);
  const filled = puzzle.cells.filter((cell) => digits[cell] !== null).map(puzzle.place);
  walls.prepend(
    shape("path", { class: "filled", d: filled.map(([r, c]) => `M${c} ${r}h-1v-1h1z`).join("") }),
  );
  return element("span", { class: "thumbnail" }, walls);
}

function item(game, number) {
  const { puzzle, won, filled, seconds, savedAt } = game;
  const progress = won ? "Solved" : `${filled} of ${puzzle.cells.length} cells`;
  const when = new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const id = `saved-game-${number}`;
  const action = (verb, onclick) =>
    button(verb, onclick, { "aria-label": `${verb} ${puzzle.title}`, "aria-describedby": id });
  return element(
    "li",
    {},
    thumbnail(game),
    element(
      "div",
      {},
      element("b", {}, puzzle.title),
      element("p", { class: "hint", id }, `${progress} in ${duration(seconds)} · ${when}`),
    ),
    action(won ? "View" : "Resume", () => resume(puzzle)),
    action("Delete", () => remove(game)),
  );
}

function listSavedGames() {
  byId("saved-games").replaceChildren(...savedGames().map(item));
}

export function setUpSavedGames() {
  byId("saved").addEventListener("show", listSavedGames);
  onSavedElsewhere(() => byId("saved").checkVisibility() && listSavedGames());
}
