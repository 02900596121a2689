// The digits on the screen.

import { button, byId, shape } from "../dom.js";
import { numeral } from "../wording.js";

export function buildKeypad({ digits }, { onDigit, onErase }) {
  const keypad = byId("keypad");
  const icon = shape("svg", { "aria-hidden": "true" }, shape("use", { href: "icons.svg#erase" }));
  keypad.replaceChildren(
    ...digits.map((digit) => button(numeral(digit), () => onDigit(digit), { class: "digit-key" })),
    button(icon, onErase, { "aria-label": "Erase", title: "Erase" }),
  );
  const keys = digits.length + 1;
  const abreast = (most) => Math.ceil(keys / Math.ceil(keys / most));
  keypad.style.setProperty("--keys", abreast(10));
  keypad.style.setProperty("--wide-keys", abreast(keys <= 14 ? 7 : 9));
  keypad.style.setProperty("--characters", Math.max(...digits.map((x) => String(x).length)));
}

/** Fade the digits that are all placed, and ring the selected cell's marks. */
export function updateKeypad({ puzzle, cells, selected }) {
  const marks = cells[selected].digit === null ? cells[selected].marks : [];
  puzzle.digits.forEach((digit, i) => {
    const placed = cells.filter((cell) => cell.digit === digit).length;
    const isUsedUp = placed >= Math.min(puzzle.rows, puzzle.columns);
    const key = byId("keypad").children[i];
    key.classList.toggle("used-up", isUsedUp);
    key.classList.toggle("marked", marks.includes(digit));
    key.title = isUsedUp ? "All placed" : "";
  });
}
