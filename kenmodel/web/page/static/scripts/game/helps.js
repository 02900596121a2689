// What a player can ask of the solution: a check, a peek, and the whole of it.

import { hasServer, LatestRequest } from "../api.js";
import { Board } from "../board/board.js";
import { button, byId } from "../dom.js";
import { capitalised, cellName, counted, numeral, conflictOf, verdictOf } from "../wording.js";

const PEEK_MILLISECONDS = 2000;
const MOST_NAMED = 6;

export class Helps {
  #asking = new LatestRequest((...message) => this.controller.tell(...message));
  #verifying = new LatestRequest(); // Nobody asked, so nobody needs to hear that it failed.
  #solutionBoard = null;

  constructor(controller) {
    this.controller = controller;
  }

  /** Warn of a puzzle that is not sound, before the player has spent time on it. */
  async warnIfUnsound() {
    const { game, puzzle } = this.controller;
    let report = puzzle.pack;
    if (hasServer && !["unique", "ambiguous"].includes(report?.verdict)) {
      report = await this.#verifying.ask("check", { puzzle: puzzle.text });
      if (report?.solution && puzzle.pack)
        Object.assign(puzzle.pack, { verdict: report.verdict, solution: report.solution });
    }
    // This may come late, and must not replace a hint that the player is reading.
    if (game.won || game.moves.length > 0 || byId("message").hasChildNodes()) return;
    if (report?.verdict === "unsatisfiable") this.#tellVerdict(report);
    if (report?.verdict === "ambiguous")
      this.controller.tell(`${verdictOf(report)[0]} Any of them wins.`);
  }

  /** The server's answer about the board, or null. */
  ask(job, fields = {}) {
    this.controller.tell("");
    return this.#asking.ask(
      job,
      { ...this.controller.requestFields, ...fields },
      { notice: "Thinking…" },
    );
  }

  /** Drop the pending request, whose answer would be about an earlier grid. */
  cancel() {
    this.#asking.cancel();
  }

  recover() {
    if (this.#asking.wasCutOff) this.controller.tell("The server is back.", "good");
    this.#asking.cancel();
    if (this.#verifying.wasCutOff) this.warnIfUnsound();
  }

  stop() {
    this.cancel();
    this.#verifying.cancel();
    this.hideSolution();
  }

  async check() {
    const report = await this.#solved({ exactly: true });
    if (report) this.#tellProgress(report);
  }

  async peek() {
    const { controller } = this;
    const cell = controller.game.selected;
    const report = await this.#solved();
    if (!report) return;
    const digit = report.solution.flat()[cell];
    controller.announce(
      `${capitalised(cellName(controller.puzzle.place(cell)))} is ${numeral(digit)}.`,
    );
    controller.peek(cell, digit, PEEK_MILLISECONDS);
  }

  async toggleSolution() {
    if (this.#solutionBoard) return this.hideSolution();
    const report = await this.#solved();
    if (!report) return;
    const caption = report.verdict === "unique" ? "The solution" : "A solution";
    this.#solutionBoard = new Board(this.controller.puzzle, { label: caption, caption });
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
    const { controller } = this;
    const names = cells.slice(0, MOST_NAMED).map((cell) => cellName(controller.puzzle.place(cell)));
    if (cells.length > MOST_NAMED) names.push("and more");
    controller.tell(`Wrong: ${names.join("; ")}.`, "bad", [this.#rewinding(cells)]);
    this.#point(cells);
  }

  #rewinding = (cells) => button("Rewind", () => this.#rewind(cells), { class: "primary" });

  /** Say whether the entries and the marks are right. Every such claim is made here. */
  #tellProgress({ verdict, solution, wrong }, opening = "") {
    const { controller } = this;
    const { game, puzzle } = controller;
    const tell = (text, ...rest) => controller.tell(opening + text, ...rest);
    const showing = (cells, show) => button(cells.length === 1 ? "Show it" : "Show them", show);
    const lost = puzzle.cells.filter((cell) => game.hasLostAnswer(cell, solution.flat()));
    if (wrong.length > 0) {
      tell(`${counted(wrong.length, "entry is", "entries are")} wrong.`, "bad", [
        this.#rewinding(wrong),
        showing(wrong, () => this.showWrong(wrong)),
      ]);
    } else if (lost.length === 0) {
      const toGo = counted(game.cells.length - game.filled, "cell");
      tell(`Right so far, with ${toGo} to go.`, "good");
    } else if (verdict === "unique") {
      const fault = `the marks of ${counted(lost.length, "cell")} leave out the right digit`;
      const refill = () => game.refillMarks(lost) && controller.changed();
      tell(`No entry is wrong, but ${fault}.`, "bad", [
        button("Refill the marks", refill, { class: "primary" }),
        showing(lost, () => this.#point(lost)),
      ]);
    } else {
      tell("No entry is wrong. Marks are judged only in a puzzle with one solution.");
    }
  }

  #point(cells) {
    this.controller.board.flag("crossed", cells);
    this.controller.board.scrollTo(cells[0]);
  }

  /** The verdict, a solution and the wrong cells. The server is asked only if the pack cannot say. */
  async #report() {
    const { game, puzzle } = this.controller;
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
  async #solved({ exactly = false, isHelp = true } = {}) {
    const report = await this.#report();
    if (!report) return null;
    if (isHelp) this.controller.countHelp();
    if (report.solution && !(exactly && report.reason)) return report;
    if (report.verdict === "unsatisfiable") this.#tellVerdict(report);
    else this.controller.tell(`That is unknown: ${report.reason}.`);
    return null;
  }

  #tellVerdict(report) {
    this.controller.tell(...verdictOf(report));
    this.controller.board.flag("noted", this.controller.puzzle.indices(conflictOf(report)));
  }

  /** An earlier board may hold a wrong entry that was later put right, so look again. */
  async #rewind(cells) {
    const { controller } = this;
    const { game } = controller;
    const start = game.position;
    let report = { wrong: cells };
    do {
      game.undoEntries(report.wrong);
      controller.changed();
      report = await this.#solved({ exactly: true, isHelp: false });
      if (!report) return;
    } while (report.wrong.length > 0 && game.canUndo);
    if (game.canRedo) controller.board.select(game.moves[game.position][0][0], { focus: true });
    this.#tellProgress(report, `Went back ${counted(start - game.position, "move")}. `);
  }
}
