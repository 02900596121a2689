// The state of a game, apart from how it is shown.
//
// A cell is {digit, marks, tidied}. `marks` are its pencil marks. `tidied` are those removed only
// because a peer holds their digit; they return when it no longer does, and count for nothing
// until then. So a cell that shows no mark is unmarked, however it came to be.
// A move is a list of [cell, before, after].

const keyOf = ({ digit, marks, tidied = [] }) => `${digit}/${marks}/${tidied}`;
const looksAlike = (a, b) =>
  a.digit === b.digit && (a.digit !== null || String(a.marks) === String(b.marks));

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
    this.sawCombinations = false;
    this.won = false;
    this.startedFrom = null;
    this.recipe = null; // What the generator was asked for, if the game is a random one.
  }

  get digits() {
    return this.cells.map(({ digit }) => digit);
  }

  get rows() {
    return this.puzzle.rowsOf(this.digits);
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

  /** Whether laying out the position would take away a digit or a mark of the player's. */
  wouldLoseTo(position) {
    const [blank, laidOut] = [this.#blank(), this.#laidOut(position)];
    const isLost = (x, cell) => !looksAlike(x, blank[cell]) && !looksAlike(x, laidOut[cell]);
    return this.cells.some(isLost);
  }

  /** Replace the board with a list of {cell, digit, marks}, as a move that can be undone. */
  layOut(position) {
    return this.#move([...this.#laidOut(position).entries()]);
  }

  /** With `tidy`, the digit goes from the marks of the cells that see it. */
  enter(cell, digit, { tidy }) {
    if (this.puzzle.givens.has(cell)) return false;
    const peers = tidy ? [...this.puzzle.peers(cell)] : [];
    const marked = peers.filter((peer) => this.cells[peer].marks.includes(digit));
    return this.#move([
      [cell, { ...this.cells[cell], digit }],
      ...marked.map((x) => [x, this.#marked(x, this.#noted(x), (mark) => mark === digit)]),
    ]);
  }

  /** Only an empty cell takes marks. */
  toggleMark(cell, digit) {
    const { digit: entry, marks, tidied = [] } = this.cells[cell];
    if (entry !== null) return false;
    const now = this.puzzle.digits.filter((x) => marks.includes(x) !== (x === digit));
    const owed = now.length ? tidied.filter((x) => x !== digit) : [];
    return this.#move([[cell, { digit: null, marks: now, tidied: owed }]]);
  }

  /** The marks under a digit come back when it goes. */
  erase(cell) {
    const state = this.cells[cell];
    return this.#move([
      [cell, state.digit === null ? { digit: null, marks: [] } : { ...state, digit: null }],
    ]);
  }

  /** Marks that the player has already narrowed are only tidied. */
  fillMarks() {
    const empty = this.puzzle.cells.filter((cell) => this.cells[cell].digit === null);
    return this.#move(empty.map((cell) => [cell, this.#filled(cell)]));
  }

  /** Give these cells every mark that they do not see. */
  refillMarks(cells) {
    return this.#move(cells.map((cell) => [cell, this.#opened(cell, this.puzzle.digits)]));
  }

  /** The digits that a hint takes to be open to an empty cell. It trusts no mistaken marks. */
  candidates(cell) {
    return this.#trusted(cell).marks;
  }

  /** Whether the cell shows marks, and they leave out its digit in this solution. */
  hasLostAnswer(cell, answer = this.puzzle.answer) {
    const { digit, marks } = this.cells[cell];
    return answer !== null && digit === null && marks.length > 0 && !marks.includes(answer[cell]);
  }

  /** Take [cell, digit] pairs out of the marks. Missing or mistaken marks are filled in first. */
  ruleOut(pairs) {
    const change = ([cell, gone]) => {
      const state = this.#trusted(cell);
      const stays = (mark) => !gone.some(([, digit]) => digit === mark);
      return [cell, { ...state, marks: state.marks.filter(stays) }];
    };
    return this.#move([...Map.groupBy(pairs, ([cell]) => cell)].map(change));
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
    if (this.won) Object.assign(this, new Game(this.puzzle), { recipe: this.recipe });
    else this.layOut([]);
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

  #laidOut(position) {
    const cells = this.#blank();
    for (const { cell, digit, marks } of position)
      cells[this.puzzle.index(cell)] = { digit, marks };
    return cells;
  }

  /** The cell's marks, shown or tidied. */
  #noted(cell) {
    const { marks, tidied = [] } = this.cells[cell];
    return this.puzzle.digits.filter((digit) => marks.includes(digit) || tidied.includes(digit));
  }

  /** The cell with its marks tidied or, if that leaves none, with all that it does not see. */
  #filled(cell) {
    const narrowed = this.#opened(cell, this.#noted(cell));
    return narrowed.marks.length > 0 ? narrowed : this.#opened(cell, this.puzzle.digits);
  }

  #trusted(cell) {
    return this.hasLostAnswer(cell) ? this.#opened(cell, this.puzzle.digits) : this.#filled(cell);
  }

  /** The cell with these marks. Those that were tidied stay so, and others are if `tidies`. */
  #marked(cell, digits, tidies) {
    const { digit, tidied = [] } = this.cells[cell];
    const goes = (mark) => tidies(mark) || tidied.includes(mark);
    return { digit, marks: digits.filter((x) => !goes(x)), tidied: digits.filter(goes) };
  }

  #opened(cell, digits) {
    const seen = this.#seenFrom(cell, this.cells);
    return this.#marked(cell, digits, (digit) => seen.has(digit));
  }

  #seenFrom(cell, cells) {
    return new Set([...this.puzzle.peers(cell)].map((peer) => cells[peer].digit));
  }

  #withMarksBack(cell, cells) {
    const { digit, marks, tidied = [] } = cells[cell];
    if (tidied.length === 0) return cells[cell];
    const seen = this.#seenFrom(cell, cells);
    const isShown = (x) => marks.includes(x) || (tidied.includes(x) && !seen.has(x));
    return {
      digit,
      marks: this.puzzle.digits.filter(isShown),
      tidied: tidied.filter((x) => seen.has(x)),
    };
  }

  /** Returns whether the board looks different. The first cell wanted stays the first of the move. */
  #move(wanted) {
    const { cells, givens } = this.puzzle;
    const next = [...this.cells];
    for (const [cell, after] of wanted) if (!givens.has(cell)) next[cell] = after;
    const move = [...new Set([...wanted.map(([cell]) => cell), ...cells])]
      .map((cell) => [cell, this.cells[cell], this.#withMarksBack(cell, next)])
      .filter(([, before, after]) => keyOf(before) !== keyOf(after));
    if (this.won || move.every(([, before, after]) => looksAlike(before, after))) return false;
    this.moves.splice(this.position, Infinity, move);
    this.redo();
    return true;
  }
}
