// One game on the screen: its board, its messages, and the moves made on it.

import { Board } from "../board/board.js";
import { byId, element, say, setUsable } from "../dom.js";
import { settings } from "../settings.js";
import { cellName, duration, numeral } from "../wording.js";
import { Helps } from "./helps.js";
import { Hints } from "./hints.js";
import { buildKeypad, updateKeypad } from "./keypad.js";
import { Checker } from "./checker.js";
import { saveGame } from "./saves.js";
import { Typing } from "./typing.js";

const SAVE_MILLISECONDS = 50;

export class GameController {
  #drawn = [];
  #judged = null;
  #overlaid = new Map();
  #saveTimer = null;
  #peeked = null;
  #peekTimer = null;
  #typedAMove = false;

  constructor(game, { onWin }) {
    const { puzzle } = game;
    Object.assign(this, { game, puzzle, onWin });
    this.typing = new Typing(puzzle.digits);
    this.checker = new Checker(this);
    this.helps = new Helps(this);
    this.hints = new Hints(this);
    this.board = new Board(puzzle, {
      label: "Your board",
      onSelect: (cell) => this.#selected(cell),
    });
    byId("title").textContent = puzzle.title;
    byId("stage").replaceChildren(this.board.element);
    const rules = [puzzle.scene.instructions, ...puzzle.scene.notes, puzzle.record.credit];
    byId("rules").replaceChildren(...rules.filter(Boolean).map((x) => element("li", {}, x)));
    buildKeypad(puzzle, { onDigit: (digit) => this.put(digit), onErase: () => this.erase() });
    this.board.select(game.selected);
    this.#refresh();
  }

  get requestFields() {
    return { puzzle: this.puzzle.text, grid: this.game.rows };
  }

  /** Enter a digit in the selected cell, or toggle its mark. Returns whether that was a move. */
  put(digit, { pencil = byId("game").classList.contains("pencilling") } = {}) {
    const { game } = this;
    const cell = game.selected;
    const moved = pencil ? game.toggleMark(cell, digit) : game.enter(cell, digit, settings);
    if (moved) this.changed({ at: cell });
    else if (this.puzzle.givens.has(cell)) this.announce("That digit is given.");
    else if (pencil && !game.won) this.tell("That cell has a digit. Erase it to pencil there.");
    return moved;
  }

