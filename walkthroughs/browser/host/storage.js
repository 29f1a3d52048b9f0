// JSON in the browser's storage. Where that is forbidden or full, the page goes on without it.

// Scores were stored as "ufpm-practice-1", so forgetting goes by the name alone.
const NAME = "ufpm";
const PREFIX = `${NAME}.`;
/** The keys of homework start with this. It may not have been handed in yet, so forgetting can spare it. */
export const HOMEWORK = "homework.";

export class JsonStorage {
  /** @type {Storage | null} */
  #area = null;

  /** @param {() => Storage} area Even naming `localStorage` throws where it is forbidden. */
  constructor(area) {
    try {
      this.#area = area();
    } catch {}
  }

  /**
   * @param {string} key
   * @returns {any} Null if it is missing or damaged.
   */
  get(key) {
    try {
      return JSON.parse(this.#area?.getItem(PREFIX + key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value Null removes it.
   * @returns {boolean} Whether it was stored.
   */
  set(key, value) {
    try {
      if (value == null) this.#area?.removeItem(PREFIX + key);
      else this.#area?.setItem(PREFIX + key, JSON.stringify(value));
      return this.#area !== null;
    } catch {
      return false;
    }
  }

  /** @param {string} start */
  keys(start) {
    return this.#names(PREFIX + start).map((name) => name.slice(PREFIX.length));
  }

  /** Removes all that UFPM Lab has stored, and stores nothing more until the next page load. */
  forget({ homework = true } = {}) {
    for (const name of this.#names(NAME)) {
      if (homework || !name.startsWith(PREFIX + HOMEWORK)) this.#area?.removeItem(name);
    }
    this.#area = null;
  }

  /** @param {string} start */
  #names(start) {
    const names = Array.from({ length: this.#area?.length ?? 0 }, (_, index) => this.#area?.key(index) ?? "");
    return names.filter((name) => name.startsWith(start));
  }
}

export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}
