// Starts the game in a file of its own, on the puzzles that are inside it.

import { byId, element, setUpDialogs } from "./dom.js";
import { savedGame, saveForFile } from "./game/saves.js";
import { play, setUpGame } from "./game/view.js";
import { Puzzle } from "./puzzle.js";
import { setUpSettings } from "./settings.js";
import { setUpTabs } from "./tabs.js";

async function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

const { title, helps, games } = await unpacked(byId("contents").textContent);
saveForFile({ title, helps, games });
const puzzles = games.map((game) => new Puzzle(game));
const chooser = element("select", { id: "chooser", "aria-label": "Puzzle" });
const savedAt = (i) => savedGame(puzzles[i].text, puzzles[i])?.savedAt ?? 0;
const isSolved = (i) => savedGame(puzzles[i].text, puzzles[i])?.won;

function listPuzzles() {
  puzzles.forEach((puzzle, i) => {
    chooser[i] ??= new Option();
    chooser[i].text = `${i + 1}. ${puzzle.title}${isSolved(i) ? " ✓" : ""}`;
  });
}

function choose(i, { focus = true } = {}) {
  play(puzzles[i], { position: games[i].position, focus });
  listPuzzles();
  chooser.selectedIndex = i;
}

function playNext() {
  const order = puzzles.map((_, i) => (chooser.selectedIndex + 1 + i) % puzzles.length);
  choose(order.find((i) => !isSolved(i)) ?? order[0]);
}

if (!helps) for (const part of document.querySelectorAll(".help")) part.remove();
document.documentElement.classList.add("alone");
document.querySelector("h1").replaceChildren(element("span", {}, title));
byId("views").firstElementChild.textContent = "Instructions";
byId("instructions").hidden = false;
for (const name of ["aria-label", "title"]) byId("share").setAttribute(name, "Print");
byId("share").querySelector("use").setAttribute("href", "icons.svg#print");
byId("finish").querySelector("[value=another]").hidden = puzzles.length === 1;
if (puzzles.length > 1) byId("views").after(chooser);
chooser.onchange = () => choose(chooser.selectedIndex);
chooser.onfocus = listPuzzles;

setUpDialogs();
setUpSettings();
setUpTabs(byId("views"));
setUpGame({
  onAnother: playNext,
  onShare: () => print(),
  onDeleted: () => choose(chooser.selectedIndex, { focus: false }),
});
const latest = puzzles.reduce((best, _, i) => (savedAt(i) > savedAt(best) ? i : best), 0);
choose(latest, { focus: window === parent }); // A frame must not pull its host's page to itself.
