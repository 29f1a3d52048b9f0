// With the option `turnsPage`, the page around takes a clicker's keys, and offers each press to `press`.

EXTENSIONS.push((player) => {
  const onKey = player.controls.onKey.bind(player.controls);
  player.controls.onKey = (event) => {
    const clicked = /^(Page(Up|Down)|Arrow(Left|Right))$/.test(event.key) && !event.shiftKey;
    if (!(player.options.turnsPage && clicked)) onKey(event);
  };

  player.root.addEventListener("load", () => {
    if (!player.options.turnsPage) return;
    player.root.classList.add("in-lesson");
    // The player goes with its screen, and full screen must outlast it.
    player.root.requestFullscreen = () => document.documentElement.requestFullscreen?.() ?? Promise.resolve();
  });

  // False if the press goes past the first or last step. A question on the last step uses it up.
  player.press = (way) => {
    if (way > 0 && player.atEnd) return !player.gate(player.index);
    if (way < 0 && player.index === 0) return false;
    player.controls.move(way);
    return true;
  };
});
