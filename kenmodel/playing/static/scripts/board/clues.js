// Where a layout's clues, colours and region letters go.

import { capitalised, cellName } from "../wording.js";

const CHARACTERS_A_CELL = 7;
const COLOURS = 6;

/** The connected pieces of some cells, each in reading order. */
export function piecesOf(puzzle, cells) {
  const unseen = new Set(cells);
  const pieces = [];
  for (const first of cells) {
    if (!unseen.delete(first)) continue;
    const piece = [first];
    for (const cell of piece)
      piece.push(...puzzle.neighbours(cell).filter((x) => unseen.delete(x)));
    pieces.push(piece.sort((a, b) => a - b));
  }
  return pieces;
}

/**
 * For each layout, the clue in each corner and how many cells it may run over; and the notes that
 * go under the board. Further pieces of a disconnected cage repeat the clue in brackets.
 */
export function placeClues(puzzle) {
  const notes = [];
  const corners = puzzle.layouts.map((cages) => {
    const placed = new Map();
    for (const cage of cages) {
      const starts = piecesOf(puzzle, cage.cells).map(([corner]) => corner);
      const spans = starts.map((corner) => spanFrom(puzzle, cage, corner));
      let clue = cage.clue;
      if (clue.length > CHARACTERS_A_CELL * Math.min(...spans)) {
        clue = `#${notes.length + 1}`;
        notes.push(`${clue} is ${cage.clue}`);
      }
      starts.forEach((corner, i) => {
        placed.set(corner, { text: i ? `(${clue})` : clue, span: spans[i] });
      });
    }
    return placed;
  });
  for (const pair of puzzle.lessThan.filter((each) => !fitsOnWall(puzzle, each))) {
    const [smaller, larger] = pair.map((cell) => cellName(puzzle.place(cell)));
    notes.push(`${capitalised(smaller)} is less than ${larger}.`);
  }
  if (regionsNeedLetters(puzzle)) notes.push("No digit repeats among cells with the same letter.");
  else if (puzzle.regions.length > 0) notes.push("No digit repeats within an outlined region.");
  return { corners, notes };
}

/** A clue runs on along its cage, until it would meet a region's letter or a sign. */
function spanFrom(puzzle, cage, corner) {
  for (let span = 1; ; span += 1) {
    const cell = puzzle.step(corner, 0, span - 1);
    const above = puzzle.step(cell, -1, 0);
    const hasSign = puzzle.lessThan.some((pair) => pair.includes(cell) && pair.includes(above));
    const letters = regionsNeedLetters(puzzle) ? regionNames(puzzle, cell).join("").length : 0;
    if (hasSign || letters) return span - Math.min(0.6, Math.max(0.32, 0.14 * letters));
    if (!cage.cells.includes(puzzle.step(cell, 0, 1))) return span;
  }
}

export function fitsOnWall(puzzle, [smaller, larger]) {
  const isContradicted = puzzle.lessThan.some(([a, b]) => a === larger && b === smaller);
  return puzzle.neighbours(smaller).includes(larger) && !isContradicted;
}

const lettered = new WeakMap();

/** Outlines alone are clear only for connected regions that tile the grid. */
export function regionsNeedLetters(puzzle) {
  if (!lettered.has(puzzle)) {
    const cells = puzzle.regions.flat();
    const tile = cells.length === puzzle.cells.length && new Set(cells).size === cells.length;
    const connected = puzzle.regions.every((region) => piecesOf(puzzle, region).length === 1);
    lettered.set(puzzle, cells.length > 0 && !(tile && connected));
  }
  return lettered.get(puzzle);
}

export function regionNames(puzzle, cell) {
  const name = (number) => (number < 26 ? String.fromCharCode(97 + number) : `(${number + 1})`);
  return puzzle.regions.flatMap((region, number) => (region.includes(cell) ? [name(number)] : []));
}

/** A colour for each caged cell, the least used of those that no touching cage has. */
export function colourCages(puzzle, cages) {
  const colourAt = new Map();
  const uses = Array(COLOURS).fill(0);
  for (const { cells } of cages) {
    const taken = new Set(cells.flatMap((x) => puzzle.neighbours(x)).map((x) => colourAt.get(x)));
    const cost = (colour) => uses[colour] + (taken.has(colour) ? cages.length : 0);
    const [colour] = [...uses.keys()].sort((a, b) => cost(a) - cost(b));
    uses[colour] += 1;
    for (const cell of cells) colourAt.set(cell, colour);
  }
  return colourAt;
}
