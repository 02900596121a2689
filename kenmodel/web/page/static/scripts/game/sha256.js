// SHA-256 (FIPS 180-4). A browser's own is withheld from pages that come over plain HTTP.

import { range } from "../dom.js";

const PRIMES = range(310, 2).filter((n) => range(n - 2, 2).every((divisor) => n % divisor));
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

const rotated = (x, ...counts) => counts.reduce((all, n) => all ^ (x >>> n) ^ (x << (32 - n)), 0);

/** The digest of a text's UTF-8, in hexadecimal. */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  view.setUint32(padded.length - 4, 8 * bytes.length);
  let state = START;
  for (let at = 0; at < padded.length; at += 64) {
    const block = range(16).map((i) => view.getInt32(at + 4 * i));
    state = compressed(state, block);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

function compressed(state, block) {
  const words = [...block];
  for (const i of range(48, 16)) {
    const [x, y] = [words[i - 15], words[i - 2]];
    const mixed = (rotated(x, 7, 18) ^ (x >>> 3)) + (rotated(y, 17, 19) ^ (y >>> 10));
    words[i] = (words[i - 16] + words[i - 7] + mixed) | 0;
  }
  const round = ([a, b, c, d, e, f, g, h], word, i) => {
    const first = h + rotated(e, 6, 11, 25) + ((e & f) ^ (~e & g)) + ROUNDS[i] + word;
    const second = rotated(a, 2, 13, 22) + ((a & b) ^ (a & c) ^ (b & c));
    return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  };
  return words.reduce(round, state).map((word, i) => (word + state[i]) | 0);
}
