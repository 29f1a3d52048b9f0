// Reads a typed number, or arithmetic in its place.

/** @type {Record<string, string>} */
const SIGN_SPELLINGS = { "×": "*", x: "*", X: "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "–": "-", ",": "." };

/**
 * Of "0.61*0.44 = 0.27", the result counts. Only full-width signs are normalised, or 0.5² would read as 0.52.
 * @param {string} text
 */
function plainArithmetic(text) {
  const narrow = text.replace(/[！-～]/g, (sign) => sign.normalize("NFKC"));
  const sides = narrow.replace(/./g, (sign) => SIGN_SPELLINGS[sign] ?? sign).split(/[=≈]/);
  return sides.findLast((side) => side.trim())?.trim() ?? "";
}

/**
 * Numbers with + - * / and brackets. Anything else gives NaN.
 * @param {string} text
 */
export function evaluate(text) {
  /** @type {string[]} */
  const tokens = plainArithmetic(text).match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\S/gi) ?? [];
  /** @param {string[]} signs */
  const take = (...signs) => signs.includes(tokens[0]) && tokens.shift();
  /** @returns {number} */
  const operand = () => {
    if (take("-")) return -operand();
    if (!take("(")) return Number(tokens.shift());
    const inner = sum();
    return take(")") ? inner : NaN;
  };
  const product = () => {
    let value = operand();
    for (let sign; (sign = take("*", "/")); ) value = sign === "*" ? value * operand() : value / operand();
    return value;
  };
  const sum = () => {
    let value = product();
    for (let sign; (sign = take("+", "-")); ) value += sign === "+" ? product() : -product();
    return value;
  };
  const value = sum();
  return tokens.length || !Number.isFinite(value) ? NaN : value;
}

/**
 * The decimal places of a plain number; 0 for arithmetic.
 * @param {string} text
 */
export function decimalsOf(text) {
  return /^\d*\.(\d+)$/.exec(plainArithmetic(text))?.[1].length ?? 0;
}

/** @param {number} value @param {number} digits */
export function plainNumber(value, digits = 6) {
  return value.toLocaleString("en", { maximumSignificantDigits: digits, useGrouping: false });
}
