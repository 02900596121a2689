// A scene's walls and marks, as a drawing in which a cell is one unit wide.

import { shape } from "../dom.js";

const path = (kind, d) => d && shape("path", { class: kind, d });
const polylines = (lines) =>
  lines.map((places) => `M${places.map(([r, c]) => `${c - 0.5} ${r - 0.5}`).join("L")}h0`).join("");

/** The cages that are drawn inside their cells. A scene in an older saved game lists none. */
export const dashedCages = (layout) => layout.dashed ?? [];

export function drawWalls(puzzle, layout) {
  const { rows, columns, scene } = puzzle;
  const outlines = (areas) => areas.map((cells) => innerOutline(puzzle, cells)).join("");
  const walled = layout.areas.map(({ cells }) => puzzle.indices(cells));
  const clued = new Set(layout.clues.map(({ cell }) => String(cell)));
  const isBeneath = ({ kind, place }) =>
    kind === "shade" || kind === "line" || (kind === "disc" && isCentre(puzzle, place));
  const painted = (marks) => marks.map((mark) => PAINTERS[mark.kind](mark, puzzle, clued));
  return shape(
    "svg",
    { class: "walls", viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" },
    shape("g", { class: "beneath" }, ...painted(scene.marks.filter(isBeneath))),
    path("thin", outlines(puzzle.cells.map((cell) => [cell]))),
    path("heavy", `M0 0H${columns}V${rows}H0z${outlines(walled)}`),
    path("cage", polylines(dashedCages(layout).flatMap(({ outline }) => outline))),
    ...painted(scene.marks.filter((mark) => !isBeneath(mark))),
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

const isCentre = ({ rows, columns }, [r, c]) =>
  r % 1 === 0 && c % 1 === 0 && r >= 1 && r <= rows && c >= 1 && c <= columns;

/** A mark on the wall above a clue moves aside, and one in the margin moves in. */
function moveTo([r, c], { rows, columns }, clued) {
  const aside = clued.has(String([r + 0.5, c])) ? 0.28 : 0;
  const within = (x, last) => Math.min(Math.max(x - 0.5, -0.42), last + 0.42);
  return `translate(${within(c, columns) + aside} ${within(r, rows)})`;
}

const PAINTERS = {
  shade: ({ cells }) => path("shade", cells.map(([r, c]) => `M${c} ${r}h-1v-1h1z`).join("")),
  line: ({ places, dashed, thin, head = [] }) =>
    shape(
      "g",
      {},
      path(dashed ? "dashed" : thin ? "narrow" : "broad", polylines([places])),
      head.length > 0 && path("narrow", polylines([head])),
    ),
  disc: ({ place, filled }, puzzle, clued) =>
    shape("circle", {
      class: filled ? "disc filled" : "disc",
      r: isCentre(puzzle, place) ? (filled ? 0.33 : 0.37) : 0.1,
      transform: moveTo(place, puzzle, clued),
    }),
  pointer({ place, towards }, puzzle, clued) {
    const degrees = (Math.atan2(place[0] - towards[0], place[1] - towards[1]) * 180) / Math.PI;
    return shape(
      "g",
      { class: "sign", transform: `${moveTo(place, puzzle, clued)} rotate(${degrees})` },
      shape("circle", { r: 0.14 }),
      shape("path", { d: `M.06-.1-.07 0 .06.1${Math.round(degrees) % 90 ? "M-.07 0H.16" : ""}` }),
    );
  },
  label({ place, text }, puzzle, clued) {
    const [r, c] = place;
    const isOutside = r < 0.5 || c < 0.5 || r > puzzle.rows + 0.5 || c > puzzle.columns + 0.5;
    // Drawn large and scaled down, since browsers have a least size for type.
    const scale = Math.min(isOutside ? 0.46 : 0.26, 1.2 / text.length) / 20;
    const transform = `${moveTo(place, puzzle, clued)} scale(${scale})`;
    return shape("text", { class: isOutside ? "label" : "label on-wall", transform }, text);
  },
};
