// Mounts a page component in a Streamlit page.

import { mountPage } from "../../walkthroughs/browser/host/mount.js";
import { platform } from "./platform.js";

/** @type {WeakMap<ShadowRoot, { mounting: ReturnType<typeof mountPage>, props: string }>} */
const mounted = new WeakMap();

/** @param {import("./streamlit.js").Component<{ name: string, props: unknown }>} component */
export default async function ({ parentElement: root, data }) {
  const props = JSON.stringify(data.props);
  const before = mounted.get(root);
  const mounting = before?.mounting ?? mountPage(root, data.name, platform, data.props);
  mounted.set(root, { mounting, props });
  const page = await mounting.catch(console.error);
  if (before && before.props !== props) page?.update(data.props);
  return () => {
    // Streamlit also cleans up after a call that a newer one has overtaken.
    if (root.isConnected || !mounted.delete(root)) return;
    page?.destroy();
  };
}
