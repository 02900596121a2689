// The game tab: opens a game, and connects the keys and tools to it.

import { ask, Refusal } from "../api.js";
import { byId, confirmed, say } from "../dom.js";
import { Puzzle } from "../puzzle.js";
import { changeSetting, settings } from "../settings.js";
import { linkTo, share } from "../sharing.js";
import { show } from "../tabs.js";
import { Clock } from "./clock.js";
import { celebrate } from "./finish.js";
import { Game } from "./game.js";
import { onSavedElsewhere, savedGame } from "./saves.js";
import { Table } from "./table.js";
import { Typing } from "./typing.js";

const view = byId("game");
const clock = new Clock();
let table = null;
let playAnother = null;

export const currentPuzzle = () => table.puzzle;

/** Go on with this puzzle's game, or start one. */
export function play(puzzle) {
  leave();
  say(byId("trouble"), "");
  lay(savedGame(puzzle.text, puzzle) ?? new Game(puzzle));
  table.save();
  history.replaceState(null, "", linkTo(puzzle));
  document.title = `${puzzle.title} · kenmodel`;
  for (const tab of byId("views").children) tab.disabled = false;
  show("game");
  table.board.select(table.game.selected, { focus: true });
  scrollTo(0, 0);
  if (table.game.moves.length === 0 && !table.game.won) table.helps.survey();
}

/** The same for a puzzle's text. A game that was saved with its scene needs no server. */
export async function open(text) {
  const known = savedGame(text)?.puzzle;
  if (known?.scene) return play(known);
  const found = await ask("read", { text });
  if (found.error) throw new Refusal(found.error);
  play(new Puzzle(known ? { ...found, text } : found)); // A game stays under its own key.
}

function lay(game) {
  table?.close();
  table = new Table(game, {
    onWin: async () => (await celebrate(game)) && playAnother(game.puzzle),
  });
  clock.follow(game);
}

/** Saves the time, and the very last move. A deleted game stays deleted. */
function leave() {
  clock.tick();
  if (table && savedGame(table.puzzle.text)) table.save();
}

const press = (id, pressed) => byId(id).setAttribute("aria-pressed", pressed);

function toggleSetting(name) {
  changeSetting(name, !settings[name]);
  press(name, settings[name]);
  table.tell("");
  table.referee.followSelection();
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
  explain: () => table.helps.explain(),
  reveal: () => table.helps.peek(),
  solution: () => table.helps.toggleSolution(),
  combinations: () => toggleSetting("combinations"),
  mistakes: () => toggleSetting("mistakes"),
  bookmark() {
    table.game.setBookmark();
    table.changed();
    table.tell("Bookmarked. “Go back” returns to this board.");
  },
  return() {
    if (table.game.returnToBookmark()) table.changed();
    table.tell("Back at the bookmark.");
  },
  async clear() {
    if (!(await confirmed("Clear every digit and mark?", "Clear"))) return;
    table.game.clear();
    table.board.select(table.game.selected);
    table.changed();
    table.announce("Cleared.");
  },
  share: () => share(table.puzzle),
};

function use(id) {
  table.typing.reset();
  if (byId(id).getAttribute("aria-disabled") !== "true") TOOLS[id]();
}

/** What a key does, or null if it is not ours. */
function actionOf(event) {
  const { key, target, shiftKey } = event;
  const letter = key.toUpperCase();
  if (event.ctrlKey || event.metaKey) {
    const tool = { Z: shiftKey ? "redo" : "undo", Y: "redo" }[letter];
    return tool && (() => use(tool));
  }
  const { board } = table;
  const isOnBoard = board.element.contains(target);
  const scrollsItself = !isOnBoard && target.matches(".frame, #cage");
  const destination = scrollsItself ? null : board.destination(key);
  if (destination !== null) return () => board.select(destination, { focus: true });
  if (key === "Backspace" || key === "Delete") return () => (table.typing.reset(), table.erase());
  if (key === "Escape") return () => table.tell("");
  if (key === " ") return isOnBoard && (() => use("pencil"));
  const typed = Typing.characterOf(event);
  if (typed) return () => table.type(typed.character, typed.shifted ? { pencil: true } : {});
  const tool = [...byId("tools").children].find(
    (x) => x.getAttribute("aria-keyshortcuts") === letter,
  );
  return settings.letters && tool && (() => use(tool.id));
}

function onKey(event) {
  if (view.hidden || event.altKey || document.querySelector("dialog[open]")) return;
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
}

export function setUpGame({ onAnother }) {
  playAnother = onAnother;
  for (const id of Object.keys(TOOLS)) byId(id).onclick = () => use(id);
  for (const name of ["mistakes", "combinations"]) press(name, settings[name]);
  addEventListener("keydown", onKey);
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : clock.tick()));
  view.addEventListener("hide", leave);
  onSavedElsewhere((text) => {
    const theirs = text === table?.puzzle.text && savedGame(text, table.puzzle);
    if (theirs) lay(theirs);
  });
}
