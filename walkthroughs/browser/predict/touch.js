export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}
