// Picks a hint for any position out of a file's one explanation, which starts from the blank grid.

import { listed, numeral, shortName } from "../wording.js";

const PLACEMENTS_COMPARED = 12;
/** How a sentence names a cell with its candidates, and how it ends in what cells can be. */
const CANDIDATES = /(?<![+×])r(\d+)c(\d+) \(.*?\)/g;
const CONCLUSION = /(?<!at )r\d+c\d+((, | and )r\d+c\d+)* (cannot|must) be [-−]?\d.*/;

/** The same answer as the server's `hint`: the steps to the cell's digit, or to the nearest. */
export function storedHint(game, cell) {
  const { puzzle, digits } = game;
  const { steps } = puzzle.pack;
  const placing = steps.filter(({ placed }) => placed.length > 0);
  const held = ({ placed: [mark] }) => digits[puzzle.index(mark)];
  const wrong = placing.filter((step) => ![null, step.placed[0][2]].includes(held(step)));
  const isWanted = ({ placed: [mark] }) => cell === null || puzzle.index(mark) === cell;
  const goals = placing.filter((step) => held(step) === null && isWanted(step));
  const open = puzzle.cells.map((x) => (digits[x] === null ? game.candidates(x) : [digits[x]]));
  const paths = goals
    .slice(0, PLACEMENTS_COMPARED)
    .map((goal) => pathTo(steps.slice(0, steps.indexOf(goal) + 1), puzzle, open));
  const [shortest = []] = paths.sort((a, b) => a.length - b.length);
  return {
    steps: shortest.map((step) => onBoard(step, game)),
    wrong: wrong.map(({ placed: [mark] }) => mark),
    summary: "This file has no hint for that: nothing forces another digit.",
  };
}

/** The last step, after those that remove a candidate which it needs gone and the player has. */
function pathTo(steps, puzzle, open) {
  const [path, needed] = [[], new Set()];
  const isNeeded = (mark) => {
    const [cell, digit] = [puzzle.index(mark), mark[2]];
    return open[cell].includes(digit) && [digit, null].some((x) => needed.has(`${cell} ${x}`));
  };
  for (const step of steps.toReversed()) {
    if (path.length > 0 && !step.removed.some(isNeeded)) continue;
    path.unshift(step);
    for (const cell of puzzle.indices(step.cells)) needed.add(`${cell} ${step.digit}`);
  }
  return path;
}

/** A step as it applies to the player's board, whose entries it was written without. */
function onBoard(step, game) {
  const { puzzle, digits } = game;
  const isOpen = (mark) => {
    const cell = puzzle.index(mark);
    return digits[cell] === null && ![...puzzle.peers(cell)].some((x) => digits[x] === mark[2]);
  };
  const removed = step.removed.filter(isOpen);
  const text = reworded(step.text, removed, game);
  if (step.case.length === 0) return { ...step, removed, text };

  // A supposition fails as soon as it rules out an entry.
  const isEntry = (mark) => digits[puzzle.index(mark)] === mark[2];
  const clash = step.case.find((part) => part.removed.some(isEntry));
  const ending = clash ?? step.case.at(-1);
  const isNews = (part) => (part.placed.length ? part.placed : part.removed).some(isOpen);
  const parts = step.case.slice(0, step.case.indexOf(ending)).filter(isNews);
  const chain = parts.map((part) => onBoard(part, game));
  if (!clash) return { ...step, case: [...chain, onBoard(ending, game)] };
  const [[supposed], entry] = [step.removed, clash.removed.find(isEntry)];
  const [name, digit] = [shortName(supposed), numeral(supposed[2])];
  const fault = `rules out your ${numeral(entry[2])} in ${shortName(entry)}`;
  return {
    ...step,
    text: `Suppose ${name} is ${digit}: that ${fault}, so ${name} is not ${digit}.`,
    case: [...chain, { ...clash, text: `${clash.text} That ${fault}.`, placed: [], removed: [] }],
  };
}

/** The sentence with each filled cell's digit for its candidates, and no conclusion about it. */
function reworded(text, removed, { puzzle, digits }) {
  const entryAt = (row, column) => digits[puzzle.index([Number(row), Number(column)])];
  const namesEntry = (words) =>
    [...words.matchAll(/r(\d+)c(\d+)/g)].some(([, row, column]) => entryAt(row, column) !== null);
  const denial = ([name, marks]) => {
    const gone = marks.map((mark) => numeral(mark[2]));
    return `${name} cannot be ${listed(gone, "disjunction")}`;
  };
  const conclusion = `${listed([...Map.groupBy(removed, shortName)].map(denial))}.`;
  return text
    .replace(CANDIDATES, (whole, row, column) => {
      const entry = entryAt(row, column);
      return entry === null ? whole : `r${row}c${column} (${numeral(entry)})`;
    })
    .replace(CONCLUSION, (own) => (removed.length && namesEntry(own) ? conclusion : own));
}
