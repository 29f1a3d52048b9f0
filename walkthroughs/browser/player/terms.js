// Finds the glossary's terms in a text.

/** @import { Term } from "./payload.js" */

export class TermFinder {
  /** @param {Term[]} glossary */
  constructor(glossary) {
    this.terms = new Map(glossary.flatMap((term) => term.spellings.map((spelling) => [spelling, term])));
    const longestFirst = [...this.terms.keys()].sort((a, b) => b.length - a.length);
    const escaped = longestFirst.map((spelling) => spelling.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    // An itemset is passed over whole, since an item may bear a term's name.
    this.pattern = new RegExp(
      `(\\{[^}]*\\}|${escaped.map((spelling) => `\\b${spelling}\\b`).join("|") || "(?!)"})`,
      "i",
    );
  }

  /**
   * The text in parts. A term is marked only once: `met` holds those that have been, and gains the new ones.
   * @param {string} text
   * @param {Set<Term>} met
   * @returns {{text: string, term?: Term}[]}
   */
  split(text, met) {
    return text
      .split(this.pattern)
      .filter(Boolean)
      .map((part) => {
        const term = this.terms.get(part.toLowerCase());
        if (!term || met.has(term)) return { text: part };
        met.add(term);
        return { text: part, term };
      });
  }
}
