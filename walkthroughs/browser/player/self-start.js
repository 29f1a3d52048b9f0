// The option `play`, a step (from 1) and a speed, starts autoplay as soon as the walkthrough is loaded.

/** @type {import("./hooks.js").Extension} */
export const selfStart = (player) => ({
  load() {
    const { play } = player.options;
    if (!play) return;
    // Loading ends by showing the remembered place, so this waits for that.
    queueMicrotask(() => {
      player.controls.speed.value = play.speed;
      player.show(play.step - 1);
      player.controls.togglePlay();
      player.root.focus({ preventScroll: true });
    });
  },
});
