// The menu tab.

import { Board } from "../board/board.js";
import { byId } from "../dom.js";
import { Puzzle } from "../puzzle.js";
import { setUpTabs, show } from "../tabs.js";
import { listCollection } from "./collection.js";
import { setUpDrawing } from "./draw.js";
import { setUpPasting } from "./paste.js";
import { setUpRandom } from "./random.js";
import { listSavedGames } from "./saved.js";

function showExample() {
  const cage = (operation, target, ...cells) => ({ operation, target, cells });
  const cages = [
    cage("add", 3, [1, 1], [1, 2]),
    cage("mul", 3, [1, 3], [2, 3]),
    cage("sub", 1, [2, 1], [3, 1]),
    cage("div", 3, [2, 2], [3, 2]),
    cage("given", 2, [3, 3]),
  ];
  const puzzle = new Puzzle({ record: { rows: 3, columns: 3, cages } });
  const board = new Board(puzzle, { label: "A solved example" });
  board.showRows([
    [1, 2, 3],
    [2, 3, 1],
    [3, 1, 2],
  ]);
  byId("instructions-board").append(board.element);
}

export function setUpMenu() {
  setUpTabs(byId("panes"));
  setUpRandom();
  setUpPasting();
  setUpDrawing();
  showExample();
  byId("collection").addEventListener("show", listCollection);
  byId("saved").addEventListener("show", listSavedGames);
  byId("menu").addEventListener("show", () =>
    show(document.querySelector("#menu > .card:not([hidden])").id),
  );
}
