import assert from "node:assert/strict";
import test from "node:test";
import { evaluate } from "../../walkthroughs/browser/predict/arithmetic.js";
import { oneForEachStride, questionsOf } from "../../walkthroughs/browser/predict/choosing.js";
import { markAnswer, placesFor } from "../../walkthroughs/browser/predict/marking.js";
import { marksById } from "../../walkthroughs/browser/predict/scores.js";

test("arithmetic is read as people write it", () => {
  const readings = {
    "0,5": 0.5,
    " ,5 x 4 ": 2,
    "1+2×3": 7,
    "(1+2)·3": 9,
    "1−2-3": -4,
    "8÷2/2": 2,
    "2*2 = 5": 5,
    "０．５": 0.5,
  };
  for (const [text, value] of Object.entries(readings)) assert.equal(evaluate(text), value, text);
  for (const text of ["", "1+", "(1", "1 2", "1/0", "0.5²", "a"]) assert.ok(Number.isNaN(evaluate(text)), text);
});

test("an answer is right, wrong with its mistake named, or too rough to count", () => {
  const question = { answer: 0.886, tolerance: 0.005, mistakes: [{ value: 0.7344, feedback: 0 }] };
  for (const [given, outcome, says] of [
    ["0.89", "right", /^$/],
    ["0.443*2", "right", /^$/],
    ["0.88", "unclear", /Round to 2 decimal places/],
    ["0.9", "unclear", /more decimal places/],
    ["0.87", "wrong", /not 0.87/],
    ["0.73", "wrong", /^named$/],
    ["much", "unclear", /Write a number/],
  ]) {
    const verdict = markAnswer(question, given, ["named"]);
    assert.equal(verdict.outcome, outcome, given);
    assert.match(verdict.says, says);
  }
  assert.deepEqual([0.005, 0.0005, 5e-9].map(placesFor), [2, 3, 8]);
});

test("a count must be exact, and a usual error is no rounded answer", () => {
  assert.equal(markAnswer({ answer: 3 }, "3.001", []).outcome, "wrong");
  const cap = { answer: 0.27, tolerance: 0.005, mistakes: [{ value: 0.3, feedback: 0 }] };
  assert.deepEqual(markAnswer(cap, "0.3", ["named"]), { outcome: "wrong", says: "named" });
});

test("each stride asks once, and the skills take turns", () => {
  const both = [{ skill: "cap", mistakes: [{}] }, { skill: "place" }];
  const steps = [
    { questions: both },
    { stop: true },
    { stop: true },
    { questions: both, stop: true },
    { questions: both },
  ];
  const asked = oneForEachStride(questionsOf(steps), steps).map(({ step, skill }) => `${step} ${skill}`);
  assert.deepEqual(asked, ["0 cap", "3 place", "4 cap"]);
});

test("marks move from prompts to ids, and none is lost", () => {
  const questions = [
    { id: "a", firstPrompt: "A?" },
    { id: "b", firstPrompt: "B?" },
  ];
  assert.deepEqual(marksById({ "A?": 1, b: 2, "C?": 3 }, questions), { a: 1, b: 2, "C?": 3 });
});
