// Runs the app's Python under Pyodide. The first message names the runtime's folder, and each later one is a call.

/** @type {any} */
let inBrowser;

/** @param {string} runtime */
async function start(runtime) {
  const packages = download(`${runtime}packages.zip`).then((response) => response.arrayBuffer());
  const graphviz = import(`${runtime}viz.js`).then((viz) => viz.instance());
  const [archive, viz, pyodide] = await Promise.all([packages, graphviz, loadPython(runtime)]);
  pyodide.unpackArchive(archive, "zip", { extractDir: "/packages" });
  pyodide.runPython("import sys; sys.path.insert(0, '/packages')");
  inBrowser = pyodide.pyimport("walkthroughs.site.in_browser");
  inBrowser.start((/** @type {string} */ dot, /** @type {string} */ format, /** @type {string} */ engine) =>
    viz.renderString(dot, { format, engine }),
  );
  return {};
}

/** @param {string} runtime */
async function loadPython(runtime) {
  const address = `${runtime}pyodide.asm.wasm`;
  const [{ loadPyodide }, module, binary, library] = await Promise.all([
    import(`${runtime}pyodide.js`),
    import(`${runtime}pyodide.asm.js`),
    download(address).then((response) => response.arrayBuffer()),
    download(`${runtime}python_stdlib.zip`).then((response) => response.blob()),
  ]);
  if (!WebAssembly.validate(binary)) throw new Error("This browser's WebAssembly is too old.");
  // Pyodide waits for ever on a file that fails, and takes WebAssembly only under its own type, which not every
  // host gives it. So its two large files are fetched here first.
  const plainFetch = fetch;
  globalThis.fetch = async (url, options) =>
    String(url) === address
      ? new Response(binary, { headers: { "Content-Type": "application/wasm" } })
      : plainFetch(url, options);
  const stdLibURL = URL.createObjectURL(library);
  return loadPyodide({ indexURL: runtime, stdLibURL, createPyodideModule: module.default });
}

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/** @param {{ name: string, args: string, content?: ArrayBuffer }} call */
function reply({ name, args, content }) {
  const answer = inBrowser.reply(name, args, content);
  try {
    return answer.toJs({ dict_converter: Object.fromEntries });
  } finally {
    answer.destroy();
  }
}

addEventListener("message", async ({ data }) => {
  try {
    postMessage(data.runtime ? await start(data.runtime) : reply(data));
  } catch (error) {
    postMessage({ failure: String(error) });
  }
});
