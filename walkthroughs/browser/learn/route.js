// The course as one sequence of places, and the place that an address names.

/** @typedef {{key: string, name: string}} Part */
/**
 * @typedef {object} Lesson
 * @property {string} key
 * @property {number} number
 * @property {number} lecture
 * @property {string} title
 * @property {string} idea
 * @property {Part[]} parts
 * @property {string[]} numbered_parts
 */
/** @typedef {{lectures: string[], lessons: Lesson[]}} Outline */
/** @typedef {{lesson: Lesson, part: Part}} Place */

/** @param {Outline} outline */
export function placesOf(outline) {
  return outline.lessons.flatMap((lesson) => lesson.parts.map((part) => ({ lesson, part })));
}

/**
 * A part that is not there gives the lesson's first. A lesson that is not there gives nothing.
 * @param {Place[]} places
 * @param {Record<string, string>} address
 */
export function findPlace(places, { lesson, part }) {
  const own = places.filter((place) => place.lesson.key === lesson);
  const key = own[0]?.lesson.numbered_parts[Number(part ?? 1) - 1] ?? part;
  return /** @type {Place | undefined} */ (own.find((place) => place.part.key === key) ?? own[0]);
}
