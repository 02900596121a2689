// The timer. It runs only while the game is in view and not yet won.

import { byId } from "../dom.js";
import { duration } from "../wording.js";

export class Clock {
  #game = null;
  #runningSince = null;

  constructor() {
    setInterval(() => this.tick(), 250);
  }

  follow(game) {
    this.#game = game;
    this.#runningSince = null;
    this.tick();
  }

  tick() {
    const game = this.#game;
    if (!game) return;
    const now = performance.now();
    // A long gap means that the machine slept.
    if (this.#runningSince !== null && !game.won)
      game.seconds += Math.min(now - this.#runningSince, 5000) / 1000;
    this.#runningSince = game.won || document.hidden || byId("game").hidden ? null : now;
    const text = duration(game.seconds);
    if (byId("timer").textContent !== text) byId("timer").textContent = text;
  }
}
