// A puzzle on the screen: one grid for each layout of cages, all showing the same digits.

import { element } from "../dom.js";
import { cellName, numeral } from "../wording.js";
import { dashedCages, drawWalls } from "./walls.js";

const SPOKEN_FLAGS = {
  given: "given",
  wrong: "wrong",
  crossed: "not the answer",
  faulty: "in a mistake",
  noted: "marked",
  doubted: "in doubt",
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
    this.markColumns = Math.ceil(Math.sqrt(puzzle.digits.length));
    const frames = puzzle.scene.layouts.map((layout, i) =>
      this.#frame(layout, i ? `${label}, twin` : label, caption),
    );
    this.element = element("div", { class: "boards", ...this.#measures() }, ...frames);
    for (const cell of puzzle.cells) this.show(cell, puzzle.givens.get(cell) ?? null);
    this.flag("given", puzzle.givens.keys());
  }

  /** Show a cell's digit, or else its pencil marks. Those in `gone` are struck out. */
  show(cell, digit, marks = [], gone = []) {
    const named = (name, some) => (some.length ? `, ${name} ${some.map(numeral).join(" ")}` : "");
    const spoken =
      digit === null ? `empty${named("marks", marks)}${named("struck out", gone)}` : numeral(digit);
    if (this.#contents[cell] === spoken) return;
    this.#contents[cell] = spoken;
    for (const { digitNode, marksNode } of this.#copiesOf(cell)) {
      digitNode.textContent = digit === null ? "" : spoken;
      marksNode.replaceChildren(...(digit === null ? marks.map((x) => this.#mark(x, gone)) : []));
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

  /** Scroll the cell to the middle of the board's frame, without moving the page. */
  centreOn(cell) {
    const { node } = this.#grids[this.#activeGrid][cell];
    const frame = node.closest(".frame");
    const [inner, outer] = [node, frame].map((each) => each.getBoundingClientRect());
    frame.scrollBy(
      inner.x + inner.width / 2 - outer.x - outer.width / 2,
      inner.y + inner.height / 2 - outer.y - outer.height / 2,
    );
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
    const { rows, columns, digits, scene } = this.puzzle;
    const characters = Math.max(...digits.map((digit) => String(digit).length));
    const markRows = Math.ceil(digits.length / this.markColumns);
    return {
      "--rows": rows,
      "--columns": columns,
      ...Object.fromEntries(
        Object.entries(scene.margins).map(([side, has]) => [`--${side}-room`, has ? 0.6 : 0]),
      ),
      "--mark-rows": markRows,
      "--mark-columns": this.markColumns,
      "--characters": characters,
      // Below this width a cell's marks cannot be read, so the board scrolls instead.
      "--least": `${Math.max(26, 5.5 * this.markColumns * characters)}px`,
    };
  }

  #frame(layout, label, caption) {
    const { puzzle, onSelect } = this;
    const parts = puzzle.cells.map((cell) => ({ spoken: layout.spoken[cell] }));
    const at = (place) => parts[puzzle.index(place)];
    for (const corner of layout.clues) at(corner.cell).corner = corner;
    for (const { cell, text } of puzzle.scene.tags) at(cell).tag = text;
    for (const { cells, colour } of [...layout.areas, ...dashedCages(layout)])
      for (const cell of cells) at(cell).colour = colour;
    const grid = puzzle.cells.map((cell) => this.#cell(cell, parts[cell]));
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
    const sheet = dashedCages(layout).length ? "sheet dashed-cages" : "sheet";
    return element(
      "div",
      { class: "frame", tabindex: onSelect ? undefined : 0 },
      element("div", { class: sheet }, table, drawWalls(puzzle, layout)),
      caption && element("p", {}, caption),
    );
  }

  #cell(cell, { corner, colour, tag, spoken }) {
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
      tag && part("tag", tag),
      digitNode,
      marksNode,
    );
    return { node, digitNode, marksNode, spoken };
  }

  /** Each digit has its own place, whatever the other marks. */
  #mark(digit, gone) {
    const place = this.puzzle.digits.indexOf(digit);
    const text = numeral(digit);
    const look = { class: gone.includes(digit) && "struck", "--length": text.length };
    const mark = element("span", look, text);
    const [row, column] = [Math.floor(place / this.markColumns), place % this.markColumns];
    mark.style.gridArea = `${row + 1} / ${column + 1}`;
    return mark;
  }

  #label(cell) {
    const flags = Object.keys(SPOKEN_FLAGS).filter((name) => this.#flagged.get(name)?.has(cell));
    const state = [this.#contents[cell], ...flags.map((name) => SPOKEN_FLAGS[name])].join(", ");
    const opening = `${cellName(this.puzzle.place(cell))}: ${state}`;
    for (const { node, spoken } of this.#copiesOf(cell)) {
      node.setAttribute("aria-label", [opening, spoken].filter(Boolean).join("; "));
    }
  }
}
