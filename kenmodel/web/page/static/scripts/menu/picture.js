// A puzzle from a photograph, a screenshot or a PDF. The server reads it, and Draw corrects it.

import { requestsShownIn, inBase64 } from "../api.js";
import { button, byId, complain, element, say } from "../dom.js";
import { sentence } from "../wording.js";
import { drawReading } from "./draw.js";

const MAX_FILE_BYTES = 50_000_000;

const [status, choices] = ["status", "choices"].map((x) => byId(`picture-${x}`));
const asking = requestsShownIn(status);

/** On a canvas, since the page's policy allows images only from its own addresses. */
async function painted(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const bitmap = await createImageBitmap(new Blob([bytes], { type: "image/jpeg" }));
  const { width, height } = bitmap;
  const label = "The picture, straightened";
  const canvas = element("canvas", { width, height, role: "img", "aria-label": label });
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
  return canvas;
}

const open = async (reading) => drawReading(reading, await painted(reading.picture));

async function choice(reading, place, all) {
  const page = all.at(-1).page > 1 ? `, page ${reading.page}` : "";
  const control = button(`Puzzle ${place + 1}${page}`, () => open(reading));
  control.prepend(await painted(reading.picture));
  return control;
}

export const isPicture = ({ name }) => /\.(png|jpe?g|webp|hei[cf]|pdf)$/i.test(name);

export async function readPicture(file) {
  choices.replaceChildren();
  if (file.size > MAX_FILE_BYTES)
    return complain(status, `${file.name} is past the limit of 50 MB.`);
  say(status, "");
  const fields = { file: await inBase64(file) };
  const found = await asking.ask("scan", fields, { notice: "Reading the picture…" });
  if (!found) return;
  const { puzzles, notes } = found;
  const isWatched = byId("picture").checkVisibility();
  if (puzzles.length === 1 && notes.length === 0 && isWatched && (await open(puzzles[0]))) return;
  say(status, ["Choose a puzzle.", ...notes.map(sentence)].join(" "));
  choices.replaceChildren(...(await Promise.all(puzzles.map(choice))));
}

function take(event, { files }) {
  if (!byId("picture").checkVisibility()) return;
  event.preventDefault();
  if (files[0]) readPicture(files[0]);
  else complain(status, "That is not a picture. For a puzzle’s text, use “Load or paste”.");
}

export function setUpPictures() {
  for (const [opener, name] of Object.entries({ choose: "file", take: "camera" })) {
    const input = byId(`picture-${name}`);
    byId(`picture-${opener}`).onclick = () => ((input.value = ""), input.click());
    input.onchange = () => input.files[0] && readPicture(input.files[0]);
  }
  document.addEventListener("paste", (event) => take(event, event.clipboardData));
  byId("picture").ondragover = (event) => event.preventDefault();
  byId("picture").ondrop = (event) => take(event, event.dataTransfer);
}
