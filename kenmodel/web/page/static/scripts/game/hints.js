// A hint, page by page: a nudge, and then each step, with every step of a case split.

import { hasServer } from "../api.js";
import { button, byId, element } from "../dom.js";
import { settings } from "../settings.js";
import { capitalised, numeral, shortName } from "../wording.js";
import { storedHint } from "./stored-hints.js";

export class Hints {
  #pages = [];
  #at = 0;

  constructor(controller) {
    this.controller = controller;
  }

  get isOpen() {
    return this.#pages.length > 0;
  }

  /** Start a hint, or turn the page of the one that is open. */
  explain() {
    if (this.isOpen) this.#turnTo(Math.min(this.#at + 1, this.#pages.length - 1));
    else this.#start(null);
  }

  close() {
    this.#pages = [];
  }

  /** Show the page again, on the marks as they now are. */
  redraw() {
    this.#turnTo(this.#at, { isTurned: false });
  }

  async #start(cell) {
    const { controller } = this;
    const { game, helps, puzzle } = controller;
    if (cell !== null && game.cells[cell].digit !== null)
      return controller.tell("That cell is filled. Select an empty one, and ask again.");
    const fields = cell === null ? {} : { cell: puzzle.place(cell) };
    const hint = hasServer ? await helps.ask("hint", fields) : storedHint(game, cell);
    if (!hint) return;
    controller.countHelp();
    if (hint.wrong.length > 0) return helps.showWrong(puzzle.indices(hint.wrong));
    const steps = hint.steps.filter((step) => !this.#isPencilled(step));
    if (steps.length === 0) return controller.tell(hint.summary);
    const [{ nudge, cells, case: split, removed }] = steps;
    const opening = { text: nudge, cells: split.length ? removed : cells, shown: [], gone: [] };
    this.#pages = [opening, ...pagesOf(steps)];
    this.#turnTo(0);
  }

  /** Whether the player's marks already show this step. */
  #isPencilled({ placed, removed }) {
    const { game } = this.controller;
    const isGone = (mark) => {
      const cell = game.puzzle.index(mark);
      const { marks } = game.cells[cell];
      return marks.length > 0 && !marks.includes(mark[2]) && !game.hasLostAnswer(cell);
    };
    return placed.length === 0 && removed.length > 0 && removed.every(isGone);
  }

  #turnTo(at, { isTurned = true } = {}) {
    const { controller } = this;
    const { board, puzzle } = controller;
    const pages = this.#pages;
    const { text, cells, shown, gone, step } = pages[at];
    const targets = puzzle.indices(step?.placed.length ? step.placed : gone);
    controller.tell(text, "plain", this.#buttons(at), { takesFocus: isTurned });
    [this.#pages, this.#at] = [pages, at];
    byId("message").firstChild.classList.add("pager");
    if (gone.length > 0)
      byId("message").lastChild.append(element("span", { class: "gone" }, inWords(gone)));
    board.flag("noted", puzzle.indices(cells));
    board.flag("target", targets);
    board.element.classList.add("numbered-lines");
    controller.overlay(this.#pairs(shown), this.#pairs(gone));
    if (isTurned && cells.length > 0) board.scrollTo(targets[0] ?? puzzle.index(cells[0]));
  }

  /** The hint's buttons. There are always four, so that none moves between pages. */
  #buttons(at) {
    const { controller } = this;
    const { step } = this.#pages[at];
    const offer = (label, isUsable, isPrimary, action) =>
      button(label, () => isUsable && action(), {
        class: isUsable && isPrimary && "primary",
        "aria-disabled": String(!isUsable),
      });
    const hasNext = at + 1 < this.#pages.length;
    const changes = Boolean(step) && step.placed.length + step.removed.length > 0;
    return [
      at === 0
        ? button("This cell", () => this.#start(controller.game.selected), {
            title: "A hint for the selected cell",
          })
        : button("Back", () => this.#turnTo(at - 1)),
      offer(at ? "Next step" : "Show me", hasNext, true, () => this.#turnTo(at + 1)),
      offer(step?.placed.length ? "Enter it" : "Pencil it in", changes, !hasNext, () =>
        this.#apply(at),
      ),
      button("Close", () => controller.tell("")),
    ];
  }

  #apply(at) {
    const { controller } = this;
    const pages = this.#pages;
    const { placed, removed } = pages[at].step;
    if (placed.length) controller.game.enter(...this.#pairs(placed)[0], settings);
    else controller.game.ruleOut(this.#pairs(removed));
    controller.changed();
    if (at + 1 === pages.length || controller.game.won) return;
    this.#pages = pages;
    this.#turnTo(at + 1);
  }

  #pairs = (marks) => marks.map((mark) => [this.controller.puzzle.index(mark), mark[2]]);
}

/** A page has `shown` digits and `gone` candidates to draw, and a `step` if it can be applied. */
function pagesOf(steps) {
  const worded = ({ technique, text }) =>
    technique === "given" ? text : `${capitalised(technique)}: ${text}`;
  const goneBy = ({ placed, removed }) => (placed.length ? [] : removed);
  return steps.flatMap((step, i) => {
    const count = `Step ${i + 1} of ${steps.length}`;
    const shown = steps.slice(0, i).flatMap(({ placed }) => placed);
    const page = { ...step, text: `${count}. ${worded(step)}`, shown, gone: goneBy(step), step };
    if (step.case.length === 0) return [page];
    const [supposed] = step.removed;
    const supposing = `supposing that ${shortName(supposed)} is ${numeral(supposed[2])}`;
    const trial = step.case.map((each, j) => ({
      text: `${count}, ${supposing}, part ${j + 1} of ${step.case.length}. ${worded(each)}`,
      cells: each.cells,
      shown: [...shown, supposed, ...step.case.slice(0, j + 1).flatMap(({ placed }) => placed)],
      gone: goneBy(each),
    }));
    return [...trial, page];
  });
}

function inWords(marks) {
  const byCell = [...Map.groupBy(marks, shortName)];
  const parts = byCell.map(([name, own]) => `${name}: ${own.map((x) => numeral(x[2])).join(" ")}`);
  return `Candidates that go · ${parts.join(" · ")}`;
}
