// The form that generates a new game.

import { requestsShownIn, catalogue, onServerBack } from "../api.js";
import { byId, complain, element, range, say } from "../dom.js";
import { play } from "../game/view.js";
import { Puzzle } from "../puzzle.js";
import { load, store } from "../storage.js";
import { show } from "../tabs.js";
import { capitalised, OPERATIONS } from "../wording.js";

export const DIFFICULTIES = ["easy", "medium", "hard", "expert", "extreme"];

/** The kinds with cages. The server knows the others. */
const KINDS = ["kenken", "killer", "twins"];
const hasSigns = (kind) => KINDS.includes(kind) && kind !== "killer";
const CLASSIC = ["add", "sub", "mul", "div"];
const FIBONACCI = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987];
const DIGITS = {
  one: () => null,
  zero: (count) => range(count),
  negative: (count) => range(count, -Math.floor((count - 1) / 2)),
  primes: (count) => [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53].slice(0, count),
  // Only fifteen Fibonacci numbers are small enough to be digits, so a 16×16 has 0 as well.
  fibonacci: (count) => (count < 16 ? FIBONACCI.slice(0, count) : [0, ...FIBONACCI]),
};

const form = byId("random");
const status = byId("random-status");
let offers = null;
let outOfReach = [];
const making = requestsShownIn(status);
const folded = form.querySelector("details");
const foldedControls = () => [...folded.querySelectorAll("input, select")];
const isDimmed = (control) => control.closest("[inert]") !== null;

function isUsual(control) {
  if (control.type === "checkbox") return control.checked === control.defaultChecked;
  return control.matches("select")
    ? control.selectedIndex === 0
    : control.value === control.defaultValue;
}

function resetOptions() {
  for (const control of foldedControls()) {
    if (control.type === "checkbox") control.checked = control.defaultChecked;
    else if (control.matches("select")) control.selectedIndex = 0;
    else control.value = control.defaultValue;
  }
  keepChoices();
}

function keepChoices() {
  followChoices();
  store("random", { entries: [...new FormData(form)], isLargestChosen: true });
}

/** The first releases stored a largest cage of 4 for "as usual". */
function keptChoices() {
  const { entries, isLargestChosen } = load("random") ?? {};
  const isChosen = ([name, value]) => isLargestChosen || name !== "largest" || value !== "4";
  return Array.isArray(entries) ? entries.filter(isChosen) : null;
}

/** Options that change the game are never out of sight, and those that cannot apply are dimmed. */
function followChoices() {
  const kind = form.elements.kind.value;
  const changed = foldedControls().filter((control) => !isUsual(control)).length;
  byId("random-changed").textContent = changed ? ` (${changed} changed)` : "";
  folded.open ||= changed > 0;
  for (const part of form.querySelectorAll(".for-cages")) part.inert = !KINDS.includes(kind);
  for (const part of form.querySelectorAll(".for-signs")) part.inert = !hasSigns(kind);
  limitDifficulties(changed ? null : kind);
}

function chip(type, name, value, text, more = {}) {
  const input = element("input", { type, name, value, ...more });
  return element("label", {}, input, element("span", {}, text));
}

/** The server knows which grades a small grid lacks, for a kind with its usual options. */
function limitDifficulties(kind) {
  const size = Number(form.elements.size.value);
  const missing = outOfReach.find((x) => x.kind === kind && x.size === size)?.grades ?? [];
  let easier = null;
  for (const input of form.elements.difficulty) {
    input.disabled = missing.includes(input.value);
    if (!input.disabled) easier = input;
    else if (input.checked && easier) easier.checked = true;
  }
}

/** The squarest box that holds each digit once, if there is one. */
function boxFor(count) {
  const height = range(Math.floor(Math.sqrt(count)), 1).findLast((side) => count % side === 0);
  return height > 1 ? [height, count / height] : null;
}

