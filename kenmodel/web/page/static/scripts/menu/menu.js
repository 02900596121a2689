// The menu tab.

import { Board } from "../board/board.js";
import { byId } from "../dom.js";
import { setUpTabs, show, shownBy } from "../tabs.js";
import { setUpCollection } from "./collection.js";
import { setUpDrawing } from "./draw.js";
import { editAsText, setUpPasting } from "./paste.js";
import { setUpPictures } from "./picture.js";
import { setUpRandom } from "./random.js";
import { setUpSavedGames } from "./saved.js";
import { Sketch } from "./sketch.js";

function showExample() {
  const cage = (clue, ...cells) => ({ clue, cells });
  const cages = [
    cage("3+", [1, 1], [1, 2]),
    cage("3×", [1, 3], [2, 3]),
    cage("1−", [2, 1], [3, 1]),
    cage("3÷", [2, 2], [3, 2]),
    cage("2", [3, 3]),
  ];
  const puzzle = new Sketch({ size: 3, cages }).puzzleWith([]);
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
  setUpPictures();
  setUpDrawing(editAsText);
  showExample();
  setUpCollection();
  setUpSavedGames();
  byId("menu").addEventListener("show", () => show(shownBy(byId("panes"))));
}