  /** The 1 of 12 is entered at once, and taken back when the 2 follows. */
  type(character, options) {
    const { digit, continues } = this.typing.press(character, performance.now());
    const replaces = continues && this.#typedAMove;
    if (digit === null) return void (this.#typedAMove = replaces);
    if (replaces) {
      this.game.undo();
      this.game.moves.pop();
    }
    this.#typedAMove = this.put(digit, options);
    if (replaces && !this.#typedAMove) this.changed();
  }

  erase() {
    if (this.game.erase(this.game.selected)) this.changed({ at: this.game.selected });
  }

  /** Show what an undo or a redo did. */
  replayed(move) {
    if (!move) return;
    const [[cell]] = move;
    this.board.select(cell, { focus: this.board.element.contains(document.activeElement) });
    this.board.scrollTo(cell);
    this.changed({ at: cell });
  }

  /** To be called after every change to the game. */
  changed({ at = null } = {}) {
    this.#peeked = null;
    this.#refresh();
    if (at !== null) this.announce(this.#contentsOf(at));
    // A large game is slow to write, and the move should be painted first.
    this.#saveTimer ??= setTimeout(() => this.save(), SAVE_MILLISECONDS);
  }

  save() {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = null;
    const failure = saveGame(this.game);
    if (failure) say(byId("trouble"), `This game is not being saved: ${failure}.`);
  }

  win() {
    if (this.game.won) return;
    this.game.win();
    this.#judged = null;
    this.changed();
    this.save();
    this.onWin();
  }

  /**
   * Show a message, in place of the last and of whatever that marked on the board.
   * A primary button takes the focus, so that Enter presses it.
   */
  tell(text, tone = "plain", buttons = [], { takesFocus = true } = {}) {
    const { board } = this;
    const message = byId("message");
    const focused = [...message.querySelectorAll("button")].indexOf(document.activeElement);
    say(message, text, tone, buttons);
    for (const name of ["noted", "target", "crossed"]) board.flag(name);
    board.element.classList.remove("numbered-lines");
    this.hints.close();
    if (this.#overlaid.size > 0) this.overlay([], []);
    if (focused < 0 && !takesFocus) return;
    const primary = buttons.find((each) => each.matches(".primary"));
    const isUsable = buttons[focused]?.matches(":not([aria-disabled=true])");
    const next = isUsable ? buttons[focused] : primary;
    if (next) next.focus({ preventScroll: true });
    else if (focused >= 0) board.select(board.selected, { focus: true });
  }

  /** Draw a hint's [cell, digit] pairs over the empty cells: digits, and candidates struck out. */
  overlay(supposed, struck) {
    const { game } = this;
    const strike = ([cell, pairs]) => {
      const gone = pairs.map(([, digit]) => digit);
      return [
        cell,
        { digit: null, marks: [...new Set([...game.candidates(cell), ...gone])], gone },
      ];
    };
    const states = [
      ...[...Map.groupBy(struck, ([cell]) => cell)].map(strike),
      ...supposed.map(([cell, digit]) => [cell, { digit, marks: [] }]),
    ];
    this.#overlaid = new Map(states.filter(([cell]) => game.cells[cell].digit === null));
    this.#draw();
  }

  /** Ask again what the server could not answer while it was gone. */
  recover() {
    this.helps.recover();
    if (!this.game.won) this.checker.judge();
    this.checker.followSelection();
  }

  /** For screen readers alone. */
  announce(text) {
    byId("spoken").replaceChildren(
      ...[...byId("spoken").children].slice(-2),
      element("p", {}, text),
    );
  }

  countHelp() {
    if (!this.game.won) this.game.helps += 1;
    this.save();
  }

  noteCombinations() {
    if (this.game.won || this.game.sawCombinations) return;
    this.game.sawCombinations = true;
    this.save();
  }

  peek(cell, digit, milliseconds) {
    const showing = (peeked) => {
      this.#peeked = peeked;
      this.#draw();
    };
    clearTimeout(this.#peekTimer);
    this.#peekTimer = setTimeout(() => showing(null), milliseconds);
    showing({ cell, digit, marks: [] });
    this.board.scrollTo(cell);
  }

  close() {
    clearTimeout(this.#saveTimer);
    clearTimeout(this.#peekTimer);
    this.checker.stop();
    this.helps.stop();
  }

  #refresh() {
    const { game } = this;
    const isPencilling = this.#judged === String(game.digits);
    this.#judged = String(game.digits);
    this.#draw();
    if (!isPencilling) this.helps.cancel();
    if (game.won) this.tell(`Solved in ${duration(game.seconds)}. Clear it to play again.`, "good");
    else if (isPencilling && this.hints.isOpen) this.hints.redraw();
    else this.tell("");
    this.checker.followSelection();
    if (!isPencilling) this.checker.judge();
  }

  #draw() {
    const { board, game } = this;
    const temporary = new Map(this.#overlaid);
    if (this.#peeked) temporary.set(this.#peeked.cell, this.#peeked);
    const states = game.cells.map((state, cell) => temporary.get(cell) ?? state);
    states.forEach((state, cell) => {
      if (state !== this.#drawn[cell]) board.show(cell, state.digit, state.marks, state.gone);
    });
    this.#drawn = states;
    board.flag("peeked", [...temporary.keys()]);
    board.element.classList.toggle("won", game.won);
    this.#highlight();
    setUsable(byId("undo"), game.canUndo);
    setUsable(byId("redo"), game.canRedo);
    setUsable(byId("return"), game.bookmark !== null);
    const tools = ["fill", "check", "explain", "bookmark"].map(byId).filter(Boolean);
    for (const tool of tools) setUsable(tool, !game.won);
  }

  #highlight() {
    const { board, game, puzzle } = this;
    const { digit } = game.cells[game.selected];
    updateKeypad(game);
    board.flag("in-sight", game.won ? [] : puzzle.peers(game.selected));
    board.flag(
      "same",
      puzzle.cells.filter((x) => digit !== null && game.cells[x].digit === digit),
    );
  }

  #selected(cell) {
    this.game.selected = cell;
    this.typing.reset();
    this.#highlight();
    this.checker.followSelection();
  }

  #contentsOf(cell) {
    const { digit, marks } = this.game.cells[cell];
    const pencilled = marks.length ? `marks ${marks.map(numeral).join(" ")}` : "empty";
    return `${digit === null ? pencilled : numeral(digit)} at ${cellName(this.puzzle.place(cell))}`;
  }
}
