// A puzzle's shape, from its record in the json format. Cells are numbered in reading order from 0.

import { range } from "./dom.js";
import { numeral, OPERATIONS } from "./wording.js";

export class Puzzle {
  /** `text` is what the server is sent. A cage of a sketch has a ready `clue`. */
  constructor({ text, record }) {
    const { rows, columns } = record;
    Object.assign(this, { text, record, rows, columns });
    this.title = record.title ?? `${rows}×${columns}`;
    this.cells = range(rows * columns);
    this.digits = record.digits ?? range(Math.max(rows, columns), 1);
    this.layouts = [record.cages, record.twin_cages]
      .filter(Boolean)
      .map((cages) => cages.map((cage) => this.#cage(cage)));
    this.givens = new Map((record.givens ?? []).map((x) => [this.index(x.cell), x.digit]));
    this.regions = (record.regions ?? []).map((cells) => this.indices(cells));
    this.lessThan = (record.less_than ?? []).map((cells) => this.indices(cells));
    this.groups = this.#groups();
  }

  index = ([row, column]) => (row - 1) * this.columns + column - 1;
  indices = (places) => places.map(this.index);
  place = (cell) => [Math.floor(cell / this.columns) + 1, (cell % this.columns) + 1];

  /** The cell so many rows down and columns right, if it is on the grid. */
  step(cell, down, right) {
    const [row, column] = this.place(cell);
    const [r, c] = [row + down, column + right];
    return r >= 1 && r <= this.rows && c >= 1 && c <= this.columns ? this.index([r, c]) : null;
  }

  neighbours(cell) {
    const steps = [
      [-1, 0],
      [0, -1],
      [0, 1],
      [1, 0],
    ];
    return steps.map((step) => this.step(cell, ...step)).filter((other) => other !== null);
  }

  /** The cells that may not repeat this one's digit. */
  peers(cell) {
    const seen = new Set(this.groups.filter((group) => group.includes(cell)).flat());
    seen.delete(cell);
    return seen;
  }

  cagesAt(cell) {
    return this.layouts.flat().filter((cage) => cage.cells.includes(cell));
  }

  rowsOf(values) {
    return range(this.rows).map((r) => values.slice(r * this.columns, (r + 1) * this.columns));
  }

  /** A name that is safe for a file. */
  get stem() {
    const words = this.title.replaceAll("×", "x").match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
    return words.join("-").toLowerCase().slice(0, 60);
  }

  #cage({ operation, target, cells, clue }) {
    const { sign, spoken } = OPERATIONS[operation] ?? {};
    return {
      operation,
      cells: this.indices(cells),
      clue: clue ?? numeral(target) + sign,
      spoken: clue ?? `${numeral(target)} ${spoken}`.trim(),
    };
  }

  #groups() {
    const { rows, columns, record } = this;
    const where = (test) => this.cells.filter((cell) => test(...this.place(cell)));
    return [
      ...range(rows, 1).map((row) => where((r) => r === row)),
      ...range(columns, 1).map((column) => where((_, c) => c === column)),
      ...this.regions,
      ...(record.diagonals ? [where((r, c) => r === c), where((r, c) => r + c === rows + 1)] : []),
      ...(record.distinct_cages ? this.layouts.flat().map((cage) => cage.cells) : []),
    ];
  }
}
