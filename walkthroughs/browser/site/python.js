// Python in a worker, so that the page never freezes. Calls wait here, where a replaced one can still be dropped.

import { CallError } from "../host/calls.js";

// Far above what Python reads here, which it refuses in its own words. This only keeps a huge file out of memory.
const MOST_FILE_BYTES = 20_000_000;
const TOO_LARGE = "This file is too large for the site. The UFPM Lab app reads it on its Large files page.";
const NO_PYTHON =
  "Python could not be started in this browser, so only the prepared lessons and examples work. " +
  "Check your connection and try again, or use a newer browser.";

export class Python {
  /** @type {Promise<Worker> | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #runtime;
  #cacheReady;
  #onLoading;

  /**
   * @param {URL} folder That of the runtime's files.
   * @param {Record<string, number>} sizes Theirs, by name.
   * @param {Promise<unknown>} cacheReady What is fetched after this is kept.
   * @param {(percent: number | null) => void} onLoading It gets null when the loading has ended.
   */
  constructor(folder, sizes, cacheReady, onLoading) {
    this.#runtime = { folder: folder.href, sizes };
    this.#cacheReady = cacheReady;
    this.#onLoading = onLoading;
  }

  /** After a failure, the next call tries again. */
  start() {
    this.#worker ??= this.#load().catch((cause) => {
      this.#worker = null;
      console.warn(cause);
      throw new CallError(NO_PYTHON);
    });
    return this.#worker;
  }

  async #load() {
    this.#onLoading(0);
    await this.#cacheReady;
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    try {
      await ask(worker, this.#runtime, this.#onLoading);
      return worker;
    } catch (error) {
      worker.terminate();
      throw error;
    } finally {
      this.#onLoading(null);
    }
  }

  /** @type {import("../host/calls.js").Send} */
  send(name, args, { signal, file }) {
    const answer = this.#queue.then(async () => {
      if (file && file.size > MOST_FILE_BYTES) throw new CallError(TOO_LARGE, "LimitError");
      const [worker, content] = await Promise.all([this.start(), file?.arrayBuffer()]);
      signal.throwIfAborted();
      const reply = await ask(worker, { name, args: JSON.stringify(args), content }).catch((cause) => {
        console.error(cause);
        // Pyodide may not survive such an error, as when memory runs out.
        worker.terminate();
        this.#worker = null;
        throw new CallError("Something went wrong in working this out. Your data is safe; try again.");
      });
      if (reply.error) throw new CallError(reply.error, reply.kind);
      if (reply.json) return { json: JSON.parse(reply.json) };
      return { name: reply.name, blob: new Blob([reply.content], { type: reply.mime }) };
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }
}

/** @type {(worker: Worker, request: object, onProgress?: (percent: number) => void) => Promise<any>} */
function ask(worker, request, onProgress) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => {
      if (data.percent) onProgress?.(data.percent);
      else if (data.failure) reject(new Error(data.failure));
      else resolve(data);
    };
    worker.onerror = reject;
    worker.postMessage(request);
  });
}