function start() {
  if (!foldedControls().every((control) => isDimmed(control) || control.reportValidity())) return;
  keepChoices();
  const data = new FormData(form);
  const columns = Number(data.get("size"));
  const rows = Number(data.get("rows")) || columns;
  const count = Math.max(rows, columns);
  const boxes = data.has("boxes") ? boxFor(count) : null;
  if (data.has("boxes") && !boxes)
    return complain(status, `No box has ${count} cells. Try 4, 6, 8 or 9.`);
  const kind = data.get("kind") ?? KINDS[0];
  if (hasSigns(kind) && !data.has("operations"))
    return complain(status, "Choose at least one operation.");
  const cageOptions = {
    max_cage: data.get("largest") ? Number(data.get("largest")) : null,
    singles: data.get("singles") ? Number(data.get("singles")) : null,
    symmetric: data.has("symmetric"),
  };
  const signOptions = {
    operations: data.getAll("operations").join(","),
    ...Object.fromEntries(["hidden", "beyond_pairs"].map((x) => [x, data.has(x)])),
  };
  generate({
    kind,
    size: [rows, columns],
    difficulty: data.get("difficulty"),
    digits: DIGITS[data.get("digits")](count),
    boxes,
    ...(KINDS.includes(kind) && cageOptions),
    ...(hasSigns(kind) && signOptions),
  });
}

async function generate(recipe) {
  say(status, "");
  const made = await making.ask("generate", recipe, { notice: "Making a puzzle…" });
  if (made) play(new Puzzle(made), { recipe });
  else if (status.dataset.tone === "bad" && !making.wasCutOff) {
    folded.open = true; // The refusal names the options.
    status.scrollIntoView({ block: "nearest" });
  }
}

/** A random game like one just finished. The form keeps its own choices. */
export function playAnother({ puzzle, recipe }) {
  show("menu");
  show("random");
  generate(recipe ?? recipeLike(puzzle));
}

function recipeLike({ rows, columns, title, record, pack }) {
  const kind = pack?.kind ?? KINDS[0];
  return {
    kind,
    size: [rows, columns],
    difficulty: DIFFICULTIES.find((x) => title.includes(x)) ?? null,
    digits: record.digits ?? null,
    boxes: record.regions && rows === columns ? boxFor(rows) : null,
    hidden: hasSigns(kind) && record.cages.some(({ operation }) => operation === "hidden"),
  };
}

function restoreChoices(entries) {
  const has = (name, value) => entries.some(([n, v]) => n === name && v === value);
  for (const control of form.querySelectorAll("input, select")) {
    if (["radio", "checkbox"].includes(control.type))
      control.checked = has(control.name, control.value);
    else control.value = Object.fromEntries(entries)[control.name] ?? control.value;
  }
}

const kindChip = (name) =>
  chip("radio", "kind", name, name === KINDS[0] ? "KenKen" : capitalised(name), {
    checked: name === KINDS[0],
  });

/** The server's further kinds and operations, among which are those of its plug-ins. */
async function addOffers(chosen) {
  const offered = await catalogue().catch(() => ((offers = null), {}));
  const { kinds = [], operations = [] } = offered;
  outOfReach = offered.out_of_reach ?? [];
  const chips = [
    ...kinds.filter((name) => !KINDS.includes(name)).map(kindChip),
    ...operations.map((name) => chip("checkbox", "operations", name, name)),
  ];
  for (const each of chips) {
    const input = each.firstChild;
    byId(input.name === "kind" ? "kinds" : "operations").append(each);
    input.checked = chosen.some(([name, value]) => name === input.name && value === input.value);
  }
  followChoices();
}

export function setUpRandom() {
  byId("kinds").append(...KINDS.map(kindChip));
  byId("sizes").append(
    ...range(15, 2).map((n) => chip("radio", "size", n, String(n), { checked: n === 5 })),
  );
  byId("difficulties").append(
    ...DIFFICULTIES.map((x) =>
      chip("radio", "difficulty", x, capitalised(x), { checked: x === "easy" }),
    ),
  );
  byId("operations").append(
    ...[...CLASSIC, "mod", "pow", "or"].map((name) => {
      const { sign, spoken } = OPERATIONS[name];
      const more = { checked: CLASSIC.includes(name), "aria-label": spoken, title: spoken };
      return chip("checkbox", "operations", name, sign, more);
    }),
  );
  const chosen = keptChoices();
  if (chosen) restoreChoices(chosen);
  form.elements.kind.value ||= KINDS[0];
  const offer = () => (offers ??= addOffers(chosen ?? []));
  byId("menu").addEventListener("show", offer);
  onServerBack(offer);
  followChoices();
  form.onchange = keepChoices;
  form.addEventListener("invalid", () => (folded.open = true), { capture: true });
  byId("random-reset").onclick = resetOptions;
  form.onsubmit = (event) => {
    event.preventDefault();
    start();
  };
  for (const section of [form, byId("menu")]) {
    section.addEventListener("hide", () => {
      making.cancel();
      say(status, "");
    });
  }
}
