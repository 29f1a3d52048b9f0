import { adoptTheme, closeSidebarAfterUse, keepConnectionErrorsClosed } from "./streamlit.js";

closeSidebarAfterUse();
keepConnectionErrorsClosed();

/**
 * Writes the data and settings into the address. The player owns `step`, which Python cannot see.
 * @param {import("./streamlit.js").Component<{ query: string }>} component
 */
export default function ({ data }) {
  adoptTheme();
  const step = new URLSearchParams(location.search).get("step");
  const query = [data.query, step && `step=${encodeURIComponent(step)}`].filter(Boolean).join("&");
  history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
}
