/**
 * Brings a row into view, below a table's sticky head.
 * Unlike scrollIntoView, this never moves the page.
 * @param {Element} scroller
 * @param {Element} row
 */
export function scrollToRow(scroller, row) {
  const [box, { top, bottom }] = [scroller.getBoundingClientRect(), row.getBoundingClientRect()];
  const head = scroller.querySelector("thead")?.offsetHeight ?? 0;
  const [above, below] = [box.top + head - top, bottom - (box.top + scroller.clientHeight)];
  if (above > 0) scroller.scrollTop -= Math.ceil(above);
  else if (below > 0) scroller.scrollTop += Math.min(Math.ceil(below), Math.floor(-above));
}
