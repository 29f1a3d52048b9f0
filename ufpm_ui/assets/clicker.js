// Takes a clicker through the course: step by step in a player, and screen by screen between them.
// A new screen comes from the server, so presses wait in line until it is there. Streamlit's own
// shortcuts would not do: they merge quick presses, and are deaf while a slider or a radio has the focus.

const WAYS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };
const RETRY_DELAY = 20;
const PATIENCE = 700;

function keepsKey(target, key) {
  if (target.closest("[role=dialog], [role=listbox], [role=menu], [role=combobox][aria-expanded=true]")) return true;
  return key.startsWith("Arrow") && target.matches(".stSlider *, input[type=text]:not([role=combobox])");
}

class Clicker {
  constructor(element) {
    Object.assign(this, { element, presses: [], turn: null });
    const onKey = (event) => (element.isConnected ? this.onKey(event) : window.removeEventListener("keydown", onKey, true));
    window.addEventListener("keydown", onKey, true);
  }

  onKey(event) {
    const way = WAYS[event.key];
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    if (!way || modified || keepsKey(event.composedPath()[0], event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    // A key that is held down runs to the end of the steps, and no further.
    if (!event.repeat) this.presses.push(way);
    else if (this.arrived) this.player?.press(way);
    this.work();
  }

  get player() {
    const host = document.querySelector(`.st-key-player-${this.screen.player} [data-testid=stBidiComponentIsolated]`);
    return host?.shadowRoot?.player;
  }

  get arrived() {
    const { number, asking, token, player } = this.screen;
    const drawn = document.querySelector(`.st-key-screen-${number}-${asking}`);
    return drawn && (!this.turn || this.turn.token === token) && (!player || this.player?.steps);
  }

  work() {
    clearTimeout(this.timer);
    // Without the server no screen will come, but this one's player still steps.
    const online = document.querySelector('.stApp[data-test-connection-state="CONNECTED"]');
    if (!online) this.turn = null;
    // A server that was started again loses the first request, since it knows nothing of this page.
    const idle = document.querySelector('.stApp[data-test-script-state="notRunning"]');
    if (this.turn && idle && !this.arrived && performance.now() - this.askedAt > PATIENCE) this.ask(this.turn);
    while (this.element.isConnected && (this.turn || this.presses.length)) {
      if (!this.arrived) return void (this.timer = setTimeout(() => this.work(), RETRY_DELAY));
      if (this.turn) this.enter();
      else this.press(this.presses.shift(), online);
    }
  }

  press(way, online) {
    // A lecturer asks the room, and the next click shows the answer.
    const reveal = way > 0 && this.screen.asking;
    const to = this.screen.number + (reveal ? 0 : way);
    if (this.player?.press(way) || to < 0 || !online) return;
    this.ask({ way, to, reveal });
  }

  ask(turn) {
    this.turn = { ...turn, token: Math.random() };
    this.askedAt = performance.now();
    this.setStateValue("turn", this.turn);
  }

  // Whatever place the player remembers, going back must undo going on.
  enter() {
    this.player?.show(this.turn.way > 0 ? 0 : Infinity);
    this.turn = null;
  }
}

export default function ({ parentElement, data, setStateValue }) {
  const clicker = (parentElement.clicker ??= new Clicker(parentElement));
  if (clicker.screen && clicker.screen.number !== data.number) {
    // The step and the scrolling belong to the screen before.
    const query = location.search.replace(/[?&]step=[^&]*/, "");
    history.replaceState(history.state, "", location.pathname + query);
    document.querySelector(".stMain").scrollTo(0, 0);
  }
  Object.assign(clicker, { screen: data, setStateValue });
  clicker.work();
}
