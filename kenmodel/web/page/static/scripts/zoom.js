// Sizes a board's cells within its frame, which keeps its size, so that nothing else moves.

import { setUsable } from "./dom.js";
import { onSettingsChange, settings } from "./settings.js";

const STEP = 1.5;
const NEARLY_WHOLE = 1.3;
const LARGEST_CELL_PIXELS = 72;

export class Zoom {
  #board = null;
  #fit = settings.fit;
  #resizes = new ResizeObserver(() => this.#offer());

  constructor(stage, zoomIn, zoomOut) {
    Object.assign(this, { stage, zoomIn, zoomOut });
    zoomIn.onclick = () => this.#canGrow && this.#scale(STEP);
    zoomOut.onclick = () => this.#canShrink && this.#scale(1 / STEP);
    onSettingsChange(() => {
      if (settings.fit !== this.#fit) this.#reset();
      this.#fit = settings.fit;
    });
  }

  /** A new board starts at the size that the style sheet gives it. */
  follow(board) {
    this.#board = board;
    this.#reset();
    this.#resizes.disconnect();
    for (const part of board.element.querySelectorAll(".frame, .sheet"))
      this.#resizes.observe(part);
  }

  get #cellPixels() {
    return this.stage.querySelector(".cell").offsetWidth;
  }

  get #canGrow() {
    return this.#cellPixels < LARGEST_CELL_PIXELS;
  }

  get #canShrink() {
    return this.#overflow > 1.01;
  }

  /** How many times larger the board is than its frame, or 1 if it fits. */
  get #overflow() {
    const frame = this.#board.element.firstChild;
    return Math.max(frame.scrollWidth / frame.clientWidth, frame.scrollHeight / frame.clientHeight);
  }

  #reset() {
    this.stage.style.removeProperty("--zoomed");
  }

  #scale(factor) {
    this.stage.style.setProperty("--zoomed", `${this.#cellPixels * factor}px`);
    if (factor < 1 && this.#overflow < NEARLY_WHOLE)
      this.stage.style.setProperty("--zoomed", "0px");
    if (this.#board.selected !== null) this.#board.centreOn(this.#board.selected);
  }

  #offer() {
    setUsable(this.zoomIn, this.#canGrow);
    setUsable(this.zoomOut, this.#canShrink);
  }
}
