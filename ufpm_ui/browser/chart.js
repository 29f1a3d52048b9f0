// Shows a chart that Python has drawn, since st.html takes out all SVG. A click on a point reports its choice.

/** @param {import("./streamlit.js").Component<string>} component */
export default function ({ parentElement: root, data, setTriggerValue }) {
  const frame = root.querySelector("section") ?? root.appendChild(document.createElement("section"));
  frame.innerHTML = data;
  frame.onclick = ({ target }) => {
    const choice = target instanceof Element && target.closest("[data-choice]")?.getAttribute("data-choice");
    if (choice) setTriggerValue("choice", choice);
  };
}
