// The game tab: lays a game on the table, and connects the keys and tools to it.

import { onServerBack } from "../api.js";
import { byId, confirmed, say } from "../dom.js";
import { changeSetting, onSettingsChange, settings } from "../settings.js";
import { show } from "../tabs.js";
import { duration } from "../wording.js";
import { Clock } from "./clock.js";
import { celebrate } from "./finish.js";
import { Game } from "./game.js";
import { setUpKeys } from "./keys.js";
import { deleteGame, isKept, onSavedElsewhere, savedGame } from "./saves.js";
import { Table } from "./table.js";

const view = byId("game");
const clock = new Clock();
let table = null;
let host = null;

export const currentPuzzle = () => table?.puzzle;
export const countHelp = () => table.countHelp();

/** Go on with this puzzle's game, or start one, perhaps from a position. */
export function play(puzzle, { position = [], focus = true } = {}) {
  leave();
  const game = savedGame(puzzle.text, puzzle) ?? new Game(puzzle);
  game.startFrom(position);
  say(byId("trouble"), "");
  lay(game);
  table.save();
  for (const tab of byId("views").children) tab.disabled = false;
  show("game");
  if (focus) table.board.select(game.selected, { focus });
  scrollTo(0, 0);
  table.helps.survey();
}

/** Delete a game, and take it off the table if it is there. */
export function discard(game) {
  deleteGame(game);
  if (game.puzzle.text === table?.puzzle.text) clearTable();
}

function clearTable() {
  table.close();
  clock.follow((table = null));
  host.onDeleted();
}

function lay(game) {
  table?.close();
  table = new Table(game, {
    onWin: async () => (await celebrate(game)) && host.onAnother(game.puzzle),
  });
  clock.follow(table);
}

/** Saves the time, and the very last move. A deleted game stays deleted. */
function leave() {
  clock.tick();
  if (table && savedGame(table.puzzle.text)) table.save();
}

const press = (id, pressed) => byId(id)?.setAttribute("aria-pressed", pressed);

function followSettings() {
  for (const name of ["mistakes", "combinations"]) press(name, settings[name]);
  table?.referee.paint();
  table?.referee.followSelection();
}

async function clear() {
  const { game } = table;
  const question = game.won
    ? `Play it again? That deletes your record of solving it in ${duration(game.seconds)}.`
    : "Clear every digit and mark?";
  if (!(await confirmed(question, "Clear")) || game !== table?.game) return;
  if (game.won) table.helps.hideSolution();
  game.clear();
  table.board.select(game.selected);
  table.changed();
  table.announce("Cleared.");
}

/** Each tool, by the id of its button. */
const TOOLS = {
  undo: () => table.replayed(table.game.undo()),
  redo: () => table.replayed(table.game.redo()),
  pencil() {
    const isOn = view.classList.toggle("pencilling");
    press("pencil", isOn);
    table.announce(isOn ? "Pencil on." : "Pencil off.");
  },
  fill() {
    if (table.game.fillMarks()) table.changed();
    table.announce("Marks are filled in.");
  },
  check: () => table.helps.check(),
  explain: () => table.hints.explain(),
  reveal: () => table.helps.peek(),
  solution: () => table.helps.toggleSolution(),
  combinations: () => changeSetting("combinations", !settings.combinations),
  mistakes: () => changeSetting("mistakes", !settings.mistakes),
  bookmark() {
    table.game.setBookmark();
    table.changed();
    table.tell("Bookmarked. “Go back” returns to this board.");
  },
  return() {
    if (table.game.returnToBookmark()) table.changed();
    table.tell("Back at the bookmark.");
  },
  clear,
  share: () => host.onShare(table.puzzle),
};

function use(id) {
  table.typing.reset();
  if (byId(id).getAttribute("aria-disabled") !== "true") TOOLS[id]();
}

/** The host is the served page or the file: it has `onAnother`, `onShare` and `onDeleted`. */
export function setUpGame(delivery) {
  host = delivery;
  for (const id of Object.keys(TOOLS)) byId(id)?.addEventListener("click", () => use(id));
  followSettings();
  onSettingsChange(followSettings);
  setUpKeys(() => table, use);
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : clock.tick()));
  view.addEventListener("hide", leave);
  onServerBack(() => table?.recover());
  onSavedElsewhere((text) => {
    if (text !== table?.puzzle.text) return;
    const theirs = savedGame(text, table.puzzle);
    if (theirs) lay(theirs);
    else if (!isKept(text)) clearTable();
  });
}
