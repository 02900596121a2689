// The end of a game.

import { answerOf, byId, element, range } from "../dom.js";
import { counted, duration, listed } from "../wording.js";
import { savedGames } from "./saves.js";

const ANIMATION_MILLISECONDS = 900;

/** After the board's animation, show the result. Resolves to whether the player wants another. */
export async function celebrate(game, isOpen) {
  await new Promise((resolve) => setTimeout(resolve, ANIMATION_MILLISECONDS));
  if (byId("game").hidden || !isOpen() || !game.won) return false;
  const help = listed(helpsUsed(game)) || "no help";
  byId("finish-time").textContent = duration(game.seconds);
  byId("finish-text").textContent = `${game.puzzle.title}, with ${help}. ${record(game)}`;
  const flake = (i) =>
    element("i", { "--across": Math.random(), "--lag": Math.random() }, "+−×÷"[i % 4]);
  byId("confetti").replaceChildren(...range(60).map(flake));
  return (await answerOf(byId("finish"))) === "another";
}

const helpsUsed = ({ helps, sawCombinations }) =>
  [
    helps > 0 && counted(helps, "hint or check", "hints or checks"),
    sawCombinations && "the list of combinations",
  ].filter(Boolean);

/** How an unaided time compares with those on puzzles of the same size and grade. */
function record(game) {
  const kind = ({ puzzle }) => /^(\d+×\d+ [\w -]+?)( no\. \d+)?$/.exec(puzzle.title)?.[1];
  const comparable = savedGames().filter(
    (other) =>
      other.won &&
      helpsUsed(other).length === 0 &&
      kind(other) === kind(game) &&
      other.puzzle.text !== game.puzzle.text,
  );
  if (helpsUsed(game).length > 0 || !kind(game) || comparable.length === 0) return "";
  const best = Math.min(...comparable.map(({ seconds }) => seconds));
  return game.seconds < best ? "That is your best time!" : `Your best is ${duration(best)}.`;
}
