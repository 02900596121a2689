// Copying a puzzle from paper: drag the cages, type the clues, and hear the verdict as you go.

import { requestsShownIn } from "../api.js";
import { Board } from "../board/board.js";
import { button, byId, confirmed, element, say, setUsable } from "../dom.js";
import { layOut, play } from "../game/view.js";
import { Puzzle } from "../puzzle.js";
import { share } from "../sharing.js";
import { load, onChangeElsewhere, store } from "../storage.js";
import { show } from "../tabs.js";
import { counted, OPERATIONS, sentence, conflictOf, verdictOf } from "../wording.js";
import { Sketch } from "./sketch.js";

const TYPING_MILLISECONDS = 350;
const CHECK_SECONDS = 5;

const [stage, status, clueBox] = ["board", "status", "clue"].map((x) => byId(`draw-${x}`));
const asking = requestsShownIn(status, () => judge());
const sketch = new Sketch(load("sketch") ?? {});
const pictures = new Map();
let board = null;
let puzzle = null;
let regions = []; // As the server last read them from the further rules.
let dragged = null;
let isTypingClue = false;

const selectedPlace = () => board.puzzle.place(board.selected);
const selectedClue = () => sketch.cageAt(selectedPlace())?.clue ?? "";
const selectedTarget = () => /^(−?\d+)?/.exec(selectedClue())[0];

const isPlayable = ({ digit }) => puzzle.digits.includes(digit);

function edit(change) {
  sketch.remember();
  change();
  redraw();
}

function redraw() {
  drawBoard();
  for (const name of ["size", "digits", "rules"]) {
    if (document.activeElement !== byId(`draw-${name}`)) byId(`draw-${name}`).value = sketch[name];
  }
  store("sketch", { ...sketch });
  judge();
}

function drawBoard() {
  if (!sketch.rules.trim()) regions = [];
  const shape = sketch.puzzleWith(regions);
  const place = (board ? selectedPlace() : [1, 1]).map((x) => Math.min(x, sketch.size));
  const [focus, wasTyping] = [stage.contains(document.activeElement), isTypingClue];
  board = new Board(shape, { label: "Your drawing", onSelect: selected });
  stage.replaceChildren(board.element);
  board.select(shape.index(place), { focus });
  isTypingClue = wasTyping;
  showReading();
}

function followRegions({ regions: found = [] }) {
  if (JSON.stringify(found) === JSON.stringify(regions)) return;
  regions = found;
  drawBoard();
}

/** Resolves to whether the reading was taken. Its picture lasts until the page is closed. */
export async function drawReading(reading, picture) {
  const question = "Replace the puzzle in Draw with this picture’s?";
  if (sketch.cages.length > 0 && !(await confirmed(question, "Replace"))) return false;
  const id = Date.now();
  pictures.set(id, picture);
  sketch.remember();
  sketch.takeReading(reading, id);
  show("draw");
  byId("draw").querySelector("h2").focus();
  return true;
}

function showReading() {
  const { doubts, position, reading } = sketch;
  const picture = pictures.get(reading?.id);
  byId("draw-picture").hidden = !picture;
  byId("draw-picture").replaceChildren(picture ?? "");
  byId("draw-entries").hidden = position.length === 0;
  byId("draw-doubts").hidden = doubts.length === 0;
  byId("draw-doubts")
    .querySelector("ul")
    .replaceChildren(...doubts.map(doubtItem));
  const doubted = doubts.flatMap(({ kind, cells }) => (kind === "clue" ? [cells[0]] : cells));
  board.flag("doubted", board.puzzle.indices(doubted));
  for (const { cell, digit } of position) board.show(board.puzzle.index(cell), digit);
  board.flag("given", board.puzzle.indices(sketch.givens.map(({ cell }) => cell)));
}

function doubtItem(doubt) {
  const accept = () => {
    edit(() => sketch.dismiss(doubt));
    (byId("draw-doubts").querySelector("button") ?? clueBox).focus({ preventScroll: true });
  };
  const text = sentence(doubt.text);
  return element("li", {}, text, button("Accept", accept, { "aria-label": `Accept: ${text}` }));
}

function selected() {
  isTypingClue = false;
  if (document.activeElement !== clueBox) clueBox.value = selectedClue();
  setUsable(byId("draw-erase"), sketch.hasEntryAt(selectedPlace()));
}

function eraseEntries(places) {
  edit(() => places.forEach((place) => sketch.eraseEntry(place)));
}

function offer(found) {
  puzzle = found;
  for (const name of ["play", "share", "text"]) byId(`draw-${name}`).disabled = !puzzle;
}

async function judge() {
  offer(null);
  if (sketch.clued.length === 0) {
    asking.cancel();
    return say(status, "Drag across cells to make a cage, then type its clue.");
  }
  const found = await asking.ask("read", { text: sketch.text }, { delay: TYPING_MILLISECONDS });
  if (!found) return;
  if (found.error) {
    const cage = sketch.cageOnLine(found.line);
    board.flag("faulty", board.puzzle.indices(cage ? sketch.cellsOf(cage) : []));
    return say(status, sentence(found.error.split("\n")[0]), "bad");
  }
  offer(new Puzzle(found));
  followRegions(found.record);
  const toDo = sketch.cellsToDo
    ? `${counted(sketch.cellsToDo, "cell has", "cells have")} no clue yet. `
    : "";
  say(status, `${toDo}Checking…`);
  const report = await asking.ask("check", { puzzle: puzzle.text, timeout: CHECK_SECONDS });
  if (!report) return;
  const [verdict, tone] = verdictOf(report);
  say(
    status,
    toDo + (toDo && report.verdict === "ambiguous" ? "So far there is no contradiction." : verdict),
    tone,
  );
  board.flag("noted", board.puzzle.indices(conflictOf(report)));
}

