// A puzzle while it is being drawn. Cages are {cells, clue}, with cells as [row, column].
//
// A cage keeps the cells that a smaller size cuts off, so that they return with a larger one.
// A sketch that came from a picture has a `reading`: {id, entries, givens, doubts}.
// `rules` are lines of the grid format, such as a Killer's boxes.

import { range } from "../dom.js";
import { Puzzle } from "../puzzle.js";
import { cellName, shortName } from "../wording.js";

const COLOURS = 8;
const REACH = 0.41; // From a cell's centre to a dashed outline.
const SIDES = [-1, 1].flatMap((way) => [
  [way, 0],
  [0, way],
]);
const SIGNS = { x: "×", X: "×", "*": "×", "/": "÷", ":": "÷", "-": "−", "%": "mod" };

const isAt =
  ([row, column]) =>
  ([r, c]) =>
    r === row && c === column;

/** Lines just within a cage's edge, each from one place to another. */
function outlineOf(cells) {
  const has = (row, column) => cells.some(isAt([row, column]));
  const side = ([r, c], [down, right]) =>
    [-1, 1].map((way) => {
      const [y, x] = [way * right, way * down];
      const goesOn = has(r + y, c + x);
      const along = !goesOn ? REACH : has(r + y + down, c + x + right) ? 1 - REACH : 0.5;
      return [r + REACH * down + along * y, c + REACH * right + along * x];
    });
  return cells.flatMap(([r, c]) =>
    SIDES.filter(([down, right]) => !has(r + down, c + right)).map((to) => side([r, c], to)),
  );
}

export class Sketch {
  #past = [];

  constructor({ size = 6, digits = "", rules = "", cages = [], reading = null } = {}) {
    Object.assign(this, { size, digits, rules, cages, reading });
  }

  /** Make the present state the one that `undo` returns to. */
  remember() {
    this.#past.push(structuredClone({ ...this }));
  }

  undo() {
    Object.assign(this, this.#past.pop());
  }

  cageAt(place) {
    return this.cages.find(({ cells }) => cells.some(isAt(place)));
  }

  /** The cage on a cell, which is a new one if it had none. */
  claim(place) {
    if (!this.cageAt(place)) this.cages.push({ cells: [place], clue: "" });
    return this.cageAt(place);
  }

  /** Add a cell to a cage, taking it from any other. */
  grow(cage, place) {
    if (this.cageAt(place) === cage) return;
    for (const other of this.cages) other.cells = other.cells.filter((cell) => !isAt(place)(cell));
    this.cages = this.cages.filter(({ cells }) => cells.length > 0);
    cage.cells = [...cage.cells, place].sort(([r1, c1], [r2, c2]) => r1 - r2 || c1 - c2);
  }

  setClue(place, typed) {
    this.claim(place).clue = [...typed.replace(/[\s#]/g, "")].map((x) => SIGNS[x] ?? x).join("");
  }

  remove(place) {
    const cage = this.cageAt(place);
    this.cages = this.cages.filter((each) => each !== cage);
  }

  /** A doubt is settled once a cage that it concerns has been changed. */
  get doubts() {
    return this.#read?.doubts.filter(({ cells, was }) => this.#cagesOn(cells) === was) ?? [];
  }

  /** The digits in the picture. */
  get position() {
    return (this.#read?.entries ?? []).flatMap((row, r) =>
      row.flatMap((digit, c) => (digit ? [{ cell: [r + 1, c + 1], digit, marks: [] }] : [])),
    );
  }

  /** Those of them that belong to the puzzle. */
  get givens() {
    return this.position.filter(({ cell }) => this.reading.givens?.some(isAt(cell)));
  }

  hasEntryAt(place) {
    return this.position.some(({ cell }) => isAt(place)(cell));
  }

  eraseEntry([row, column]) {
    this.reading.entries[row - 1][column - 1] = null;
  }

  takeReading({ cages, rules, entries, givens, doubts }, id) {
    Object.assign(this, { size: entries.length, digits: "", rules, cages: structuredClone(cages) });
    const dated = doubts.map((doubt) => ({ ...doubt, was: this.#cagesOn(doubt.cells) }));
    this.reading = { id, entries: structuredClone(entries), givens, doubts: dated };
  }

  dismiss(doubt) {
    this.reading.doubts = this.reading.doubts.filter((each) => each !== doubt);
  }

  get #read() {
    return this.reading?.entries.length === this.size ? this.reading : null;
  }

  #cagesOn(cells) {
    return JSON.stringify(cells.map((cell) => this.cageAt(cell)));
  }

  /** A cage's cells that are on the grid. */
  cellsOf({ cells }) {
    return cells.filter((cell) => Math.max(...cell) <= this.size);
  }

  /** The cages that have a clue, in the order of their lines at the end of `text`. */
  get clued() {
    return this.cages.filter((cage) => cage.clue && this.cellsOf(cage).length > 0);
  }

  get cellsToDo() {
    return this.size ** 2 - this.clued.flatMap((cage) => this.cellsOf(cage)).length;
  }

  /** In the grid format, with the cells that are still to do in no cage. */
  get text() {
    const labels = new Map(this.clued.map((cage, i) => [cage, `c${i + 1}`]));
    const line = (row) => range(this.size, 1).map((c) => labels.get(this.cageAt([row, c])) ?? ".");
    return [
      `size: ${this.size}x${this.size}`,
      ...(this.digits.trim() ? [`digits: ${this.digits}`] : []),
      ...this.givens.map(({ cell, digit }) => `givens: ${shortName(cell)}=${digit}`),
      `${this.rules}\n`,
      ...range(this.size, 1).map((row) => line(row).join(" ")),
      ...this.clued.map((cage) => `${labels.get(cage)} ${cage.clue}`),
    ].join("\n");
  }

  /**
   * For the board. The server cannot give it a scene, since its clues may be half typed.
   * Any `regions` take the heavy walls, and the cages are then dashed.
   */
  puzzleWith(regions) {
    const { size } = this;
    const cages = this.cages
      .map((cage) => ({ cells: this.cellsOf(cage), clue: cage.clue }))
      .filter(({ cells }) => cells.length > 0);
    const spoken = range(size ** 2).map((cell) => {
      const place = [Math.floor(cell / size) + 1, (cell % size) + 1];
      const cage = cages.find(({ cells }) => cells.some(isAt(place)));
      const others = cage?.cells.filter((other) => !isAt(place)(other)).map(cellName) ?? [];
      const company = others.length > 5 ? `${others.length} other cells` : others.join(" and ");
      return cage && `cage ${cage.clue || "with no clue"}${company && `, with ${company}`}`;
    });
    const coloured = cages.map(({ cells }, i) => ({ cells, colour: i % COLOURS }));
    const walled = regions.map((cells) => ({ cells: this.cellsOf({ cells }) }));
    const dashed = (area) => ({ ...area, outline: outlineOf(area.cells) });
    const layout = {
      cages,
      areas: walled.length > 0 ? walled : coloured,
      dashed: walled.length > 0 ? coloured.map(dashed) : [],
      clues: cages.map(({ cells, clue }) => ({ cell: cells[0], text: clue, span: 1 })),
      spoken,
    };
    const scene = { layouts: [layout], marks: [], tags: [], margins: {} };
    return new Puzzle({ record: { rows: size, columns: size }, scene });
  }

  /** The cage whose clue is on this line of `text`. */
  cageOnLine(line) {
    return this.clued[line - 1 - (this.text.split("\n").length - this.clued.length)];
  }
}
