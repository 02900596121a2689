// The page's own words. Those for a puzzle's rules come with its scene.

/** For the buttons that choose one. */
export const OPERATIONS = {
  add: { sign: "+", spoken: "plus" },
  sub: { sign: "−", spoken: "minus" },
  mul: { sign: "×", spoken: "times" },
  div: { sign: "÷", spoken: "divide" },
  hidden: { sign: "?", spoken: "hidden operation" },
  mod: { sign: "mod", spoken: "modulo" },
  pow: { sign: "^", spoken: "power" },
  or: { sign: "|", spoken: "bitwise or" },
};

export const numeral = (number) => String(number).replace("-", "−");
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");
export const cellName = ([row, column]) => `row ${row}, column ${column}`;

export const shortName = ([row, column]) => `r${row}c${column}`;
export const listed = (words, type) => new Intl.ListFormat("en-GB", { type }).format(words);

export function duration(seconds) {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/** The cells of the clues that `check` found to contradict each other. */
export const conflictOf = (report) => [...report.conflict, ...report.conflict_rules].flat();

/** What `check` found, as text and a tone. */
export function verdictOf({ verdict, reason, conflict, conflict_rules: rules, repairs, advice }) {
  if (verdict === "unique") return ["The puzzle is sound: it has exactly one solution.", "good"];
  if (verdict === "ambiguous") return ["The puzzle has more than one solution.", "plain"];
  if (verdict === "unknown") return [`Whether it has one solution is unknown: ${reason}.`, "plain"];
  const mends = repairs.slice(0, 3).map((x) => `${x.old} to ${x.new} at ${cellName(x.cells[0])}`);
  const lead = advice.length > 0 ? "If not, change" : "To mend it, change";
  const [count, clue] = [conflict.length + rules.length, rules.length ? "clue" : "cage"];
  const parts = [
    "The puzzle has no solution.",
    count === 1 && `The marked ${clue} cannot be met.`,
    count > 1 && `The ${count} marked ${clue}s contradict each other.`,
    ...advice,
    mends.length > 0 && `${lead} ${mends.join("; or ")}.`,
  ];
  return [parts.filter(Boolean).join(" "), "bad"];
}
