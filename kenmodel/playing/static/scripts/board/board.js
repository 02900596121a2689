// A puzzle on the screen: one grid for each layout of cages, all showing the same digits.

import { element } from "../dom.js";
import { cellName, counted, numeral } from "../wording.js";
import { colourCages, placeClues, regionNames, regionsNeedLetters } from "./clues.js";
import { drawWalls } from "./walls.js";

const SPOKEN_FLAGS = {
  given: "given",
  wrong: "wrong",
  faulty: "in a mistake",
  noted: "marked",
  target: "changed by this step",
};
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  #grids = [];
  #flagged = new Map();
  #contents = [];
  #activeGrid = 0;

  /** With `onSelect` the cells can be selected, by pointer and by keyboard. */
  constructor(puzzle, { label, caption, onSelect }) {
    Object.assign(this, { puzzle, onSelect, selected: null });
    const { corners, notes } = placeClues(puzzle);
    this.notes = notes;
    this.markColumns = Math.ceil(Math.sqrt(puzzle.digits.length));
    const frames = puzzle.layouts.map((cages, i) =>
      this.#frame(cages, corners[i], i ? `${label}, twin` : label, caption),
    );
    this.element = element("div", { class: "boards", ...this.#measures() }, ...frames);
    for (const cell of puzzle.cells) this.show(cell, puzzle.givens.get(cell) ?? null);
    this.flag("given", puzzle.givens.keys());
  }

  show(cell, digit, marks = []) {
    const spoken =
      digit === null
        ? `empty${marks.length ? `, marks ${marks.map(numeral).join(" ")}` : ""}`
        : numeral(digit);
    if (this.#contents[cell] === spoken) return;
    this.#contents[cell] = spoken;
    for (const { digitNode, marksNode } of this.#copiesOf(cell)) {
      digitNode.textContent = digit === null ? "" : spoken;
      marksNode.replaceChildren(...(digit === null ? marks.map((x) => this.#mark(x)) : []));
    }
    this.#label(cell);
  }

  showRows(rows) {
    rows.flat().forEach((digit, cell) => this.show(cell, digit));
  }

  /** Give the named state to these cells, and to no others. */
  flag(name, cells = []) {
    const [before, now] = [this.#flagged.get(name) ?? new Set(), new Set(cells)];
    this.#flagged.set(name, now);
    for (const cell of [...before, ...now].filter((x) => before.has(x) !== now.has(x))) {
      for (const { node } of this.#copiesOf(cell)) node.classList.toggle(name, now.has(cell));
      if (name in SPOKEN_FLAGS) this.#label(cell);
    }
  }

  select(cell, { focus = false } = {}) {
    for (const each of [this.selected ?? cell, cell]) {
      for (const { node } of this.#copiesOf(each)) {
        node.tabIndex = each === cell ? 0 : -1;
        node.setAttribute("aria-selected", each === cell);
      }
    }
    const moved = cell !== this.selected;
    this.selected = cell;
    this.flag("selected", [cell]);
    if (focus) {
      this.#grids[this.#activeGrid][cell].node.focus({ preventScroll: true });
      this.scrollTo(cell);
    }
    if (moved) this.onSelect(cell);
  }

  scrollTo(cell) {
    const { node } = this.#grids[this.#activeGrid][cell];
    node.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** The cell that a key leads to from the selected one, or null if it is no such key. */
  destination(key) {
    const { puzzle, selected } = this;
    const [row] = puzzle.place(selected);
    if (key === "Home") return puzzle.index([row, 1]);
    if (key === "End") return puzzle.index([row, puzzle.columns]);
    return key in ARROWS ? (puzzle.step(selected, ...ARROWS[key]) ?? selected) : null;
  }

  #copiesOf = (cell) => this.#grids.map((grid) => grid[cell]);

  #measures() {
    const { rows, columns, digits } = this.puzzle;
    const characters = Math.max(...digits.map((digit) => String(digit).length));
    const markRows = Math.ceil(digits.length / this.markColumns);
    return {
      "--rows": rows,
      "--columns": columns,
      "--mark-rows": markRows,
      "--mark-columns": this.markColumns,
      "--characters": characters,
      // Below this width a cell's marks cannot be read, so the board scrolls instead.
      "--least": `${Math.max(36, 4.75 * this.markColumns * characters)}px`,
    };
  }

  #frame(cages, corners, label, caption) {
    const { puzzle, onSelect } = this;
    const colours = colourCages(puzzle, cages);
    const cageAt = new Map(cages.flatMap((cage) => cage.cells.map((cell) => [cell, cage])));
    const grid = puzzle.cells.map((cell) =>
      this.#cell(cell, cageAt.get(cell), corners.get(cell), colours.get(cell)),
    );
    const number = this.#grids.push(grid) - 1;
    const lines = puzzle
      .rowsOf(grid.map(({ node }) => node))
      .map((nodes) => element("div", { class: "line", role: "row" }, ...nodes));
    const table = element(
      "div",
      { role: onSelect ? "grid" : "table", "aria-label": label },
      ...lines,
    );
    if (onSelect) {
      table.addEventListener("focusin", ({ target }) => {
        this.#activeGrid = number;
        this.select(Number(target.dataset.cell));
      });
    }
    return element(
      "div",
      { class: "frame", tabindex: onSelect ? undefined : 0 },
      element("div", { class: "sheet" }, table, drawWalls(puzzle, cages)),
      caption && element("p", {}, caption),
    );
  }

  #cell(cell, cage, corner, colour) {
    const { puzzle, onSelect } = this;
    const [row, column] = puzzle.place(cell);
    const part = (name, text = "", more = {}) =>
      element("span", { class: name, "aria-hidden": "true", ...more }, text);
    const [digitNode, marksNode] = [part("digit"), part("marks")];
    const node = element(
      "div",
      {
        class: "cell",
        role: onSelect ? "gridcell" : "cell",
        tabindex: onSelect && -1,
        "data-cell": cell,
        "data-colour": colour,
        "data-row": column === 1 && row,
        "data-column": row === 1 && column,
        "--delay": (row + column) / (puzzle.rows + puzzle.columns),
      },
      corner &&
        part("clue", corner.text, { "--span": corner.span, "--length": corner.text.length || 1 }),
      regionsNeedLetters(puzzle) && part("tag", regionNames(puzzle, cell).join("")),
      digitNode,
      marksNode,
    );
    return { node, digitNode, marksNode, setting: this.#setting(cell, cage) };
  }

  /** Each digit has its own place, whatever the other marks. */
  #mark(digit) {
    const place = this.puzzle.digits.indexOf(digit);
    const mark = element("span", {}, numeral(digit));
    const [row, column] = [Math.floor(place / this.markColumns), place % this.markColumns];
    mark.style.gridArea = `${row + 1} / ${column + 1}`;
    return mark;
  }

  /** What the eye takes from walls and signs, in words. */
  #setting(cell, cage) {
    const { puzzle } = this;
    const name = (other) => cellName(puzzle.place(other));
    const others = cage?.cells.filter((other) => other !== cell) ?? [];
    const company =
      others.length > 5 ? counted(others.length, "other cell") : others.map(name).join(" and ");
    return [
      cage && `cage ${cage.spoken || "with no clue"}${company && `, with ${company}`}`,
      ...regionNames(puzzle, cell).map((region) => `region ${region}`),
      ...puzzle.lessThan.filter(([a]) => a === cell).map(([, b]) => `less than ${name(b)}`),
      ...puzzle.lessThan.filter(([, b]) => b === cell).map(([a]) => `more than ${name(a)}`),
    ].filter(Boolean);
  }

  #label(cell) {
    const flags = Object.keys(SPOKEN_FLAGS).filter((name) => this.#flagged.get(name)?.has(cell));
    const state = [this.#contents[cell], ...flags.map((name) => SPOKEN_FLAGS[name])].join(", ");
    const opening = `${cellName(this.puzzle.place(cell))}: ${state}`;
    for (const { node, setting } of this.#copiesOf(cell)) {
      node.setAttribute("aria-label", [opening, ...setting].join("; "));
    }
  }
}
