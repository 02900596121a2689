// Has the server judge the grid after each move: mistakes, combinations, and the win.

import { Latest } from "../api.js";
import { byId, element, say } from "../dom.js";
import { settings } from "../settings.js";
import { counted, numeral, sentence } from "../wording.js";

const RETRY_MILLISECONDS = 1500;

export class Referee {
  #mistakes = [];
  #combinations = null;
  #retry = null;
  #judging = new Latest((refusal) => this.#complain(refusal));
  #listing = new Latest(() => {}); // Judging reports the same trouble.

  constructor(table) {
    this.table = table;
  }

  async judge() {
    clearTimeout(this.#retry);
    const { table } = this;
    const verdict = await this.#judging.ask("judge", table.question);
    if (!verdict) return;
    if (this.#retry) say(byId("trouble"), "");
    this.#retry = null;
    const known = new Set(this.#mistakes.map(({ text }) => text));
    const fresh = verdict.mistakes.find(({ text }) => !known.has(text));
    if (fresh && settings.mistakes) table.announce(`Mistake: ${fresh.text}.`);
    this.#mistakes = verdict.mistakes.map(({ text, cells }) => this.#located(text, cells));
    this.paint();
    if (verdict.won) table.win();
    else if (table.game.filled === table.game.cells.length) {
      table.tell("Every cell is filled, but something is wrong.", "bad");
    }
  }

  paint() {
    const { board, game } = this.table;
    const shown = settings.mistakes ? this.#mistakes : [];
    board.flag(
      "faulty",
      shown.flatMap(({ area }) => area),
    );
    const culprits = shown.flatMap(({ cells }) => cells);
    board.flag(
      "wrong",
      [...culprits, ...this.table.wrong].filter((x) => game.cells[x].digit !== null),
    );
    this.#describeCage();
  }

  async followSelection() {
    const { game, question } = this.table;
    const cages = String(game.puzzle.cagesAt(game.selected).map(({ cells }) => cells));
    if (cages !== this.#combinations?.cages || !settings.combinations) this.#combinations = null;
    this.#describeCage();
    if (!settings.combinations) return this.#listing.cancel();
    const cell = game.puzzle.place(game.selected);
    const answer = await this.#listing.ask("combinations", { ...question, cell });
    if (!answer) return;
    this.#combinations = { cages, lists: answer.cages };
    this.#describeCage();
  }

  stop() {
    clearTimeout(this.#retry);
    this.#judging.cancel();
    this.#listing.cancel();
  }

  /** A repeat paints the whole line or region that it is in. */
  #located(text, places) {
    const { puzzle, cells: entries } = this.table.game;
    const cells = puzzle.indices(places);
    const digits = new Set(cells.map((cell) => entries[cell].digit));
    const isRepeat = cells.length > 1 && digits.size === 1 && !digits.has(null);
    const groups = puzzle.groups.filter((group) => cells.every((cell) => group.includes(cell)));
    return { text, cells, area: isRepeat ? [...cells, ...groups.flat()] : cells };
  }

  #describeCage() {
    const { puzzle, selected } = this.table.game;
    const cages = puzzle.cagesAt(selected).map(({ clue, cells }, i) => {
      const list = this.#combinations?.lists[i];
      const details = list
        ? chips(list)
        : [element("span", { class: "hint" }, counted(cells.length, "cell"))];
      return element("p", {}, element("b", {}, clue), ...details);
    });
    const faults = this.#mistakes
      .filter(({ area }) => settings.mistakes && area.includes(selected))
      .map(({ text }) => element("p", { class: "fault" }, sentence(text)));
    byId("cage").replaceChildren(...faults, ...cages);
  }

  #complain(refusal) {
    say(
      byId("trouble"),
      `${refusal.message} You can play on; your moves are judged when it is back.`,
    );
    this.#retry = setTimeout(() => this.judge(), RETRY_MILLISECONDS);
  }
}

function chips({ possible, ruled_out: ruledOut, complete }) {
  const chip = (tag, digits, ...more) =>
    element(tag, { class: "combination" }, digits.map(numeral).join(" "), ...more);
  const aside = (text) => element("span", { class: "hint" }, text);
  return [
    ...possible.map((digits) => chip("span", digits)),
    ...ruledOut.map((digits) =>
      chip("s", digits, element("span", { class: "unseen" }, ", ruled out")),
    ),
    !complete && aside(possible.length ? "and more" : "too many to list"),
    complete && possible.length === 0 && aside("none is left"),
  ];
}
