import assert from "node:assert/strict";
import { test } from "node:test";
import { unpool } from "../../walkthroughs/browser/learn/pool.js";
import { findPlace, placesOf } from "../../walkthroughs/browser/learn/route.js";

const parts = (...keys) => keys.map((key) => ({ key, name: key }));
const places = placesOf({
  lessons: [
    { key: "old", parts: parts("first", "second", "check"), numbered_parts: ["second", "check"] },
    { key: "new", parts: parts("only", "check"), numbered_parts: [] },
  ],
});
const found = (lesson, part) => {
  const place = findPlace(places, { lesson, part });
  return place && `${place.lesson.key}/${place.part.key}`;
};

test("a link names its part, or numbers it as the first release did", () => {
  assert.equal(found("old", "first"), "old/first");
  assert.equal(found("old", "2"), "old/check");
  assert.equal(found("old", undefined), "old/second");
  assert.equal(found("new", "check"), "new/check");
});

test("an unknown part gives the first, and an unknown lesson nothing", () => {
  for (const part of ["0", "3", "x", undefined]) assert.equal(found("new", part), "new/only");
  assert.equal(found("nope", "first"), undefined);
});

test("the pool gives back what Python put in", () => {
  const pool = ["p", [-1, 0], 0.5, [1, 2], [-1, 2], [1, 4]];
  assert.deepEqual([unpool(pool, 3), unpool(pool, 5)], [{ p: 0.5 }, { p: [0.5] }]);
});
