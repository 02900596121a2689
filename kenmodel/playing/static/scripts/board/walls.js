// The lines of a board, as a drawing in which a cell is one unit wide.

import { shape } from "../dom.js";
import { fitsOnWall, regionsNeedLetters } from "./clues.js";

export function drawWalls(puzzle, cages) {
  const { rows, columns, regions, record } = puzzle;
  const regionsAreWalls = puzzle.layouts.flat().length === 0 && !regionsNeedLetters(puzzle);
  const walled = regionsAreWalls ? regions : cages.map((cage) => cage.cells);
  const path = (kind, d) => d && shape("path", { class: kind, d });
  const outlines = (areas) => areas.map((cells) => innerOutline(puzzle, cells)).join("");
  return shape(
    "svg",
    { class: "walls", viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" },
    path("region", !regionsAreWalls && !regionsNeedLetters(puzzle) && outlines(regions)),
    path("thin", outlines(puzzle.cells.map((cell) => [cell]))),
    path("diagonal", record.diagonals && `M0 0L${rows} ${rows}M${rows} 0L0 ${rows}`),
    path("heavy", `M0 0H${columns}V${rows}H0z${outlines(walled)}`),
    ...puzzle.lessThan.filter((pair) => fitsOnWall(puzzle, pair)).map((pair) => sign(puzzle, pair)),
  );
}

/** The outline of some cells, less the edge of the board. */
function innerOutline(puzzle, cells) {
  const inside = new Set([...cells, null]);
  const sides = cells.map((cell) => {
    const [y, x] = puzzle.place(cell);
    const side = (down, right, d) => (inside.has(puzzle.step(cell, down, right)) ? "" : d);
    return [
      side(-1, 0, `M${x} ${y - 1}h-1`),
      side(1, 0, `M${x} ${y}h-1`),
      side(0, -1, `M${x - 1} ${y}v-1`),
      side(0, 1, `M${x} ${y}v-1`),
    ];
  });
  return sides.flat().join("");
}

function sign(puzzle, pair) {
  const [[r1, c1], [r2, c2]] = pair.map(puzzle.place);
  const degrees = (Math.atan2(r2 - r1, c2 - c1) * 180) / Math.PI;
  const clearOfClue = c1 === c2 && puzzle.layouts.flat().length > 0 ? 0.3 : 0;
  const transform = `translate(${(c1 + c2 - 1) / 2 + clearOfClue} ${(r1 + r2 - 1) / 2}) rotate(${degrees})`;
  return shape(
    "g",
    { class: "sign", transform },
    shape("circle", { r: 0.12 }),
    shape("path", { d: "M.055-.085-.06 0 .055.085" }),
  );
}
