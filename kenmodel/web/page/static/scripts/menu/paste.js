// A puzzle from a file or from typed text, with a live preview.

import { requestsShownIn, inBase64 } from "../api.js";
import { Board } from "../board/board.js";
import { button, byId, complain, element, range, say } from "../dom.js";
import { play } from "../game/view.js";
import { Puzzle } from "../puzzle.js";
import { share } from "../sharing.js";
import { load, onChangeElsewhere, store } from "../storage.js";
import { show } from "../tabs.js";
import { sentence, conflictOf, verdictOf } from "../wording.js";
import { isPicture, readPicture } from "./picture.js";

const TYPING_MILLISECONDS = 200;
const MAX_FILE_BYTES = 1 << 20;
const MOST_EARLIER_TEXTS = 10;

const [box, status, preview, number] = ["text", "status", "preview", "number"].map((x) =>
  byId(`paste-${x}`),
);
const asking = requestsShownIn(status, () => read());
let puzzle = null;
let earlier = [];

function offer(found) {
  puzzle = found;
  byId("paste-play").disabled = byId("paste-share").disabled = !puzzle;
  preview.classList.toggle("stale", !puzzle);
  preview.inert = !puzzle;
}

function numberLines(faulty = null) {
  const numbers = range(box.value.split("\n").length, 1).map((line) => `${line} \n`);
  const parts = faulty
    ? [
        numbers.slice(0, faulty - 1).join(""),
        element("mark", {}, `✕${faulty} `),
        numbers.slice(faulty).join(""),
      ]
    : [numbers.join("")];
  byId("paste-lines").replaceChildren(...parts);
  box.setAttribute("aria-invalid", faulty !== null);
  box.onscroll();
}

function goToLine(line) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  box.scrollTop = (box.scrollHeight * (line - 3)) / lines.length;
}

async function read({ delay = 0 } = {}) {
  offer(null);
  numberLines();
  byId("paste-earlier").hidden = earlier.length === 0;
  // If the storage has no room for the earlier texts, the present one matters most.
  if (store("paste", { text: box.value, earlier })) store("paste", { text: box.value });
  if (!box.value.trim()) {
    asking.cancel();
    preview.replaceChildren();
    return say(status, "");
  }
  const wanted = Math.max(1, Math.floor(number.value));
  const found = await asking.ask("read", { text: box.value, number: wanted }, { delay });
  if (!found) return;
  if (found.count === 1 && wanted > 1) return ((number.value = 1), read());
  byId("paste-choice").hidden = found.count === 1;
  number.max = found.count;
  const title = found.record?.title;
  byId("paste-count").textContent = `of ${found.count}${title ? `: ${title}` : ""}`;
  if (found.error) return showError(found);
  offer(new Puzzle(found));
  const board = new Board(puzzle, { label: "Preview" });
  preview.replaceChildren(board.element);
  say(status, "Checking…");
  const report = await asking.ask("check", { puzzle: puzzle.text });
  if (!report) return;
  say(status, ...verdictOf(report));
  board.flag("noted", puzzle.indices(conflictOf(report)));
}

function showError({ error, line }) {
  if (!line) return say(status, sentence(error), "bad");
  numberLines(line);
  say(status, `Line ${line}: ${error}`, "bad", [button("Go to the line", () => goToLine(line))]);
}

/** The server decodes the file, since it may be UTF-16 or Windows-1252. */
async function loadFile(file) {
  if (isPicture(file)) return (show("picture"), readPicture(file));
  offer(null);
  if (file.size > MAX_FILE_BYTES)
    return complain(status, `${file.name} is past the limit of 1 MiB.`);
  const fields = { file: await inBase64(file) };
  const decoded = await asking.ask("decode", fields, { notice: "Reading the file…" });
  if (!decoded) return;
  if (decoded.text.trim()) editAsText(decoded.text);
  else complain(status, `${file.name} is empty.`);
}

/** The text that was in the box can be brought back. */
export function editAsText(text) {
  const isWorthKeeping = (each) => each.trim() && each !== text;
  earlier = [box.value, ...earlier].filter(isWorthKeeping).slice(0, MOST_EARLIER_TEXTS);
  box.value = text;
  number.value = 1;
  show("paste");
}

/** The present text goes to the back, so that pressing on brings it round again. */
function bringBack() {
  [box.value, ...earlier] = [...earlier, box.value].filter((each) => each.trim());
  number.value = 1;
  read();
}

function restore() {
  const saved = load("paste");
  [box.value, earlier] = [saved?.text ?? "", saved?.earlier ?? []];
}

export function setUpPasting() {
  restore();
  onChangeElsewhere((key) => key === "paste" && (restore(), read()));
  byId("paste-earlier").onclick = bringBack;
  box.onscroll = () => (byId("paste-lines").scrollTop = box.scrollTop);
  box.oninput = number.oninput = () => read({ delay: TYPING_MILLISECONDS });
  byId("paste").addEventListener("show", () => read());
  // Or picking a file again, after mending it, would not count as a change.
  byId("paste-file").onclick = ({ target }) => (target.value = "");
  byId("paste-file").onchange = ({ target }) => target.files[0] && loadFile(target.files[0]);
  byId("paste-play").onclick = () => play(puzzle);
  byId("paste-share").onclick = () => share(puzzle);
}