/** One run of typing is one step to undo. */
function setClue(clue) {
  if (!isTypingClue) sketch.remember();
  isTypingClue = true;
  sketch.setClue(selectedPlace(), clue);
  redraw();
}

/** A digit starts a new clue unless a number is being typed. A sign takes the place of the last. */
function keptBy(key) {
  const clue = selectedClue();
  if (/\d/.test(key)) return isTypingClue && !/\d\D+$/.test(clue) ? clue : "";
  return isTypingClue && !/\d[^\da-z]$/i.test(clue) ? clue : selectedTarget();
}

function onKey(event) {
  const { key } = event;
  const destination = board.destination(key);
  if ((event.ctrlKey || event.metaKey) && key === "z") undo();
  else if (event.ctrlKey || event.metaKey || event.altKey) return;
  else if (destination !== null) move(destination, event.shiftKey && key.startsWith("Arrow"));
  else if (key === "Enter") isTypingClue = false;
  else if (key === "Delete" && sketch.hasEntryAt(selectedPlace())) eraseEntries([selectedPlace()]);
  else if (key === "Delete") edit(() => sketch.remove(selectedPlace()));
  else if (key === "Backspace") setClue(selectedClue().slice(0, -1));
  else if (/^\S$/.test(key)) setClue(keptBy(key) + key);
  else return;
  event.preventDefault();
}

function move(destination, isDragging) {
  const from = selectedPlace();
  board.select(destination, { focus: true });
  if (isDragging) edit(() => sketch.grow(sketch.claim(from), selectedPlace()));
}

function undo() {
  isTypingClue = false;
  sketch.undo();
  redraw();
}

function cellUnder({ clientX, clientY }) {
  const node = document.elementFromPoint(clientX, clientY)?.closest("#draw-board .cell");
  return node ? Number(node.dataset.cell) : null;
}

function startDrag(event) {
  const cell = cellUnder(event);
  if (cell === null || event.button !== 0) return;
  event.preventDefault();
  stage.setPointerCapture(event.pointerId); // The board under the pointer is replaced as it moves.
  board.select(cell, { focus: true });
  clueBox.value = selectedClue();
  isTypingClue = false;
  dragged = { cage: null };
}

/** A quick pointer skips cells, so walk to it one cell at a time. */
function drag(event) {
  const cell = dragged && cellUnder(event);
  if (cell === null || cell === board.selected) return;
  if (!dragged.cage) sketch.remember();
  dragged.cage ??= sketch.claim(selectedPlace());
  const [row, column] = board.puzzle.place(cell);
  for (let [r, c] = selectedPlace(); r !== row || c !== column;) {
    if (Math.abs(row - r) > Math.abs(column - c)) r += Math.sign(row - r);
    else c += Math.sign(column - c);
    sketch.grow(dragged.cage, [r, c]);
  }
  board.select(cell);
  redraw();
}

function signButton(name) {
  const { sign, spoken } = OPERATIONS[name];
  const choose = () => setClue(selectedTarget() + sign);
  const showClue = () => (clueBox.value = selectedClue());
  return button(sign, () => (choose(), showClue()), { "aria-label": spoken, title: spoken });
}

/** `editAsText` opens a puzzle's text in the paste box. */
export function setUpDrawing(editAsText) {
  byId("draw").addEventListener("show", redraw);
  stage.onkeydown = onKey;
  stage.onpointerdown = startDrag;
  stage.onpointermove = drag;
  stage.onlostpointercapture = ({ target }) => target === stage && (dragged = null);
  clueBox.onfocus = () => clueBox.select();
  clueBox.oninput = () => setClue(clueBox.value);
  byId("draw-clue-form").onsubmit = (event) => {
    event.preventDefault();
    isTypingClue = false;
    board.select(board.selected, { focus: true });
  };
  byId("draw-signs").append(...Object.keys(OPERATIONS).map(signButton));
  // Not on "change", which would replace the board just as a click gives it the focus.
  byId("draw-size").oninput = ({ target }) => {
    if (target.value && target.reportValidity()) edit(() => (sketch.size = Number(target.value)));
  };
  onChangeElsewhere((key) => {
    if (key === "sketch") edit(() => Object.assign(sketch, new Sketch(load(key) ?? {})));
  });
  for (const name of ["digits", "rules"])
    byId(`draw-${name}`).oninput = ({ target }) => edit(() => (sketch[name] = target.value));
  byId("draw-undo").onclick = undo;
  byId("draw-remove").onclick = () => edit(() => sketch.remove(selectedPlace()));
  byId("draw-erase").onclick = () =>
    sketch.hasEntryAt(selectedPlace()) && eraseEntries([selectedPlace()]);
  byId("draw-erase-all").onclick = () => eraseEntries(sketch.position.map(({ cell }) => cell));
  byId("draw-clear").onclick = async () => {
    if (await confirmed("Remove every cage?", "Remove"))
      edit(() => Object.assign(sketch, { cages: [], rules: "", reading: null }));
  };
  byId("draw-play").onclick = () => {
    play(puzzle);
    layOut(sketch.position.filter(isPlayable), "the picture’s digits");
  };
  byId("draw-share").onclick = () => share(puzzle);
  byId("draw-text").onclick = () => editAsText(puzzle.text);
}
