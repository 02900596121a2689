// The timer. It runs only while the game is in view and there is something left to do.

import { byId } from "../dom.js";
import { duration } from "../wording.js";

export class Clock {
  #controller = null;
  #runningSince = null;

  constructor() {
    setInterval(() => this.tick(), 250);
  }

  follow(controller) {
    this.#controller = controller;
    this.#runningSince = null;
    this.tick();
  }

  tick() {
    if (!this.#controller) return;
    const { game, checker } = this.#controller;
    const now = performance.now();
    const isOver = game.won || checker.isDeciding;
    // A long gap means that the machine slept.
    if (this.#runningSince !== null && !isOver)
      game.seconds += Math.min(now - this.#runningSince, 5000) / 1000;
    this.#runningSince = isOver || document.hidden || byId("game").hidden ? null : now;
    const text = duration(game.seconds);
    if (byId("timer").textContent !== text) byId("timer").textContent = text;
  }
}
