// @ts-nocheck
// Reads a typed answer, and marks any answer against a question.

// Python allows for the same noise when it sets a tolerance.
const FLOAT_NOISE = 1 + 1e-7;
const EXACT = 1e-12;
const SIGN_SPELLINGS = { "×": "*", x: "*", X: "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "–": "-", ",": "." };

// Of "0.61*0.44 = 0.27", the result counts. Only full-width signs are normalised, or 0.5² would read as 0.52.
function plainArithmetic(text) {
  const narrow = text.replace(/[！-～]/g, (sign) => sign.normalize("NFKC"));
  return (
    narrow
      .replace(/./g, (sign) => SIGN_SPELLINGS[sign] ?? sign)
      .split(/[=≈]/)
      .findLast((side) => side.trim())
      ?.trim() ?? ""
  );
}

// Numbers with + - * / and brackets. Anything else gives NaN.
export function evaluate(text) {
  const tokens = plainArithmetic(text).match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\S/gi) ?? [];
  const take = (...signs) => signs.includes(tokens[0]) && tokens.shift();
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

// The outcome is "right", "wrong", or "unclear" for an answer that should not count either way.
export function markAnswer(question, given, feedback) {
  const { answer, tolerance = 0, mistakes = [] } = question;
  const typed = typeof given === "string";
  const value = typed ? evaluate(given) : given;
  if (Number.isNaN(value))
    return { outcome: "unclear", says: "Write a number such as 0.27 or 0,27, or arithmetic such as 0.61*0.44." };
  const within = (target, reach) => Math.abs(value - target) <= reach * FLOAT_NOISE;
  if (within(answer, tolerance || EXACT)) return { outcome: "right" };
  // A plain decimal stands for every value that rounds to it.
  const decimals = typed && tolerance && /^\d*\.(\d+)$/.exec(plainArithmetic(given))?.[1].length;
  const rounding = decimals ? 0.5 / 10 ** decimals : 0;
  const reach = Math.max(tolerance, decimals > 1 ? rounding : 0);
  const [nearest] = mistakes
    .filter((wrong) => within(wrong.value, reach))
    .sort((a, b) => Math.abs(value - a.value) - Math.abs(value - b.value));
  // But 0.3 is a probability taken for its cap before it is a rounded 0.27.
  const exactlyWrong = nearest && within(nearest.value, EXACT);
  if (within(answer, rounding) && !exactlyWrong)
    return {
      outcome: "unclear",
      says: `Give more decimal places: the answer must be within ${plainNumber(tolerance)}.`,
    };
  if (nearest) return { outcome: "wrong", says: feedback[nearest.feedback] };
  return {
    outcome: "wrong",
    says: typed
      ? `It is not ${plainNumber(value)}. Try again.`
      : "Not there. Follow this path down from the root, item by item.",
  };
}

export function plainNumber(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: 6, useGrouping: false });
}
