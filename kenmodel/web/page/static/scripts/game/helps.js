// What a player can ask of the solution: a check, a peek, and the whole of it.

import { hasServer, Latest } from "../api.js";
import { Board } from "../board/board.js";
import { button, byId } from "../dom.js";
import { capitalised, cellName, counted, numeral, conflictOf, verdictOf } from "../wording.js";

const PEEK_MILLISECONDS = 2000;
const MOST_NAMED = 6;

export class Helps {
  #asking = new Latest((...message) => this.table.tell(...message));
  #surveying = new Latest(); // Nobody asked, so nobody needs to hear that it failed.
  #solutionBoard = null;

  constructor(table) {
    this.table = table;
  }

  /** Warn of a puzzle that is not sound, before the player has spent time on it. */
  async survey() {
    const { game, puzzle } = this.table;
    let report = puzzle.pack;
    if (hasServer && !["unique", "ambiguous"].includes(report?.verdict)) {
      report = await this.#surveying.ask("check", { puzzle: puzzle.text });
      if (report?.solution && puzzle.pack)
        Object.assign(puzzle.pack, { verdict: report.verdict, solution: report.solution });
    }
    // This may come late, and must not replace a hint that the player is reading.
    if (game.won || game.moves.length > 0 || byId("message").hasChildNodes()) return;
    if (report?.verdict === "unsatisfiable") this.#tellVerdict(report);
    if (report?.verdict === "ambiguous")
      this.table.tell(`${verdictOf(report)[0]} Any of them wins.`);
  }

  /** The server's answer about the board, or null. */
  ask(job, fields = {}) {
    this.table.tell("");
    return this.#asking.ask(job, { ...this.table.question, ...fields }, { notice: "Thinking…" });
  }

  /** Answers about the digits as they were are of no use. */
  cancel() {
    this.#asking.cancel();
  }

  recover() {
    if (this.#asking.wasCutOff) this.table.tell("The server is back.", "good");
    this.#asking.cancel();
    if (this.#surveying.wasCutOff) this.survey();
  }

  stop() {
    this.cancel();
    this.#surveying.cancel();
    this.hideSolution();
  }

  async check() {
    const { table } = this;
    const { game, puzzle } = table;
    const report = await this.#solved({ exactly: true });
    if (!report) return;
    const { wrong } = report;
    const lost = puzzle.cells.filter((cell) => game.hasLostAnswer(cell));
    if (wrong.length > 0) {
      table.tell(`${counted(wrong.length, "entry is", "entries are")} wrong.`, "bad", [
        button("Rewind", () => this.#rewind(wrong)),
        button(wrong.length === 1 ? "Show it" : "Show them", () => this.showWrong(wrong)),
      ]);
    } else if (lost.length > 0) {
      const fault = `the marks of ${counted(lost.length, "cell")} leave out the right digit`;
      table.tell(`No entry is wrong, but ${fault}.`, "bad", [
        button("Refill the marks", () => game.refillMarks(lost) && table.changed()),
        button(lost.length === 1 ? "Show it" : "Show them", () => this.#point(lost)),
      ]);
    } else {
      const toGo = counted(game.cells.length - game.filled, "cell");
      table.tell(`Right so far, with ${toGo} to go.`, "good");
    }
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

  async toggleSolution() {
    if (this.#solutionBoard) return this.hideSolution();
    const report = await this.#solved();
    if (!report) return;
    const caption = report.verdict === "unique" ? "The solution" : "A solution";
    this.#solutionBoard = new Board(this.table.puzzle, { label: caption, caption });
    this.#solutionBoard.showRows(report.solution);
    // The two boards share the room of one, and what is under them stays put.
    byId("stage").style.minHeight = `${byId("stage").getBoundingClientRect().height}px`;
    byId("stage").append(this.#solutionBoard.element);
    byId("solution").setAttribute("aria-pressed", true);
  }

  hideSolution() {
    this.#solutionBoard?.element.remove();
    this.#solutionBoard = null;
    byId("stage").style.minHeight = "";
    byId("solution")?.setAttribute("aria-pressed", false);
  }

  showWrong(cells) {
    const { table } = this;
    const names = cells.slice(0, MOST_NAMED).map((cell) => cellName(table.puzzle.place(cell)));
    if (cells.length > MOST_NAMED) names.push("and more");
    table.tell(`Wrong: ${names.join("; ")}.`, "bad", [button("Rewind", () => this.#rewind(cells))]);
    this.#point(cells);
  }

  #point(cells) {
    this.table.board.flag("crossed", cells);
    this.table.board.scrollTo(cells[0]);
  }

  /** The verdict, a solution and the wrong cells. The server is asked only if the pack cannot say. */
  async #report() {
    const { game, puzzle } = this.table;
    const { verdict, solution } = puzzle.pack ?? {};
    const answer = solution?.flat();
    const wrong = puzzle.cells.filter((x) => ![null, answer?.[x]].includes(game.cells[x].digit));
    if (solution && (verdict === "unique" || wrong.length === 0))
      return { verdict, solution, wrong };
    const reason = "your entries are not those of the one solution that this file holds";
    if (!hasServer) return { verdict, solution, wrong, reason };
    const report = await this.ask("check");
    return report && { ...report, wrong: puzzle.indices(report.wrong) };
  }

  /** A report that has a solution, and with `exactly` a sure list of wrong entries. */
  async #solved({ exactly = false } = {}) {
    const report = await this.#report();
    if (!report) return null;
    this.table.countHelp();
    if (report.solution && !(exactly && report.reason)) return report;
    if (report.verdict === "unsatisfiable") this.#tellVerdict(report);
    else this.table.tell(`That is unknown: ${report.reason}.`);
    return null;
  }

  #tellVerdict(report) {
    this.table.tell(...verdictOf(report));
    this.table.board.flag("noted", this.table.puzzle.indices(conflictOf(report)));
  }

  /** An earlier board may hold a wrong entry that was later put right, so look again. */
  async #rewind(cells) {
    const { table } = this;
    const { game } = table;
    const start = game.position;
    let wrong = cells;
    while (wrong.length > 0 && game.canUndo) {
      game.undoEntries(wrong);
      table.changed();
      wrong = (await this.#report())?.wrong;
      if (!wrong) return;
    }
    if (game.canRedo) table.board.select(game.moves[game.position][0][0], { focus: true });
    table.tell(`Went back ${counted(start - game.position, "move")}. All is right so far.`, "good");
  }
}
