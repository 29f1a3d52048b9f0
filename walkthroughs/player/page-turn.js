// With the option `turnsPage`, a clicker's key past the first or last step is left to the page around.

EXTENSIONS.push((player) => {
  const onKey = player.controls.onKey.bind(player.controls);
  player.controls.onKey = (event) => {
    const pastTheEdge = { PageDown: player.atEnd, PageUp: player.index === 0 }[event.key];
    if (!(player.options.turnsPage && pastTheEdge)) onKey(event);
  };
});
