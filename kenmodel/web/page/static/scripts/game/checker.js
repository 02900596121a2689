// Mistakes, combinations and the win: from the pack, and from the server for what that lacks.

import { hasServer, LatestRequest } from "../api.js";
import { byId, element } from "../dom.js";
import { isOn } from "../settings.js";
import { counted, numeral, sentence } from "../wording.js";
import { combinationsOf, isKnownSolution, mistakesIn, unlistedRules } from "./lookup.js";

const MOST_COMBINATIONS = 200;

export class Checker {
  /** Whether only the server can say if the full grid wins. The clock waits meanwhile. */
  isDeciding = false;
  #mistakes = [];
  #lists = [];
  #judging = new LatestRequest();
  #listing = new LatestRequest();

  constructor(controller) {
    this.controller = controller;
  }

  /** To be called when a digit has changed. */
  async judge() {
    const { game, puzzle, requestFields } = this.controller;
    const { digits } = game;
    const unlisted = unlistedRules(puzzle);
    const found = mistakesIn(puzzle, digits);
    if (!hasServer) found.push(...unlisted.flatMap((rule) => this.#againstSolution(rule)));
    const isFull = !digits.includes(null);
    const isPacked = Boolean(puzzle.pack?.rules) && unlisted.length === 0;
    const isSolution = isFull && isKnownSolution(puzzle, digits);
    const isSettled =
      isPacked || isSolution || found.length > 0 || puzzle.answer !== null || !hasServer;
    this.#judging.cancel();
    this.isDeciding = isFull && !isSettled;
    this.#show(found);
    if (isFull && isSettled) this.#conclude(isSolution || (isPacked && found.length === 0));
    if (isPacked || !hasServer || game.won) return;

    const verdict = await this.#judging.ask("judge", requestFields);
    if (!verdict) return;
    const further = verdict.mistakes
      .map(({ text, cells }) => ({ text, cells: puzzle.indices(cells) }))
      .filter(({ text }) => !found.some((known) => known.text === text))
      .filter(({ cells }) => !puzzle.pack || unlisted.some((x) => `${x.cells}` === `${cells}`));
    this.#show([...found, ...further.map((each) => ({ ...each, area: each.cells }))]);
    if (this.isDeciding) this.#conclude(verdict.won);
    this.isDeciding = false;
  }

  paint() {
    const { board, game } = this.controller;
    const shown = isOn("mistakes") ? this.#mistakes : [];
    const offending = shown.flatMap(({ cells }) => cells);
    board.flag(
      "faulty",
      shown.flatMap(({ area }) => area),
    );
    board.flag(
      "wrong",
      offending.filter((x) => game.cells[x].digit !== null),
    );
    this.#describeSelection();
  }

  async followSelection() {
    const { game, puzzle, requestFields } = this.controller;
    const cages = puzzle.rules.filter((x) => x.kind === "cage" && x.cells.includes(game.selected));
    const listOf = (cage) =>
      cage.rows ? combinationsOf(puzzle, cage, game.digits) : { possible: [], ruled_out: [] };
    this.#listing.cancel();
    this.#lists = isOn("combinations") ? cages.map(listOf) : [];
    this.#describeSelection();
    if (!isOn("combinations") || !hasServer || (puzzle.pack && cages.every((x) => x.rows))) return;
    const cell = puzzle.place(game.selected);
    const answer = await this.#listing.ask("combinations", { ...requestFields, cell });
    if (!answer) return;
    this.#lists = answer.cages;
    this.#describeSelection();
  }

  stop() {
    this.#judging.cancel();
    this.#listing.cancel();
  }

  #againstSolution({ name, cells }) {
    const { digits, puzzle } = this.controller.game;
    const isFull = cells.every((cell) => digits[cell] !== null);
    if (!isFull || cells.every((cell) => digits[cell] === puzzle.answer[cell])) return [];
    return [{ text: `${name} differs from the solution`, cells, area: cells }];
  }

  #show(mistakes) {
    const known = new Set(this.#mistakes.map(({ text }) => text));
    const fresh = mistakes.find(({ text }) => !known.has(text));
    if (fresh && isOn("mistakes")) this.controller.announce(`Mistake: ${fresh.text}.`);
    this.#mistakes = mistakes;
    this.paint();
  }

  #conclude(isWon) {
    if (isWon) this.controller.win();
    else this.controller.tell("Every cell is filled, but something is wrong.", "bad");
  }

  #describeSelection() {
    const { puzzle, selected, cells } = this.controller.game;
    const line = (lead, ...details) => element("p", {}, element("b", {}, lead), ...details);
    const cages = puzzle.cagesAt(selected).map((cage, i) => {
      const list = this.#lists[i];
      return line(cage.clue, ...(list ? chips(list) : [aside(counted(cage.cells.length, "cell"))]));
    });
    if (cages.length > 0 && this.#lists.length > 0) this.controller.noteCombinations();
    if (cages.length === 0 && isOn("combinations")) {
      const lack = puzzle.cages.length ? "This cell is in no cage" : "This puzzle has no cages";
      cages.push(element("p", {}, aside(`${lack}, so there are no combinations to list.`)));
    }
    const { digit, marks } = cells[selected];
    const pencilled = element("span", { class: "pencilled" }, marks.map(numeral).join(" "));
    if (digit === null && marks.length > 0)
      cages.unshift(element("p", {}, aside("Marks"), pencilled));
    const faults = this.#mistakes
      .filter(({ area }) => isOn("mistakes") && area.includes(selected))
      .map(({ text }) => element("p", { class: "fault" }, sentence(text)));
    byId("cage").replaceChildren(...faults, ...cages);
  }
}

const aside = (text) => element("span", { class: "hint" }, text);

function chips({ possible, ruled_out: ruledOut, complete }) {
  const chip = (tag, digits, ...more) =>
    element(tag, { class: "combination" }, digits.map(numeral).join(" "), ...more);
  const every = [
    ...possible.map((digits) => chip("span", digits)),
    ...ruledOut.map((digits) =>
      chip("s", digits, element("span", { class: "unseen" }, ", ruled out")),
    ),
  ];
  const isCut = !complete || every.length > MOST_COMBINATIONS;
  return [
    ...every.slice(0, MOST_COMBINATIONS),
    isCut && aside(every.length ? "and more" : "too many to list"),
    complete && possible.length === 0 && aside("none is left"),
  ];
}
