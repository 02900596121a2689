// A recorded csp search, played forwards and backwards on a board.

import { requestsShownIn } from "../api.js";
import { Board } from "../board/board.js";
import { byId, element, say, setUsable } from "../dom.js";
import { counted } from "../wording.js";

const FRAME_MILLISECONDS = 30;
const ENDINGS = {
  solved: "The search has found a solution.",
  unsatisfiable: "There is no solution.",
};
const OPENING = "Each cell shows the digits that are still open to it.";
const LOCAL_OPENINGS = {
  "min-conflicts+swaps": "It fills each row with every digit, then swaps cells to mend conflicts.",
  "min-conflicts": "The textbook’s version changes one cell at a time, and nearly always stalls.",
};

const { algorithm, encoding } = byId("trace-form").elements;
const [status, slider] = [byId("trace-status"), byId("trace-position")];
const recording = requestsShownIn(status);

export class Trace {
  #search = null;
  #timer = null;

  constructor(puzzle, onReveal) {
    Object.assign(this, { puzzle, onReveal });
    this.board = new Board(puzzle, { label: "The search" });
    this.board.element.classList.add("numbered-lines");
    byId("trace-board").replaceChildren(this.board.element);
    byId("trace-form").onchange = () => this.#reset();
    byId("trace-run").onclick = () => (this.#timer ? this.pause() : this.#run());
    byId("trace-step").onclick = () => this.#stepTo(this.position + 1);
    byId("trace-back").onclick = () => this.#stepTo(this.position - 1);
    slider.oninput = () => this.#stepTo(Number(slider.value));
    this.#reset();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    byId("trace-run").textContent = "Run";
    status.setAttribute("aria-live", "polite");
  }

  close() {
    this.pause();
    recording.cancel();
  }

  #reset() {
    this.close();
    encoding.disabled = algorithm.value === "min-conflicts+swaps"; // Only cells can be swapped.
    if (encoding.disabled) encoding.value = "cells";
    this.#search = null;
    this.position = 0;
    this.counts = { assign: 0, prune: 0, backtrack: 0 };
    this.cells = this.puzzle.cells.map(() => [null, this.puzzle.digits]);
    this.#draw();
  }

  async #record() {
    if (this.#search) return true;
    const { text } = this.puzzle;
    const fields = { puzzle: text, algorithm: algorithm.value, encoding: encoding.value };
    this.#search = await recording.ask("trace", fields, { notice: "Searching…" });
    if (this.#search) this.onReveal();
    return this.#search !== null;
  }

  async #stepTo(position) {
    this.pause();
    if (!(await this.#record())) return;
    this.#goTo(position);
    const [place] = this.#search.steps[this.position - 1]?.cells ?? [];
    if (place) this.board.centreOn(this.puzzle.index(place));
  }

  async #run() {
    if (!(await this.#record())) return;
    const last = this.#search.steps.length;
    if (this.position === last) this.#goTo(0);
    byId("trace-run").textContent = "Pause";
    status.setAttribute("aria-live", "off"); // A screen reader could not keep up.
    const advance = () => {
      const pause = 1000 / 2 ** Number(byId("trace-speed").value);
      this.#timer = setTimeout(advance, Math.max(pause, FRAME_MILLISECONDS));
      const next = this.position + Math.ceil(FRAME_MILLISECONDS / pause);
      if (next >= last) this.pause();
      this.#goTo(next);
    };
    this.board.element.firstChild.scrollIntoView({ block: "nearest" });
    advance();
  }

  #goTo(wanted) {
    const { steps } = this.#search;
    while (this.position < Math.min(wanted, steps.length)) this.#swap(steps[this.position++], 1);
    while (this.position > Math.max(wanted, 0)) this.#swap(steps[--this.position], -1);
    this.#draw();
  }

  /** A step keeps the states that it replaces, so doing it again undoes it. */
  #swap(step, direction) {
    step.changes = step.changes.map(([place, ...state]) => {
      const cell = this.puzzle.index(place);
      const replaced = this.cells[cell];
      this.cells[cell] = state;
      return [place, ...replaced];
    });
    if (step.event in this.counts) this.counts[step.event] += direction * step.values;
  }

  #draw() {
    const { board, counts, position } = this;
    const { steps = [], status: outcome, reason } = this.#search ?? {};
    const step = steps[position - 1];
    const { givens } = this.puzzle;
    const digits = this.cells.map(([digit], cell) => digit ?? givens.get(cell) ?? null);
    this.cells.forEach(([, open], cell) => board.show(cell, digits[cell], open));
    // Local search may try another digit in a given's cell.
    board.flag(
      "given",
      [...givens.keys()].filter((cell) => digits[cell] === givens.get(cell)),
    );
    board.flag("target", step && step.event !== "solution" ? this.puzzle.indices(step.cells) : []);
    slider.max = steps.length;
    slider.value = position;
    setUsable(byId("trace-back"), position > 0);
    if (this.#search && position === steps.length) {
      say(
        status,
        ENDINGS[outcome] ?? `Unknown: ${reason}.`,
        outcome === "solved" ? "good" : "plain",
      );
    } else {
      const opening = LOCAL_OPENINGS[algorithm.value] ?? OPENING;
      say(status, step ? `Step ${position} of ${steps.length}: ${step.text}` : opening);
    }
    const tallies = [
      counted(counts.assign, "assignment"),
      counted(counts.backtrack, "backtrack"),
      counted(counts.prune, "pruning"),
    ];
    // A line each, so that the page keeps its height as they grow.
    byId("trace-counts").replaceChildren(...tallies.map((x) => element("div", {}, x)));
  }
}
