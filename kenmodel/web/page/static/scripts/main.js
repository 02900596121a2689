// Starts the served page: with the link's puzzle, the command's, the last one played, or the menu.

import { opening } from "./api.js";
import { byId, setUpDialogs } from "./dom.js";
import { savedGames } from "./game/saves.js";
import { countHelp, currentPuzzle, setUpGame } from "./game/view.js";
import { setUpLaboratory } from "./laboratory/laboratory.js";
import { setUpMenu } from "./menu/menu.js";
import { playAnother } from "./menu/random.js";
import { navigate, recordLocation, setUpRouter } from "./router.js";
import { setUpSettings } from "./settings.js";
import { linkedText, share } from "./sharing.js";
import { setUpTabs, show } from "./tabs.js";

function onDeleted() {
  const [menu, ...others] = byId("views").children;
  for (const tab of others) tab.disabled = true;
  if (menu.getAttribute("aria-current") !== "true") show("menu");
  recordLocation({ replace: true });
}

setUpDialogs();
setUpSettings();
setUpTabs(byId("views"));
setUpMenu();
setUpGame({ onAnother: playAnother, onShare: share, onDeleted });
setUpLaboratory(currentPuzzle, countHelp);
setUpRouter();

const command = linkedText() || history.state ? null : await opening();
const lastPlayed = () => !history.state && savedGames().find((game) => !game.won)?.puzzle.text;
await navigate(linkedText() || command?.text || lastPlayed(), command?.position);
