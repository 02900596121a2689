// The bundled puzzles.

import { catalogue, onServerBack, requestsShownIn } from "../api.js";
import { button, byId, complain, element } from "../dom.js";
import { onSavedElsewhere, savedGames } from "../game/saves.js";
import { play } from "../game/view.js";
import { Puzzle } from "../puzzle.js";
import { capitalised } from "../wording.js";
import { DIFFICULTIES } from "./random.js";

const status = byId("collection-status");
const opening = requestsShownIn(status);

async function open(name) {
  const found = await opening.ask("read", { name }, { notice: "Opening…" });
  if (found) play(new Puzzle(found));
}

export function setUpCollection() {
  byId("collection").addEventListener("show", listCollection);
  for (const onChange of [onServerBack, onSavedElsewhere])
    onChange(() => byId("collection").checkVisibility() && listCollection());
  for (const id of ["collection", "menu"])
    byId(id).addEventListener("hide", () => opening.cancel());
}

async function listCollection() {
  const offered = await catalogue().catch(({ message }) => complain(status, message));
  const puzzles = offered?.puzzles ?? [];
  const won = new Set(savedGames().flatMap((game) => (game.won ? [game.puzzle.text] : [])));
  const opener = ({ name, title, text }, label) =>
    button(label, () => open(name), {
      class: won.has(text) && "finished",
      "aria-label": won.has(text) ? `${title}, solved` : title,
    });
  const named = (start) => puzzles.filter(({ name }) => name.startsWith(start));
  const line = (side) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, `${side}×${side}`),
      ...DIFFICULTIES.map((grade) => named(`${side}x${side}-${grade}-`)).map((some) =>
        element("td", {}, ...some.map((puzzle, i) => opener(puzzle, String(i + 1)))),
      ),
    );
  const sides = new Set(puzzles.map(({ name }) => parseInt(name)).filter(Boolean));
  const headings = ["size", ...DIFFICULTIES].map((word) => element("th", {}, capitalised(word)));
  byId("examples").replaceChildren(...named("example-").map((x) => opener(x, x.title)));
  byId("graded").replaceChildren(
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...[...sides].map(line)),
  );
}
