// The game tab: opens a game, and connects the keys and tools to it.

import { onServerBack } from "../api.js";
import { byId, confirmed, say } from "../dom.js";
import { changeSetting, onSettingsChange, settings } from "../settings.js";
import { show } from "../tabs.js";
import { duration } from "../wording.js";
import { Zoom } from "../zoom.js";
import { Clock } from "./clock.js";
import { celebrate } from "./finish.js";
import { Game } from "./game.js";
import { setUpKeys } from "./keys.js";
import { deleteGame, isKept, onSavedElsewhere, savedGame } from "./saves.js";
import { GameController } from "./controller.js";

const view = byId("game");
const clock = new Clock();
const zoom = new Zoom(byId("stage"), byId("zoom-in"), byId("zoom-out"));
let controller = null;
let host = null;

export const currentPuzzle = () => controller?.puzzle;
export const countHelp = () => controller.countHelp();

/** Go on with this puzzle's game, or start one. A `position` is laid out only the first time. */
export function play(puzzle, { position = [], recipe = null, focus = true } = {}) {
  leave();
  const game = savedGame(puzzle.text, puzzle) ?? new Game(puzzle);
  const isNewPosition = position.length > 0 && game.startedFrom !== JSON.stringify(position);
  if (isNewPosition) game.startedFrom = JSON.stringify(position);
  game.recipe = recipe ?? game.recipe;
  say(byId("trouble"), "");
  openGame(game);
  controller.save();
  for (const tab of byId("views").children) tab.disabled = false;
  show("game");
  if (focus) controller.board.select(game.selected, { focus });
  scrollTo(0, 0);
  if (isNewPosition) layOut(position, "the grid that came with it");
  controller.helps.warnIfUnsound();
}

/** Put a position on the board, unless the player would rather keep what is there. */
export async function layOut(position, source) {
  const { game } = controller;
  if (game.won || position.length === 0) return;
  const question = `You have begun this puzzle. Replace your board with ${source}?`;
  if (game.wouldLoseTo(position) && !(await confirmed(question, "Replace"))) return;
  if (game === controller?.game && game.layOut(position)) controller.changed();
}

/** Delete a game, and close it if it is open. */
export function discard(game) {
  deleteGame(game);
  if (game.puzzle.text === controller?.puzzle.text) closeGame();
}

function closeGame() {
  controller.close();
  clock.follow((controller = null));
  host.onDeleted();
}

function openGame(game) {
  controller?.close();
  const isOpen = () => game === controller?.game;
  controller = new GameController(game, {
    onWin: async () => (await celebrate(game, isOpen)) && host.onAnother(game),
  });
  clock.follow(controller);
  zoom.follow(controller.board);
}

/** Saves the time, and the very last move. A deleted game stays deleted. */
function leave() {
  clock.tick();
  if (controller && savedGame(controller.puzzle.text)) controller.save();
}

const press = (id, pressed) => byId(id)?.setAttribute("aria-pressed", pressed);

function followSettings() {
  for (const name of ["mistakes", "combinations"]) press(name, settings[name]);
  controller?.checker.paint();
  controller?.checker.followSelection();
}

async function clear() {
  const { game } = controller;
  const question = game.won
    ? `Play it again? That deletes your record of solving it in ${duration(game.seconds)}.`
    : "Clear every digit and mark?";
  if (!(await confirmed(question, "Clear")) || game !== controller?.game) return;
  if (game.won) controller.helps.hideSolution();
  game.clear();
  controller.board.select(game.selected);
  controller.changed();
  controller.announce("Cleared.");
}

/** Each tool, by the id of its button. */
const TOOLS = {
  undo: () => controller.replayed(controller.game.undo()),
  redo: () => controller.replayed(controller.game.redo()),
  pencil() {
    const isOn = view.classList.toggle("pencilling");
    press("pencil", isOn);
    controller.announce(isOn ? "Pencil on." : "Pencil off.");
  },
  fill() {
    if (controller.game.fillMarks()) controller.changed();
    controller.announce("Marks are filled in.");
  },
  check: () => controller.helps.check(),
  explain: () => controller.hints.explain(),
  reveal: () => controller.helps.peek(),
  solution: () => controller.helps.toggleSolution(),
  combinations: () => changeSetting("combinations", !settings.combinations),
  mistakes: () => changeSetting("mistakes", !settings.mistakes),
  bookmark() {
    controller.game.setBookmark();
    controller.changed();
    controller.tell("Bookmarked. “Go back” returns to this board.");
  },
  return() {
    if (controller.game.returnToBookmark()) controller.changed();
    controller.tell("Back at the bookmark.");
  },
  clear,
  share: () => host.onShare(controller.puzzle),
};

function use(id) {
  controller.typing.reset();
  if (byId(id).getAttribute("aria-disabled") !== "true") TOOLS[id]();
}

/** The served page, or the single file, supplies `onAnother`, `onShare` and `onDeleted`. */
export function setUpGame(callbacks) {
  host = callbacks;
  for (const id of Object.keys(TOOLS)) byId(id)?.addEventListener("click", () => use(id));
  followSettings();
  onSettingsChange(followSettings);
  setUpKeys(() => controller, use);
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : clock.tick()));
  view.addEventListener("hide", leave);
  onServerBack(() => controller?.recover());
  onSavedElsewhere((text) => {
    if (text !== controller?.puzzle.text) return;
    const theirs = savedGame(text, controller.puzzle);
    if (theirs) openGame(theirs);
    else if (!isKept(text)) closeGame();
  });
}
