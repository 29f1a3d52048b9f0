// Writes the data and settings into the address. The player owns `step`, which Python cannot see.
export default function ({ data }) {
  const step = new URLSearchParams(location.search).get("step");
  const query = [data.query, step && `step=${encodeURIComponent(step)}`].filter(Boolean).join("&");
  history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
}

// On a phone the pages are listed in a side bar, which would go on covering the one that was chosen.
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-testid=stSidebarNavLink]")) document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
});
