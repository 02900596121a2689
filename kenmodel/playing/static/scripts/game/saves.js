// Games in the browser's storage, one for each puzzle, under its text.

import { Puzzle } from "../puzzle.js";
import { forget, keysFrom, load, onChangeElsewhere, store } from "../storage.js";
import { Game } from "./game.js";

const PREFIX = "game.";
const FIELDS = ["cells", "moves", "position", "bookmark", "selected", "seconds", "helps", "won"];

/** Returns why the game could not be kept, if it could not. */
export function saveGame(game) {
  const { text, record, scene } = game.puzzle;
  const state = Object.fromEntries(FIELDS.map((field) => [field, game[field]]));
  return store(PREFIX + text, { record, scene, ...state, savedAt: Date.now() });
}

/** The game, on this puzzle if one is given, and otherwise on the one that was saved with it. */
export function savedGame(text, puzzle = null) {
  const saved = load(PREFIX + text);
  try {
    const game = new Game(puzzle ?? new Puzzle({ text, record: saved.record, scene: saved.scene }));
    for (const field of [...FIELDS, "savedAt"]) game[field] = saved[field];
    return isWhole(game) ? game : null;
  } catch {
    return null; // There is none, or it is damaged.
  }
}

function isWhole({ puzzle, cells, moves, position, selected, seconds }) {
  const isCell = ({ digit, marks }) =>
    [digit ?? [], ...marks].flat().every((x) => puzzle.digits.includes(x));
  const isChange = ([cell, before, after]) => cell in cells && isCell(before) && isCell(after);
  return (
    cells.length === puzzle.cells.length &&
    cells.every(isCell) &&
    moves.flat().every(isChange) &&
    position <= moves.length &&
    selected in cells &&
    seconds >= 0
  );
}

/** The latest first. */
export function savedGames() {
  const games = keysFrom(PREFIX).map((key) => savedGame(key.slice(PREFIX.length)));
  return games.filter(Boolean).sort((a, b) => b.savedAt - a.savedAt);
}

export const deleteGame = (game) => forget(PREFIX + game.puzzle.text);

/** Call the listener with the text of each game that another tab saves. */
export function onSavedElsewhere(listener) {
  onChangeElsewhere((key) => key.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}
