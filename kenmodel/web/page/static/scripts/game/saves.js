// Games in the browser's storage, one for each puzzle, under its text.
//
// One-file games may all share a storage, so each puts its identity before the text.

import { hasServer } from "../api.js";
import { Puzzle } from "../puzzle.js";
import { forget, keysFrom, load, onChangeElsewhere, store } from "../storage.js";
import { Game } from "./game.js";
import { sha256 } from "./sha256.js";

const PREFIX = "game.";
const KEY = /^game\.(file \w+\n)?(.*)$/s;
const FIELDS = [
  "cells",
  "moves",
  "position",
  "bookmark",
  "selected",
  "seconds",
  "helps",
  "sawCombinations",
  "won",
  "startedFrom",
  "recipe",
];

let owner = "";

const keyOf = (text, file = owner) => PREFIX + file + text;

/**
 * Keep games apart from those of any file with other contents.
 *
 * A file takes over the games of the one that it replaced at its address. Failing that, it takes
 * those that name no file, as the first releases saved them, but a contest none helped or won.
 */
export function saveForFile({ title, helps, games }) {
  const identity = [title, helps, games.map(({ text, position }) => [text, position])];
  owner = `file ${sha256(JSON.stringify(identity)).slice(0, 16)}\n`;
  const hasAddress = location.pathname.startsWith("/"); // A frame's `srcdoc` has none.
  const address = `${helps ? "file" : "contest"}.${location.pathname}`;
  const replaced = load(address)?.owner ?? owner;
  for (const { text } of games) {
    const [own, earlier, unowned] = [owner, replaced, ""].map((file) => load(keyOf(text, file)));
    const isFair = helps || !(unowned?.helps || unowned?.won);
    if (earlier?.savedAt > (own?.savedAt ?? 0)) store(keyOf(text), earlier);
    else if (!own && unowned && isFair) store(keyOf(text), unowned);
  }
  if (hasAddress) store(address, { owner });
}

/** Returns why the game could not be kept, if it could not. */
export function saveGame(game) {
  const { text, record, scene } = game.puzzle;
  const pack = hasServer ? game.puzzle.pack : null; // A file has its own, with all its hints.
  const state = Object.fromEntries(FIELDS.map((field) => [field, game[field]]));
  return store(keyOf(text), { record, scene, pack, ...state, savedAt: Date.now() });
}

/** The game, on this puzzle if one is given, and otherwise on the one that was saved with it. */
export function savedGame(text, puzzle = null, file = owner) {
  const saved = load(keyOf(text, file));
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

/** Those of every file, the latest first. */
export function savedGames() {
  const keys = keysFrom(PREFIX).map((key) => KEY.exec(key));
  const games = keys.map(([, file = "", text]) => savedGame(text, null, file));
  return games.filter(Boolean).sort((a, b) => b.savedAt - a.savedAt);
}

export const isKept = (text) => keysFrom(PREFIX).includes(keyOf(text));
export const deleteGame = (game) => forget(keyOf(game.puzzle.text));

/** Call the listener with the text of each game that another tab saves or deletes. */
export function onSavedElsewhere(listener) {
  onChangeElsewhere((key) => {
    const [, file = "", text] = KEY.exec(key) ?? [];
    if (text && file === owner) listener(text);
  });
}
