// Shows a chart or a table that Python has drawn. A click on a point or a row reports its choice.

/** @param {import("./streamlit.js").Component<string>} component */
export default function ({ parentElement: root, data, setTriggerValue }) {
  const frame = root.querySelector("section") ?? root.appendChild(document.createElement("section"));
  frame.innerHTML = data;
  frame.onclick = ({ target }) => {
    const choice = target instanceof Element && target.closest("[data-choice]")?.getAttribute("data-choice");
    if (choice) setTriggerValue("choice", choice);
  };
}
