// Calls of Python functions. A call that a newer one has replaced never settles, so no answer is stale.

/** @typedef {{ json: any } | { blob: Blob, name: string }} Answer */
/** @typedef {(name: string, args: object, options: { signal: AbortSignal, file?: Blob }) => Promise<Answer>} Send */
/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] Aborting it rejects the call with an AbortError.
 * @property {Blob} [file] The function's `content`.
 * @property {string} [latest] A newer call with this key replaces this one.
 */

export class CallError extends Error {
  /**
   * @param {string} message For the user.
   * @param {string} kind The class of Python's error.
   */
  constructor(message, kind = "UfpmError") {
    super(message);
    this.kind = kind;
  }
}

/**
 * What to tell the user of a failed call. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 */
export function messageOf(error) {
  if (error instanceof CallError) return error.message;
  throw error;
}

export class Caller {
  /** @type {Map<unknown, AbortController>} */
  #running = new Map();
  #closed = false;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {string} name
   * @param {object} args
   * @param {CallOptions} options
   * @returns {Promise<Answer>}
   */
  ask(name, args = {}, { signal, file, latest } = {}) {
    return new Promise((resolve, reject) => {
      if (this.#closed) return;
      signal?.throwIfAborted();
      const request = new AbortController();
      const key = latest ?? request;
      this.drop(key);
      this.#running.set(key, request);
      /** @param {() => void} settle */
      const finish = (settle) => {
        if (this.#running.get(key) !== request) return;
        this.drop(key);
        settle();
      };
      signal?.addEventListener("abort", () => finish(() => reject(signal.reason)), { signal: request.signal });
      this.#send(name, args, { signal: request.signal, file }).then(
        (answer) => finish(() => resolve(answer)),
        (error) => finish(() => reject(error)),
      );
    });
  }

  /** @type {(name: string, args?: object, options?: CallOptions) => Promise<any>} */
  call = async (name, args, options) => /** @type {{ json: any }} */ (await this.ask(name, args, options)).json;

  /** @param {unknown} key */
  drop(key) {
    this.#running.get(key)?.abort();
    this.#running.delete(key);
  }

  close() {
    this.#closed = true;
    for (const key of this.#running.keys()) this.drop(key);
  }
}
