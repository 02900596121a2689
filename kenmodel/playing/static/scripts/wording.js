// Puzzles in words, for the eye and for screen readers.

export const OPERATIONS = {
  given: { sign: "", spoken: "" },
  add: { sign: "+", spoken: "plus" },
  sub: { sign: "−", spoken: "minus" },
  mul: { sign: "×", spoken: "times" },
  div: { sign: "÷", spoken: "divide" },
  hidden: { sign: "?", spoken: "hidden operation", rule: "? is any of + − × ÷." },
  mod: { sign: "mod", spoken: "modulo", rule: "mod is the remainder of one digit by the other." },
  pow: { sign: "^", spoken: "power", rule: "^ is a power: 8^ may be 2 and 3." },
  or: { sign: "|", spoken: "bitwise or", rule: "| is bitwise or: 7| may be 3 and 5." },
};

export const numeral = (number) => String(number).replace("-", "−");
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");
export const cellName = ([row, column]) => `row ${row}, column ${column}`;

export function duration(seconds) {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/** A sentence for each rule beyond the classic ones. */
export function furtherRules({ record, digits, rows, columns, layouts }) {
  const operations = new Set(layouts.flat().map((cage) => cage.operation));
  const rules = [
    (record.digits || rows !== columns) && `Digits: ${digits.map(numeral).join(" ")}.`,
    ...[...operations].map((name) => OPERATIONS[name].rule),
    record.hidden === "pairs" && "? is − or ÷ only on two cells.",
    record.lead === "largest" && "The largest digit leads − and ÷.",
    record.twin_cages && "Twins: one solution fits both boards.",
    record.diagonals && "No digit repeats on a dashed diagonal.",
    record.distinct_cages && "No digit repeats in a cage.",
    record.less_than && "A sign between two cells points to the smaller digit.",
  ];
  return rules.filter(Boolean);
}

/** What `check` found, as text and a tone. */
export function verdictOf({ verdict, reason, conflict, repairs }) {
  if (verdict === "unique") return ["The puzzle is sound: it has exactly one solution.", "good"];
  if (verdict === "ambiguous") return ["The puzzle has more than one solution.", "plain"];
  if (verdict === "unknown") return [`Whether it has one solution is unknown: ${reason}.`, "plain"];
  const mends = repairs.slice(0, 3).map((x) => `${x.old} to ${x.new} at ${cellName(x.cells[0])}`);
  const parts = [
    "The puzzle has no solution.",
    conflict.length === 1 && "The marked cage cannot be met.",
    conflict.length > 1 && `The ${conflict.length} marked cages contradict each other.`,
    mends.length > 0 && `To mend it, change ${mends.join("; or ")}.`,
  ];
  return [parts.filter(Boolean).join(" "), "bad"];
}
