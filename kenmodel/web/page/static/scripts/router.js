// The address bar and the history: the puzzle in the link, and the tab that is shown.

import { ask, onServerBack, RequestError } from "./api.js";
import { byId, say } from "./dom.js";
import { isKept, savedGame } from "./game/saves.js";
import { currentPuzzle, play } from "./game/view.js";
import { Puzzle } from "./puzzle.js";
import { linkedText, linkTo } from "./sharing.js";
import { show, shownBy } from "./tabs.js";

let isNavigating = true;
let navigations = 0;

/** The puzzle of a text. A game that was saved with its pack needs no server. */
export async function puzzleOf(text) {
  const known = savedGame(text)?.puzzle;
  if (known?.pack) return known;
  const found = await ask("read", { text }).catch((failure) => ({ error: failure.message }));
  if (found.error && known?.scene) return known;
  if (found.error) throw new RequestError(found.error);
  return new Puzzle(known ? { ...found, text } : found); // A game stays under its own key.
}

/** Record the puzzle and the tab, as a new entry of the history or over the present one. */
export function recordLocation({ replace = false } = {}) {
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
export async function navigate(text, position = []) {
  const navigation = ++navigations;
  document.querySelector("dialog[open]")?.close(); // It is about the place that was left.
  const { view = "game", pane = "random", wasKept = false } = history.state ?? {};
  const isDeleted = wasKept && !isKept(text);
  const isNew = text && !isDeleted && text !== currentPuzzle()?.text;
  const found = isNew && (await puzzleOf(text).catch((failure) => failure));
  if (navigation !== navigations) return;
  isNavigating = true;
  if (found instanceof Puzzle) play(found, { position });
  const hasGame = text && !isDeleted && !(found instanceof RequestError);
  if (!hasGame || view === "menu") (show("menu"), show(pane));
  else show(view);
  if (found instanceof RequestError)
    say(byId("trouble"), `The link’s puzzle cannot be opened. ${found.message}`);
  else if (text) recordLocation({ replace: true });
  isNavigating = false;
}

export function setUpRouter() {
  const moved = () => {
    if (isNavigating) return;
    navigations += 1; // A link that is still being read is no longer wanted.
    queueMicrotask(recordLocation);
  };
  document.addEventListener("show", moved, { capture: true });
  addEventListener("popstate", () => navigate(linkedText()));
  onServerBack(() => !currentPuzzle() && linkedText() && navigate(linkedText()));
}
