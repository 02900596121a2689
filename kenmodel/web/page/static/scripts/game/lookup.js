// Judges a grid by the pack's tables. There is no arithmetic here.
//
// `digits` has each cell's entry, or null. A table has a row for each way to fill a rule's cells
// with no repeat in a line.

import { listed, numeral } from "../wording.js";
import { sha256 } from "./sha256.js";

/** The rules with no table, for the server or the solution to judge. */
export const unlistedRules = ({ rules }) =>
  rules.filter(({ kind, rows }) => kind !== "distinct" && !rows);

/** Whether the pack has this full grid: as its solution, or in a contest as a digest. */
export function isKnownSolution({ text, pack }, digits) {
  if (!pack?.digests) return String(pack?.solution?.flat()) === String(digits);
  const digest = sha256(`${text}${digits}`);
  return pack.digests.some((each) => digest.startsWith(each));
}

/** Each is {text, cells, area}. The area of a repeat is the whole line or region that it is in. */
export function mistakesIn(puzzle, digits) {
  const ofKind = (wanted) => puzzle.rules.filter(({ kind }) => (kind === "distinct") === wanted);
  const broken = ofKind(false).map((rule) => ({
    text: rule.rows && !hasRepeat(puzzle, rule, digits) && faultOf(puzzle, rule, digits),
    cells: rule.cells,
    area: rule.cells,
  }));
  return [...ofKind(true).flatMap((x) => repeatsIn(x, digits)), ...broken.filter((x) => x.text)];
}

/** A listed cage's combinations, and those that the entries have ruled out. */
export function combinationsOf(puzzle, cage, digits) {
  const fitting = (entries) => {
    const rows = cage.rows.filter((row) => fits(puzzle, cage, row, entries));
    const sorted = rows.map((row) => row.toSorted((a, b) => a - b));
    return new Map(sorted.map((row) => [String(row), row]));
  };
  const [left, every] = [digits, puzzle.cells.map((x) => puzzle.givens.get(x) ?? null)].map(
    fitting,
  );
  const gone = [...every].filter(([key]) => !left.has(key)).map(([, row]) => row);
  return { possible: [...left.values()], ruled_out: gone, complete: true };
}

function repeatsIn({ name, cells }, digits) {
  const holders = Map.groupBy(cells, (cell) => digits[cell]);
  return [...holders]
    .filter(([digit, places]) => digit !== null && places.length > 1)
    .map(([digit, places]) => ({
      text: `${name} holds ${digit} more than once`,
      cells: places,
      area: cells,
    }));
}

const hasRepeat = (puzzle, { cells }, digits) =>
  cells.some(
    (a) =>
      digits[a] !== null && cells.some((b) => digits[b] === digits[a] && puzzle.peers(a).has(b)),
  );

/** Only a cage is judged before it is full. */
function faultOf(puzzle, rule, digits) {
  const held = rule.cells.map((cell) => digits[cell]).filter((digit) => digit !== null);
  const isFull = held.length === rule.cells.length;
  if (!isFull && rule.kind !== "cage") return null;
  if (rule.rows.some((row) => fits(puzzle, rule, row, digits))) return null;
  const written = listed(held.map(numeral));
  if (rule.kind !== "cage") return `${rule.sentence}, which is not so with ${written}`;
  if (isFull && held.length === 1) return `${rule.name} holds ${written}`;
  if (isFull) return `${rule.name} holds ${written}, which do not make ${numeral(rule.target)}`;
  const own = digits.map((digit, cell) => (rule.cells.includes(cell) ? digit : null));
  const cause = rule.rows.some((row) => fits(puzzle, rule, row, own))
    ? "its empty cells already see the digits that it needs"
    : `no way to fill it ${held.length ? `has ${written} there` : "exists"}`;
  return `${rule.name} can no longer make its target: ${cause}`;
}

/** Whether a table's row keeps the entries, and gives the empty cells digits that no peer holds. */
function fits(puzzle, { cells, ordered }, row, digits) {
  const added = new Map();
  const isFree = (cell, digit) =>
    ![...puzzle.peers(cell)].some((peer) => (added.get(peer) ?? digits[peer]) === digit);
  if (ordered)
    return cells.every((x, i) => (digits[x] === null ? isFree(x, row[i]) : digits[x] === row[i]));
  const rest = [...row];
  for (const cell of cells.filter((x) => digits[x] !== null)) {
    if (!rest.includes(digits[cell])) return false;
    rest.splice(rest.indexOf(digits[cell]), 1);
  }
  const fills = ([cell, ...others], left) =>
    cell === undefined ||
    left.some((digit, i) => {
      if (left.indexOf(digit) < i || !isFree(cell, digit)) return false;
      added.set(cell, digit);
      const isFilled = fills(others, left.toSpliced(i, 1));
      added.delete(cell);
      return isFilled;
    });
  return (
    !hasRepeat(puzzle, { cells }, digits) &&
    fills(
      cells.filter((x) => digits[x] === null),
      rest,
    )
  );
}
