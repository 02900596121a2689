// The address bar and the history: the puzzle in the link, and the tab that is shown.

import { ask, onServerBack, Refusal } from "./api.js";
import { byId, say } from "./dom.js";
import { isKept, savedGame } from "./game/saves.js";
import { currentPuzzle, play } from "./game/view.js";
import { Puzzle } from "./puzzle.js";
import { linkedText, linkTo } from "./sharing.js";
import { show, shownBy } from "./tabs.js";

let isArriving = true;
let arrivals = 0;

/** The puzzle of a text. A game that was saved with its pack needs no server. */
export async function puzzleOf(text) {
  const known = savedGame(text)?.puzzle;
  if (known?.pack) return known;
  const found = await ask("read", { text }).catch((refusal) => ({ error: refusal.message }));
  if (found.error && known?.scene) return known;
  if (found.error) throw new Refusal(found.error);
  return new Puzzle(known ? { ...found, text } : found); // A game stays under its own key.
}

/** Write down where the player is, as a new entry of the history or over the present one. */
export function record({ replace = false } = {}) {
  const puzzle = currentPuzzle();
  const [view, pane] = ["views", "panes"].map((bar) => shownBy(byId(bar)));
  const place = { view, pane, wasKept: Boolean(puzzle) && isKept(puzzle.text) };
  const isSame = JSON.stringify(place) === JSON.stringify(history.state);
  const address = puzzle ? linkTo(puzzle) : location.pathname;
  document.title = puzzle ? `${puzzle.title} · kenmodel` : "kenmodel";
  if (replace) history.replaceState(place, "", address);
  else if (!isSame || linkedText() !== (puzzle?.text ?? null))
    history.pushState(place, "", address);
}

/** Show what an entry of the history holds: the text's game, and its tab. */
export async function arrive(text, position = []) {
  const arrival = ++arrivals;
  const { view = "game", pane = "random", wasKept = false } = history.state ?? {};
  const isDeleted = wasKept && !isKept(text);
  const isNew = text && !isDeleted && text !== currentPuzzle()?.text;
  const found = isNew && (await puzzleOf(text).catch((refusal) => refusal));
  if (arrival !== arrivals) return;
  isArriving = true;
  if (found instanceof Puzzle) play(found, { position });
  const hasGame = text && !isDeleted && !(found instanceof Refusal);
  if (!hasGame || view === "menu") (show("menu"), show(pane));
  else show(view);
  if (found instanceof Refusal)
    say(byId("trouble"), `The link’s puzzle cannot be opened. ${found.message}`);
  else if (text) record({ replace: true });
  isArriving = false;
}

export function setUpPlaces() {
  const moved = () => {
    if (isArriving) return;
    arrivals += 1; // A link that is still being read is no longer wanted.
    queueMicrotask(record);
  };
  document.addEventListener("show", moved, { capture: true });
  addEventListener("popstate", () => arrive(linkedText()));
  onServerBack(() => !currentPuzzle() && linkedText() && arrive(linkedText()));
}
