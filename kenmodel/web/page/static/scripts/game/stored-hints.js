// Picks a hint for any position out of a file's one explanation, which starts from the blank grid.

const PLACEMENTS_COMPARED = 12;

/** The same answer as the server's `hint`: the steps to the cell's digit, or to the nearest. */
export function storedHint(game, cell) {
  const { puzzle, digits } = game;
  const { steps } = puzzle.pack;
  const placing = steps.filter(({ placed }) => placed.length > 0);
  const held = ({ placed: [mark] }) => digits[puzzle.index(mark)];
  const wrong = placing.filter((step) => ![null, step.placed[0][2]].includes(held(step)));
  const isWanted = ({ placed: [mark] }) => cell === null || puzzle.index(mark) === cell;
  const goals = placing.filter((step) => held(step) === null && isWanted(step));
  const open = puzzle.cells.map((x) => (digits[x] === null ? game.openDigits(x) : [digits[x]]));
  const paths = goals
    .slice(0, PLACEMENTS_COMPARED)
    .map((goal) => pathTo(steps.slice(0, steps.indexOf(goal) + 1), puzzle, open));
  return {
    steps: paths.sort((a, b) => a.length - b.length)[0] ?? [],
    wrong: wrong.map(({ placed: [mark] }) => mark),
    summary: "This file has no hint for that: nothing forces another digit.",
  };
}

/** The last step, after those that remove a candidate which it needs gone and the player has. */
function pathTo(steps, puzzle, open) {
  const [path, needed] = [[], new Set()];
  const isNeeded = (mark) => {
    const [cell, digit] = [puzzle.index(mark), mark[2]];
    return open[cell].includes(digit) && [digit, null].some((x) => needed.has(`${cell} ${x}`));
  };
  for (const step of steps.toReversed()) {
    if (path.length > 0 && !step.removed.some(isNeeded)) continue;
    path.unshift(step);
    for (const cell of puzzle.indices(step.cells)) needed.add(`${cell} ${step.digit}`);
  }
  return path;
}
