// Questions to the server.

import { sentence } from "./wording.js";

export class Refusal extends Error {
  constructor(text) {
    super(sentence(text));
  }
}

/** The job's answer, as data or as a Blob. Throws a Refusal that is fit to show. */
export async function ask(job, fields = {}, signal = undefined) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(fields);
  try {
    const response = await fetch(`api/${job}`, { method: "POST", headers, body, signal });
    if (response.status === 413) throw new Refusal("that is past the limit of 1 MiB");
    const isData = response.headers.get("Content-Type") === "application/json";
    const answer = await (isData ? response.json() : response.blob());
    if (response.ok) return answer;
    throw new Refusal(answer.error ?? `the server failed with status ${response.status}`);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("the server cannot be reached. Is “kenmodel play” still running?");
  }
}

let catalogued;

/** What the menu offers, fetched once. */
export async function catalogue() {
  return (catalogued ??= await ask("catalogue"));
}

/** A line of questions in which only the latest matters: each drops the one before. */
export class Latest {
  #controller = new AbortController();

  constructor(onRefusal) {
    this.onRefusal = onRefusal;
  }

  cancel() {
    this.#controller.abort();
  }

  /** The answer, or null if it was refused or is no longer wanted. */
  async ask(job, fields, { delay = 0 } = {}) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    try {
      const answer = await ask(job, fields, signal);
      return signal.aborted ? null : answer;
    } catch (refusal) {
      if (!signal.aborted) this.onRefusal(refusal);
      return null;
    }
  }
}
