// Games in the browser's storage, one for each puzzle, under its text.

import { hasServer } from "../api.js";
import { Puzzle } from "../puzzle.js";
import { forget, keysFrom, load, onChangeElsewhere, store } from "../storage.js";
import { Game } from "./game.js";

const PREFIX = "game.";
const FIELDS = [
  "cells",
  "moves",
  "position",
  "bookmark",
  "selected",
  "seconds",
  "helps",
  "won",
  "startedFrom",
];

/** Returns why the game could not be kept, if it could not. */
export function saveGame(game) {
  const { text, record, scene } = game.puzzle;
  const pack = hasServer ? game.puzzle.pack : null; // A file has its own, with all its hints.
  const state = Object.fromEntries(FIELDS.map((field) => [field, game[field]]));
  return store(PREFIX + text, { record, scene, pack, ...state, savedAt: Date.now() });
}

/** The game, on this puzzle if one is given, and otherwise on the one that was saved with it. */
export function savedGame(text, puzzle = null) {
  const saved = load(PREFIX + text);
  try {
    const game = new Game(puzzle ?? new Puzzle({ ...saved, text }));
    for (const field of [...FIELDS, "savedAt"]) game[field] = saved[field];
    return isWhole(game) ? game : null;
  } catch {
    return null; // There is none, or it is damaged.
  }
}

function isWhole({ puzzle, cells, moves, position, selected, seconds }) {
  const isCell = ({ digit, marks, tidied = [] }) =>
    [digit ?? [], ...marks, ...tidied].flat().every((x) => puzzle.digits.includes(x));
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

export const isKept = (text) => keysFrom(PREFIX).includes(PREFIX + text);
export const deleteGame = (game) => forget(PREFIX + game.puzzle.text);

/** Call the listener with the text of each game that another tab saves or deletes. */
export function onSavedElsewhere(listener) {
  onChangeElsewhere((key) => key.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}
