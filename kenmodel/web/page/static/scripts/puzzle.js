// A puzzle as the server describes it. Cells are numbered in reading order from 0.

import { range } from "./dom.js";

export class Puzzle {
  #peers = [];

  /** `text` is what the server is sent. Older saved games have no pack, and the oldest no scene. */
  constructor({ text, record, scene, pack = null }) {
    const { rows, columns } = record;
    Object.assign(this, { text, record, scene, pack, rows, columns });
    this.title = record.title ?? `${rows}×${columns}`;
    this.cells = range(rows * columns);
    this.digits = record.digits ?? range(Math.max(rows, columns), 1);
    this.givens = new Map((record.givens ?? []).map((x) => [this.index(x.cell), x.digit]));
    this.groups = (scene?.groups ?? []).map(this.indices);
    this.cages = (scene?.layouts ?? [])
      .flatMap(({ cages }) => cages)
      .map(({ cells, clue }) => ({ cells: this.indices(cells), clue }));
    this.rules = (pack?.rules ?? []).map((rule) => ({
      ...rule,
      cells: this.indices(rule.cells),
      rows: pack.tables[rule.table] ?? null,
    }));
  }

  /** Each cell's digit, if there is known to be just one solution and the pack has it. */
  get answer() {
    return (this.pack?.verdict === "unique" && this.pack.solution?.flat()) || null;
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

  /** The cells that may not repeat this one's digit. */
  peers(cell) {
    const seen = () => this.groups.filter((group) => group.includes(cell)).flat();
    return (this.#peers[cell] ??= new Set(seen().filter((other) => other !== cell)));
  }

  cagesAt(cell) {
    return this.cages.filter((cage) => cage.cells.includes(cell));
  }

  rowsOf(values) {
    return range(this.rows).map((r) => values.slice(r * this.columns, (r + 1) * this.columns));
  }

  /** A name that is safe for a file. */
  get stem() {
    const words = this.title.replaceAll("×", "x").match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
    return words.join("-").toLowerCase().slice(0, 60);
  }
}
