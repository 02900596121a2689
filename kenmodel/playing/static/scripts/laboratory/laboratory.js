// The laboratory tab: the solvers at work on the puzzle at hand.

import { Latest } from "../api.js";
import { byId, download, element, say } from "../dom.js";
import { counted, sentence } from "../wording.js";
import { Trace } from "./trace.js";

const [compareStatus, exportStatus] = [byId("compare-status"), byId("export-status")];
const comparing = new Latest((refusal) => say(compareStatus, refusal.message, "bad"));
const exporting = new Latest((refusal) => say(exportStatus, refusal.message, "bad"));
const introduction = compareStatus.textContent;

function outcome({ count, exhausted, reason }) {
  if (exhausted) return count ? "Exactly one solution." : "No solution.";
  const found = count ? `At least ${counted(count, "solution")}` : "Unknown";
  return sentence(reason ? `${found}: ${reason}` : found);
}

function resultRow(result) {
  const { seconds, ...stats } = result.stats;
  const counts = Object.entries(stats)
    .filter(([name]) => !name.endsWith("seconds"))
    .map(([name, count]) => `${name.replaceAll("_", " ")} ${count.toLocaleString("en")}`);
  const time = seconds < 1 ? `${(seconds * 1000).toFixed(1)} ms` : `${seconds.toFixed(2)} s`;
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, result.backend),
    element("td", {}, outcome(result)),
    element("td", { class: "number" }, time),
    element("td", { class: "wide" }, counts.join(", ")),
  );
}

async function compare(puzzle) {
  const timeout = Number(byId("compare-form").elements.timeout.value);
  say(compareStatus, "The backends are taking turns…");
  const comparison = await comparing.ask("compare", { puzzle: puzzle.text, timeout });
  if (!comparison) return;
  byId("compare-table").hidden = false;
  byId("compare-table").tBodies[0].replaceChildren(...comparison.results.map(resultRow));
  if (comparison.agree) say(compareStatus, "The backends agree.");
  else say(compareStatus, `The backends disagree. ${comparison.faults.join(" ")}`, "bad");
}

async function exportAs(puzzle, format) {
  say(exportStatus, "Encoding…");
  const file = await exporting.ask("export", { puzzle: puzzle.text, format });
  if (!file) return;
  download(file, `${puzzle.stem}.${format}`);
  say(exportStatus, `Saved as ${puzzle.stem}.${format}.`);
}

export function setUpLaboratory(currentPuzzle) {
  let trace = null;
  byId("laboratory").addEventListener("show", () => {
    if (trace?.puzzle.text === currentPuzzle().text) return;
    trace?.close();
    trace = new Trace(currentPuzzle());
    comparing.cancel();
    byId("compare-table").hidden = true;
    say(compareStatus, introduction);
    say(exportStatus, "");
  });
  byId("laboratory").addEventListener("hide", () => trace.pause());
  byId("compare-form").onsubmit = (event) => {
    event.preventDefault();
    compare(currentPuzzle());
  };
  for (const control of byId("exports").children) {
    control.onclick = () => exportAs(currentPuzzle(), control.value);
  }
}
