/**
 * Tells Python the player's step, which only the address knows, for as long as the Export menu is open.
 * @param {import("./streamlit.js").Component<{ step: number | null }>} component
 */
export default function ({ data, setStateValue }) {
  let told = data.step;
  const tell = () => {
    const step = Math.trunc(Number(new URLSearchParams(location.search).get("step"))) || 1;
    if (step !== told) setStateValue("step", (told = step));
  };
  tell();
  const timer = setInterval(tell, 200);
  return () => clearInterval(timer);
}
