// Runs in the page. Goes to each step, and lists what the step marks that cannot be seen or read there.

export default function faults(player, { steps, phone }) {
  const LEGIBLE = 11;
  const found = [];
  const inside = (box, frame) =>
    box.width > 0 && box.left >= frame.left - 2 && box.right <= frame.right + 2 && box.top >= frame.top - 2 && box.bottom <= frame.bottom + 2;
  const textSize = (element) => parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);

  /** Whole within the window and all that clips it, with nothing on top of it. */
  function seen(element, owner = element) {
    const box = element.getBoundingClientRect();
    const clips = [".tree", ".scroller", ".figure", ".stage", ".speech"].flatMap((name) => element.closest(name) ?? []);
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight), ...clips.map((clip) => clip.getBoundingClientRect())];
    const onTop = player.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return frames.every((frame) => inside(box, frame)) && owner.contains(onTop);
  }

  function check(fault, { title, tree, marks, needed }) {
    const pane = [...player.querySelectorAll(".pane")].find((one) => one.querySelector("[role=group]")?.getAttribute("aria-label") === title);
    if (!pane) return needed && fault(`${title} is missing`);
    const hidden = marks.filter((mark) => {
      const owner = pane.querySelector(`[data-${tree ? "node" : "row"}="${mark}"]`);
      if (!owner) return true;
      const size = Math.min(...[...owner.querySelectorAll("text, th, td")].map(textSize));
      if (size < LEGIBLE) fault(`${title}: ${mark} is set in ${size} px`);
      return !(tree ? [owner.querySelector(".body")] : [...owner.children]).every((part) => seen(part, owner));
    });
    if (!hidden.length) return;
    const counted = parseInt(pane.querySelector(".unseen")?.textContent, 10);
    if (!phone || hidden.includes(marks.at(-1))) fault(`${title}: ${hidden} cannot be seen`);
    // The player also counts the marks that are only just cut.
    else if (!(counted >= hidden.length && counted < marks.length)) fault(`${title}: ${hidden} are counted as ${counted}`);
  }

  const scrubber = player.querySelector("[type=range]");
  for (const { number, text, panes } of steps) {
    scrubber.value = number;
    scrubber.dispatchEvent(new Event("input"));
    const fault = (words) => found.push(`step ${number}: ${words}`);
    for (const pane of panes) check(fault, pane);
    const lines = [...player.querySelectorAll(".caption, .equations > *")];
    if (lines.map((line) => line.textContent).join("") !== text) fault("the words are not the step's");
    if (!lines.every((line) => seen(line, line.closest(".speech")) && textSize(line) >= LEGIBLE)) fault("the words cannot be read");
    for (const title of player.querySelectorAll(".tree-pane:not(.squeezed-out) h2"))
      if (title.scrollHeight > title.clientHeight + 4) fault(`${title.textContent} is cut short`);
    for (const box of player.querySelectorAll(".scroller"))
      if (box.scrollWidth > box.clientWidth + 1) fault(`${box.getAttribute("aria-label")} is cut off at the side`);
  }
  return found;
}
