// The query of the page's address.

/** @typedef {Record<string, string>} Query */
/** @typedef {Record<string, string | number | null | undefined>} Changes Null removes a name. */

// Browsers limit how often the address may change.
const WRITE_INTERVAL = 150;

/**
 * @param {Query} query
 * @param {Changes} changes
 * @returns {Query}
 */
export function changed(query, changes) {
  const entries = Object.entries({ ...query, ...changes }).filter(([, value]) => value != null);
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

/**
 * @param {string} url Without a query.
 * @param {Query} query
 */
export function withQuery(url, query) {
  const text = String(new URLSearchParams(query)).replaceAll("%3A", ":").replaceAll("%2C", ",");
  return text ? `${url}?${text}` : url;
}

export class Address {
  /** @type {{ query: Query, state: unknown } | null} */
  #unwritten = null;
  #timer = 0;

  /** @returns {Query} */
  all() {
    return this.#unwritten?.query ?? Object.fromEntries(new URLSearchParams(location.search));
  }

  /**
   * @param {Query} query
   * @param {unknown} state For `history.state`.
   * @param {boolean} push
   */
  write(query, state, push = false) {
    if (push) this.flush();
    this.#unwritten = { query, state };
    if (push || !this.#timer) this.flush(push);
  }

  flush(push = false) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#unwritten) return;
    const url = withQuery(location.pathname, this.#unwritten.query) + location.hash;
    try {
      history[push ? "pushState" : "replaceState"](this.#unwritten.state, "", url);
      this.#unwritten = null;
    } catch {
      // Safari's limit is lower still. The timer tries again.
    }
    this.#timer = setTimeout(() => this.flush(), WRITE_INTERVAL);
  }

  /** After Back or Forward, what was not written yet belongs to another entry. */
  discard() {
    this.#unwritten = null;
  }
}
