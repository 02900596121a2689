// Starts the page: with the link's puzzle, the command's, the last one played, or the menu.

import { byId, say } from "./dom.js";
import { savedGames } from "./game/saves.js";
import { currentPuzzle, open, setUpGame } from "./game/view.js";
import { setUpLaboratory } from "./laboratory/laboratory.js";
import { setUpMenu } from "./menu/menu.js";
import { playAnother } from "./menu/random.js";
import { setUpSettings } from "./settings.js";
import { linkedText } from "./sharing.js";
import { setUpTabs, show } from "./tabs.js";

async function openLink(text) {
  try {
    await open(text);
  } catch (refusal) {
    show("menu");
    say(byId("trouble"), `The link’s puzzle cannot be opened. ${refusal.message}`);
  }
}

async function firstText() {
  const { text } = await (await fetch("api/start")).json();
  return text ?? savedGames().find((game) => !game.won)?.puzzle.text;
}

setUpSettings();
setUpTabs(byId("views"));
setUpMenu();
setUpGame({ onAnother: playAnother });
setUpLaboratory(currentPuzzle);
addEventListener("hashchange", () => linkedText() && openLink(linkedText()));

const text = linkedText() || (await firstText());
if (text) await openLink(text);
else show("menu");
