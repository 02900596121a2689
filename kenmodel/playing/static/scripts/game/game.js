// The state of a game, with no word about the screen.
//
// A cell is {digit, marks}. A move is a list of [cell, before, after], so it can be undone.

const isSame = (a, b) => a.digit === b.digit && String(a.marks) === String(b.marks);

export class Game {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.cells = this.#blank();
    this.moves = [];
    this.position = 0;
    this.bookmark = null;
    this.selected = 0;
    this.seconds = 0;
    this.helps = 0;
    this.won = false;
  }

  get rows() {
    return this.puzzle.rowsOf(this.cells.map(({ digit }) => digit));
  }

  get filled() {
    return this.cells.filter(({ digit }) => digit !== null).length;
  }

  get canUndo() {
    return this.position > 0;
  }

  get canRedo() {
    return this.position < this.moves.length;
  }

  /** With `tidy`, the digit goes from the marks of the cells that see it. */
  enter(cell, digit, { tidy }) {
    if (this.puzzle.givens.has(cell)) return false;
    const peers = tidy ? [...this.puzzle.peers(cell)] : [];
    return this.#move([
      [cell, { ...this.cells[cell], digit }],
      ...peers.map((peer) => [peer, this.#unmarked(peer, digit)]),
    ]);
  }

  toggleMark(cell, digit) {
    const { digit: entry, marks } = this.cells[cell];
    const kept = entry === null ? marks : [];
    const now = this.puzzle.digits.filter((x) => kept.includes(x) !== (x === digit));
    return this.#move([[cell, { digit: null, marks: now }]]);
  }

  /** The marks under a digit come back when it goes. */
  erase(cell) {
    const { digit, marks } = this.cells[cell];
    return this.#move([[cell, { digit: null, marks: digit === null ? [] : marks }]]);
  }

  /** Marks that the player has already narrowed are only tidied. */
  fillMarks() {
    const empty = this.puzzle.cells.filter((cell) => this.cells[cell].digit === null);
    return this.#move(empty.map((cell) => [cell, { digit: null, marks: this.openDigits(cell) }]));
  }

  /** The cell's marks, or else all digits, less those in sight. */
  openDigits(cell) {
    const seen = new Set([...this.puzzle.peers(cell)].map((peer) => this.cells[peer].digit));
    const { marks } = this.cells[cell];
    return (marks.length ? marks : this.puzzle.digits).filter((digit) => !seen.has(digit));
  }

  /** Take [cell, digit] pairs out of the marks, filling in those of an unmarked cell first. */
  ruleOut(pairs) {
    const left = new Map(pairs.map(([cell]) => [cell, this.openDigits(cell)]));
    for (const [cell, digit] of pairs)
      left.set(
        cell,
        left.get(cell).filter((x) => x !== digit),
      );
    return this.#move([...left].map(([cell, marks]) => [cell, { ...this.cells[cell], marks }]));
  }

  setBookmark() {
    this.bookmark = [...this.cells];
  }

  returnToBookmark() {
    return this.#move([...this.bookmark.entries()]);
  }

  /** The moves can no longer be undone, and would only fill the browser's storage. */
  win() {
    Object.assign(this, { won: true, moves: [], position: 0, bookmark: null });
  }

  /** Clearing a game that was won starts it afresh. */
  clear() {
    if (this.won) Object.assign(this, new Game(this.puzzle));
    else this.#move([...this.#blank().entries()]);
  }

  undo() {
    if (!this.canUndo) return null;
    const move = this.moves[--this.position];
    for (const [cell, before] of move) this.cells[cell] = before;
    return move;
  }

  redo() {
    if (!this.canRedo) return null;
    const move = this.moves[this.position++];
    for (const [cell, , after] of move) this.cells[cell] = after;
    return move;
  }

  /** Undo until none of these cells holds the digit that it holds now. */
  undoEntries(cells) {
    const entries = cells.map((cell) => [cell, this.cells[cell].digit]);
    const stands = ([cell, digit]) => this.cells[cell].digit === digit;
    while (this.canUndo && entries.some(stands)) this.undo();
  }

  #blank() {
    const { cells, givens } = this.puzzle;
    return cells.map((cell) => ({ digit: givens.get(cell) ?? null, marks: [] }));
  }

  #unmarked(cell, gone) {
    const { digit, marks } = this.cells[cell];
    return { digit, marks: marks.filter((mark) => mark !== gone) };
  }

  /** Returns whether anything changed. */
  #move(wanted) {
    const move = wanted
      .map(([cell, after]) => [cell, this.cells[cell], after])
      .filter(([cell, before, after]) => !this.puzzle.givens.has(cell) && !isSame(before, after));
    if (this.won || move.length === 0) return false;
    this.moves.splice(this.position, Infinity, move);
    this.redo();
    return true;
  }
}
