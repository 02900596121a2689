// Enlarges the board within its frame, which keeps its size, so that nothing else moves.

import { byId, setUsable } from "../dom.js";

const STEP = 1.5;
const LARGEST_CELL_PIXELS = 72;

export class Zoom {
  #factor = 1;

  constructor(board) {
    this.board = board;
    byId("stage").classList.remove("fit");
    byId("stage").style.removeProperty("--zoom");
    byId("zoom-in").onclick = () => this.#canGrow && this.#set(this.#factor * STEP);
    byId("zoom-out").onclick = () => this.#set(Math.max(1, this.#factor / STEP));
    this.observer = new ResizeObserver(() => this.#offer());
    this.observer.observe(board.element.querySelector(".sheet"));
  }

  close() {
    this.observer.disconnect();
  }

  get #canGrow() {
    return this.board.element.querySelector(".cell").offsetWidth < LARGEST_CELL_PIXELS;
  }

  #set(factor) {
    this.#factor = factor;
    byId("stage").classList.add("fit");
    byId("stage").style.setProperty("--zoom", factor);
    this.board.centreOn(this.board.selected);
  }

  #offer() {
    const frame = this.board.element.firstChild;
    setUsable(byId("zoom-in"), this.#canGrow);
    setUsable(byId("zoom-out"), frame.scrollWidth > frame.clientWidth + 1);
  }
}
