// Runs the app's Python under Pyodide. The first message names the runtime's folder, and each later one is a call.

/** @type {any} */
let inBrowser;

/** @typedef {{ folder: string, sizes: Record<string, number> }} Runtime */

/** @param {Runtime} runtime */
async function start(runtime) {
  const files = await download(runtime);
  const graphviz = import(address(files["viz.js"])).then((viz) => viz.instance());
  const [viz, pyodide] = await Promise.all([graphviz, loadPython(runtime.folder, files)]);
  pyodide.unpackArchive(files["packages.zip"], "zip", { extractDir: "/packages" });
  pyodide.runPython("import sys; sys.path.insert(0, '/packages')");
  inBrowser = pyodide.pyimport("walkthroughs.site.in_browser");
  inBrowser.start((/** @type {string} */ dot, /** @type {string} */ format, /** @type {string} */ engine) =>
    viz.renderString(dot, { format, engine }),
  );
  return {};
}

/** One file at a time, which leaves the other connections of a slow line to the page. @param {Runtime} runtime */
async function download({ folder, sizes }) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let [loaded, told] = [0, 0];
  /** @type {TransformerTransformCallback<Uint8Array, BufferSource>} */
  function count(chunk, onward) {
    const percent = Math.floor((100 * (loaded += chunk.length)) / total);
    if (percent > told) postMessage({ percent: (told = percent) });
    onward.enqueue(/** @type {BufferSource} */ (chunk));
  }
  /** @type {Record<string, ArrayBuffer>} */
  const files = {};
  for (const name of Object.keys(sizes)) {
    const { ok, status, body } = await fetch(`${folder}${name}.dat`);
    if (!ok) throw new Error(`${name}: ${status}`);
    const counted = body?.pipeThrough(new TransformStream({ transform: count }));
    files[name] = await new Response(counted?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  }
  return files;
}

/** @param {ArrayBuffer} content */
function address(content, type = "text/javascript") {
  return URL.createObjectURL(new Blob([content], { type }));
}

/** @param {string} indexURL @param {Record<string, ArrayBuffer>} files */
async function loadPython(indexURL, files) {
  const binary = files["pyodide.asm.wasm"];
  if (!WebAssembly.validate(binary)) throw new Error("This browser's WebAssembly is too old.");
  const [{ loadPyodide }, module] = await Promise.all([
    import(address(files["pyodide.mjs"])),
    import(address(files["pyodide.asm.mjs"])),
  ]);
  // Pyodide has no option for its WebAssembly, which is all that is left for it to fetch from `indexURL`.
  const plainFetch = fetch;
  globalThis.fetch = (url) => plainFetch(String(url).startsWith(indexURL) ? address(binary, "application/wasm") : url);
  return loadPyodide({
    indexURL,
    stdLibURL: address(files["python_stdlib.zip"], "application/zip"),
    lockFileContents: new TextDecoder().decode(files["pyodide-lock.json"]),
    createPyodideModule: module.default,
  });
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
    postMessage(data.folder ? await start(data) : reply(data));
  } catch (error) {
    postMessage({ failure: String(error) });
  }
});
