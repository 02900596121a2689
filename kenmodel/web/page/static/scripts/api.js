// Requests to the server, if there is one.

import { button, byId, say } from "./dom.js";
import { sentence } from "./wording.js";

const GONE = "The server cannot be reached. Is “kenmodel play” still running?";
const USUAL_SECONDS = 20;
const LONG_SECONDS = 95; // The server itself gives up after 90.
const LONG_JOBS = ["generate", "compare", "trace", "export", "write", "scan"];
const HEARTBEAT_MILLISECONDS = 2000;
const HEARTBEAT_TIMEOUT_MILLISECONDS = 4000;
const NOTICE_DELAY_MILLISECONDS = 300;

export const hasServer = byId("contents") === null;

export class RequestError extends Error {
  constructor(text) {
    super(sentence(text));
  }
}

const returns = new EventTarget();
let isGone = false;

/** Call the listener whenever the server answers again after an outage. */
export const onServerBack = (listener) => returns.addEventListener("back", listener);

/** The game that the command named, or null if the server is silent. No job holds this up. */
export const opening = () =>
  fetch("api/start", { signal: AbortSignal.timeout(HEARTBEAT_TIMEOUT_MILLISECONDS) })
    .then((response) => response.json())
    .catch(() => null);

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function awaitServer() {
  const trouble = byId("trouble");
  say(trouble, GONE);
  if (isGone) return;
  isGone = true;
  do await pause(HEARTBEAT_MILLISECONDS);
  while (!(await opening()));
  isGone = false;
  if (trouble.textContent === GONE) say(trouble, "");
  returns.dispatchEvent(new Event("back"));
}

/** The job's answer, as data or as a Blob. Throws a RequestError that is fit to show. */
export async function ask(job, fields = {}, wanted = new AbortController().signal) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(fields);
  const watch = new AbortController();
  const late = () => watch.abort(new RequestError("the server took too long to answer. Try again"));
  const timer = setTimeout(late, 1000 * (LONG_JOBS.includes(job) ? LONG_SECONDS : USUAL_SECONDS));
  // A heartbeat tells a server that has hung from one that is busy.
  const heartbeat = setInterval(
    async () => (await opening()) || watch.abort(),
    HEARTBEAT_MILLISECONDS,
  );
  try {
    const signal = AbortSignal.any([wanted, watch.signal]);
    const response = await fetch(`api/${job}`, { method: "POST", headers, body, signal });
    if (response.status === 413) throw new RequestError("that is past the limit of 1 MiB");
    const isData = response.headers.get("Content-Type") === "application/json";
    const answer = await (isData ? response.json() : response.blob());
    if (response.ok) return answer;
    throw new RequestError(answer.error ?? `the server failed with status ${response.status}`);
  } catch (error) {
    const cause = watch.signal.reason ?? error;
    if (cause instanceof RequestError) throw cause;
    if (!wanted.aborted) awaitServer();
    throw new RequestError(GONE);
  } finally {
    clearTimeout(timer);
    clearInterval(heartbeat);
  }
}

/** A file, as requests carry it. */
export function inBase64(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve) => {
    reader.onloadend = () => resolve(reader.result?.split("base64,")[1] ?? "");
  });
}

let catalogued;

/** What the menu offers, fetched once. */
export async function catalogue() {
  return (catalogued ??= await ask("catalogue"));
}

/** A series of requests in which each cancels the one before. */
export class LatestRequest {
  #controller = new AbortController();
  #failure = null;
  #hasNotice = false;
  /** Whether the player is waiting for an answer, which is so for requests with a notice. */
  isAwaited = false;

  /** `tell` shows a text, with a tone and buttons. `again` is called when an outage has ended. */
  constructor(tell = () => {}, again = null) {
    this.tell = tell;
    if (again) onServerBack(() => this.wasCutOff && again());
  }

  get wasCutOff() {
    return this.#failure?.message === GONE;
  }

  cancel() {
    this.#controller.abort();
    this.#failure = null;
    this.#dropNotice();
    this.isAwaited = false;
  }

  /** The answer, or null if it was refused or is no longer wanted. A slow one shows `notice`. */
  async ask(job, fields, { delay = 0, notice = null } = {}) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    this.isAwaited = notice !== null;
    if (delay) await pause(delay);
    const announce = () => {
      if (signal.aborted) return;
      this.tell(notice, "plain", [button("Cancel", () => this.cancel())]);
      this.#hasNotice = true;
    };
    const timer = notice && setTimeout(announce, NOTICE_DELAY_MILLISECONDS);
    const outcome = await ask(job, fields, signal).catch((failure) => failure);
    clearTimeout(timer);
    if (signal.aborted) return null;
    this.#dropNotice();
    this.#failure = outcome instanceof RequestError ? outcome : null;
    if (this.#failure) this.tell(outcome.message, "bad");
    this.isAwaited = false;
    return this.#failure ? null : outcome;
  }

  #dropNotice() {
    const had = this.#hasNotice;
    this.#hasNotice = false;
    if (had) this.tell("");
  }
}

/**
 * A LatestRequest whose progress and errors are shown in a live region.
 * While the player waits, they are kept in view, and Escape cancels.
 */
export function requestsShownIn(region, again = () => say(region, "")) {
  const requests = new LatestRequest((text, ...rest) => {
    say(region, text, ...rest);
    if (text && requests.isAwaited) region.scrollIntoView({ block: "nearest" });
  }, again);
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !requests.isAwaited || !region.checkVisibility()) return;
    if (region.closest("dialog") === document.querySelector("dialog[open]")) requests.cancel();
  });
  return requests;
}
