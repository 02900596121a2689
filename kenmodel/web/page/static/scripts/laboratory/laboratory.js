// The laboratory tab: the solvers at work on the puzzle at hand.

import { requestsShownIn } from "../api.js";
import { byId, download, element, say } from "../dom.js";
import { counted, sentence } from "../wording.js";
import { Zoom } from "../zoom.js";
import { Trace } from "./trace.js";

const [compareStatus, exportStatus] = [byId("compare-status"), byId("export-status")];
const comparing = requestsShownIn(compareStatus);
const exporting = requestsShownIn(exportStatus);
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

function agreement(results) {
  const answered = results.filter(({ count, exhausted }) => count > 0 || exhausted);
  if (answered.length === 0) return "No backend answered, so there is nothing to compare.";
  if (answered.length === 1)
    return `Only ${answered[0].backend} answered, so there is nothing to compare.`;
  if (answered.length === results.length) return "The backends agree.";
  return `${answered.length} of the ${results.length} backends answered, and those agree.`;
}

async function compare(puzzle) {
  const timeout = Number(byId("compare-form").elements.timeout.value);
  const notice = "The backends are taking turns…";
  say(compareStatus, "");
  byId("compare-table").hidden = true;
  const comparison = await comparing.ask("compare", { puzzle: puzzle.text, timeout }, { notice });
  if (!comparison) return;
  byId("compare-table").hidden = false;
  byId("compare-table").tBodies[0].replaceChildren(...comparison.results.map(resultRow));
  if (comparison.agree) say(compareStatus, agreement(comparison.results));
  else say(compareStatus, `The backends disagree. ${comparison.faults.join(" ")}`, "bad");
}

async function exportAs(puzzle, format) {
  const fields = { puzzle: puzzle.text, format };
  const file = await exporting.ask("export", fields, { notice: "Encoding…" });
  if (!file) return;
  download(file, `${puzzle.stem}.${format}`);
  say(exportStatus, `Saved as ${puzzle.stem}.${format}.`);
}

/** `onReveal` is called when a search first shows digits, which is help to a player. */
export function setUpLaboratory(currentPuzzle, onReveal) {
  const zoom = new Zoom(...["board", "zoom-in", "zoom-out"].map((x) => byId(`trace-${x}`)));
  let trace = null;
  byId("laboratory").addEventListener("show", () => {
    if (trace?.puzzle.text === currentPuzzle().text) return;
    trace?.close();
    trace = new Trace(currentPuzzle(), onReveal);
    zoom.follow(trace.board);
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
