// What a player can ask for: a check, a peek, an explained step, and the solution.

import { Latest } from "../api.js";
import { Board } from "../board/board.js";
import { button, byId } from "../dom.js";
import { settings } from "../settings.js";
import { capitalised, cellName, counted, numeral, conflictOf, verdictOf } from "../wording.js";

const PEEK_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 300;

export class Helps {
  #asking = new Latest((refusal) => this.table.tell(refusal.message, "bad"));
  #surveying = new Latest(() => {}); // Nobody asked, so nobody needs to hear that it failed.
  #solutionBoard = null;
  #questions = 0;

  constructor(table) {
    this.table = table;
  }

  /** Warn of a puzzle that is not sound, before the player has spent time on it. */
  async survey() {
    const report = await this.#surveying.ask("check", { puzzle: this.table.puzzle.text });
    if (this.table.game.won) return;
    if (report?.verdict === "unsatisfiable") this.#tellVerdict(report);
    // This may come late, and must not replace a hint that the player is reading.
    if (report?.verdict === "ambiguous" && !byId("message").hasChildNodes())
      this.table.tell(`${verdictOf(report)[0]} Any of them wins.`);
  }

  /** Answers about the board as it was are of no use after a move. */
  cancel() {
    this.#questions += 1;
    this.#asking.cancel();
  }

  stop() {
    this.cancel();
    this.#surveying.cancel();
    this.#hideSolution();
  }

  async check() {
    const { table } = this;
    const report = await this.#solved({ exactly: true });
    if (!report) return;
    const count = report.wrong.length;
    const toGo = counted(table.game.cells.length - table.game.filled, "cell");
    if (count === 0) return table.tell(`Right so far, with ${toGo} to go.`, "good");
    const show = () => this.#showWrong(report.wrong);
    table.tell(`${counted(count, "entry is", "entries are")} wrong.`, "bad", [
      button("Rewind", () => this.#rewind(report.wrong)),
      button(count === 1 ? "Show it" : "Show them", show),
    ]);
  }

  async peek() {
    const { table } = this;
    const cell = table.game.selected;
    const report = await this.#solved();
    if (!report) return;
    const digit = report.solution.flat()[cell];
    table.announce(`${capitalised(cellName(table.puzzle.place(cell)))} is ${numeral(digit)}.`);
    table.peek(cell, digit, PEEK_MILLISECONDS);
  }

  async explain() {
    const { table } = this;
    const hint = await this.#ask("hint");
    if (!hint) return;
    if (hint.wrong.length > 0) return this.#showWrong(hint.wrong);
    const steps = hint.steps.filter((step) => !this.#isPencilled(step));
    if (steps.length === 0) return table.tell(hint.summary);
    this.#showStep(steps, 0);
  }

  async toggleSolution() {
    if (this.#solutionBoard) return this.#hideSolution();
    const report = await this.#solved();
    if (!report) return;
    const caption = report.verdict === "unique" ? "The solution" : "A solution";
    this.#solutionBoard = new Board(this.table.puzzle, { label: caption, caption });
    this.#solutionBoard.showRows(report.solution);
    byId("stage").append(this.#solutionBoard.element);
    byId("solution").setAttribute("aria-pressed", true);
    this.#solutionBoard.scrollTo(0);
  }

  #hideSolution() {
    this.#solutionBoard?.element.remove();
    this.#solutionBoard = null;
    byId("solution").setAttribute("aria-pressed", false);
  }

  async #ask(job) {
    const { table } = this;
    const question = ++this.#questions;
    table.tell("");
    const slow = () => question === this.#questions && table.tell("Thinking…");
    const notice = setTimeout(slow, PATIENCE_MILLISECONDS);
    const answer = await this.#asking.ask(job, table.question);
    clearTimeout(notice);
    if (!answer) return null;
    table.tell("");
    table.countHelp();
    return answer;
  }

  /** A report that has a solution, and with `exactly` a sure list of wrong entries. */
  async #solved({ exactly = false } = {}) {
    const report = await this.#ask("check");
    if (!report || (report.solution && !(exactly && report.reason))) return report;
    if (report.verdict === "unsatisfiable") this.#tellVerdict(report);
    else this.table.tell(`That is unknown: ${report.reason}.`);
    return null;
  }

  #tellVerdict(report) {
    this.table.tell(...verdictOf(report));
    this.table.board.flag("noted", this.table.puzzle.indices(conflictOf(report)));
  }

  #showWrong(places) {
    const { table } = this;
    const text = `Wrong: ${places.slice(0, 6).map(cellName).join("; ")}`;
    const rewind = button("Rewind", () => this.#rewind(places));
    table.tell(`${text}${places.length > 6 ? "; and more" : ""}.`, "bad", [rewind]);
    table.markWrong(table.puzzle.indices(places));
  }

  /** An earlier board may hold a wrong entry that was later put right, so ask again. */
  async #rewind(places) {
    const { table } = this;
    const { game } = table;
    const start = game.position;
    for (let wrong = places; wrong.length > 0 && game.canUndo;) {
      game.undoEntries(table.puzzle.indices(wrong));
      table.changed();
      wrong = (await this.#asking.ask("check", table.question))?.wrong;
      if (!wrong) return;
    }
    if (game.canRedo) table.board.select(game.moves[game.position][0][0], { focus: true });
    table.tell(`Went back ${counted(start - game.position, "move")}. All is right so far.`, "good");
  }

  /** Whether the player's marks already show this step. */
  #isPencilled({ placed, removed }) {
    const { cells, puzzle } = this.table.game;
    const isGone = ([row, column, digit]) => {
      const { marks } = cells[puzzle.index([row, column])];
      return marks.length > 0 && !marks.includes(digit);
    };
    return placed.length === 0 && removed.length > 0 && removed.every(isGone);
  }

  #showStep(steps, number) {
    const { table } = this;
    const { board, game, puzzle } = table;
    const { technique, text, cells, placed, removed } = steps[number];
    const pairs = (marks) => marks.map((mark) => [puzzle.index(mark), mark[2]]);
    const targets = pairs(placed.length ? placed : removed);
    const apply = () => {
      if (placed.length) game.enter(...targets[0], settings);
      else game.ruleOut(targets);
      table.changed();
    };
    table.tell(technique === "given" ? text : `${capitalised(technique)}: ${text}`, "plain", [
      number + 1 < steps.length && button("Next step", () => this.#showStep(steps, number + 1)),
      targets.length > 0 && button(placed.length ? "Enter it" : "Pencil it in", apply),
      button("Close", () => table.tell("")),
    ]);
    board.flag("noted", puzzle.indices(cells));
    board.flag(
      "target",
      targets.map(([cell]) => cell),
    );
    board.element.classList.add("numbered-lines");
    if (targets.length > 0) board.scrollTo(targets[0][0]);
  }
}
