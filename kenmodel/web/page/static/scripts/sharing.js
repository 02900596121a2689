// Links that hold a puzzle, and the dialog that saves one in any format.

import { requestsShownIn, catalogue } from "./api.js";
import { byId, download, element, say } from "./dom.js";

const PICTURES = [
  { name: "pdf", summary: "a page to print", suffix: ".pdf" },
  { name: "svg", summary: "a drawing", suffix: ".svg" },
  { name: "png", summary: "an image", suffix: ".png" },
];

const status = byId("sharing-status");
const saving = requestsShownIn(status);

export const linkTo = ({ text }) => new URL(`#${new URLSearchParams({ puzzle: text })}`, location);
export const linkedText = () => new URLSearchParams(location.hash.slice(1)).get("puzzle");

export async function share(puzzle) {
  say(status, "");
  byId("sharing-link").value = linkTo(puzzle);
  byId("sharing-copy").onclick = copyLink;
  byId("sharing-print").onclick = () => (byId("sharing").close(), print());
  byId("sharing-save").onclick = () => share(puzzle); // Until the formats have come.
  if (!byId("sharing").open) byId("sharing").showModal();
  const choice = byId("sharing-format");
  try {
    const formats = [...(await catalogue()).formats, ...PICTURES];
    if (choice.length === 0) {
      const option = ({ name, summary }) =>
        element("option", { value: name }, `${name}: ${summary}`);
      choice.append(...formats.map(option));
      choice.value = "grid";
    }
    byId("sharing-save").onclick = () => save(puzzle, formats[choice.selectedIndex]);
  } catch (failure) {
    say(status, failure.message, "bad");
  }
}

async function save(puzzle, { name, suffix }) {
  const fields = { puzzle: puzzle.text, format: name };
  const file = await saving.ask("write", fields, { notice: "Making the file…" });
  if (!file) return;
  download(file, puzzle.stem + suffix);
  say(status, `Saved as ${puzzle.stem + suffix}.`);
}

async function copyLink() {
  const link = byId("sharing-link");
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    say(status, "Copied.");
  } catch {
    say(status, "The link is selected, for you to copy."); // A phone on plain HTTP has no clipboard.
  }
}
