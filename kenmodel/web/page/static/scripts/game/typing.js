// Turns key presses into digits, some of which take several keys, as 12 and -3 do.

const PAUSE_MILLISECONDS = 1000;

export class Typing {
  #typed = "";
  #at = -Infinity;

  constructor(digits) {
    this.spellings = digits.map(String);
  }

  /** The character that a key press stands for, and whether Shift asks for a pencil mark. */
  static characterOf({ key, code, shiftKey }) {
    // On some keyboards the digits themselves need Shift.
    if (/^[0-9-]$/.test(key)) return { character: key, shifted: false };
    const [, row, character] = /^(Digit|Numpad)([0-9])$/.exec(code) ?? [];
    if (row === "Digit") return { character, shifted: shiftKey };
    return code === "Minus" && shiftKey ? { character: "-", shifted: true } : null;
  }

  /** The digit typed so far, or null; and whether this key goes on from the one before. */
  press(character, now) {
    const longer = this.#typed + character;
    const isRecent = this.#typed !== "" && now - this.#at < PAUSE_MILLISECONDS;
    const continues = isRecent && this.spellings.some((each) => each.startsWith(longer));
    this.#typed = continues ? longer : character;
    this.#at = now;
    return { digit: this.spellings.includes(this.#typed) ? Number(this.#typed) : null, continues };
  }

  reset() {
    this.#typed = "";
  }
}
