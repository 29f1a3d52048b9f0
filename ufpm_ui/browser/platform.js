// The app as a host of page components: Python over HTTP, and Streamlit's pages.

import { CallError } from "../../walkthroughs/browser/host/calls.js";
import { navigationOf } from "../../walkthroughs/browser/host/host.js";
import { openPage } from "./streamlit.js";

const ROOT = new URL("../../", import.meta.url);
const HOME = "home";
const MAX_FILE_MEGABYTES = 200;
const RETRY_DELAYS = [100, 250, 500, 1000];
// What a proxy answers while the server is away.
const UNREACHABLE = [502, 503, 504];

/** @type {import("../../walkthroughs/browser/host/host.js").Platform} */
export const platform = {
  kind: "app",
  page: () => pageAt(location.href),
  url: (page) => new URL(page === HOME ? "" : page, ROOT).href,
  navigate: openPage,

  async send(name, args, { signal, file }) {
    if (file && file.size > MAX_FILE_MEGABYTES * 2 ** 20) {
      throw new CallError(
        `A page takes files of up to ${MAX_FILE_MEGABYTES} MB. Compress it, or use the ufpm command.`,
        "LimitError",
      );
    }
    // The arguments are the first line, and the file is the rest.
    const body = file ? new Blob([JSON.stringify(args), "\n", file]) : JSON.stringify(args);
    for (let tries = 0; ; tries++) {
      const answer = await post(name, body, signal).catch((error) => {
        if (error instanceof CallError || signal.aborted) throw error;
      });
      if (answer) return answer;
      await file
        ?.slice(0, 1)
        .arrayBuffer()
        .catch(() => {
          throw new CallError("The file has changed or gone since it was chosen. Upload it again.", "InputError");
        });
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS[tries] ?? RETRY_DELAYS.at(-1)));
    }
  },
};

/** @param {string} url */
export function pageAt(url) {
  return new URL(url).pathname.slice(ROOT.pathname.length).replace(/\/$/, "") || HOME;
}

/**
 * @param {string} name
 * @param {string | Blob} body
 * @param {AbortSignal} signal
 * @returns {Promise<import("../../walkthroughs/browser/host/calls.js").Answer | undefined>}
 */
async function post(name, body, signal) {
  // The first calls are made while the navigation is being built.
  await Promise.resolve();
  const headers = { "X-Ufpm-Tab": navigationOf(platform).tabId };
  const response = await fetch(new URL(`ufpm/call/${name}`, ROOT), { method: "POST", headers, body, signal });
  if (UNREACHABLE.includes(response.status)) return;
  if (!response.ok) {
    const told = response.headers.get("Content-Type") === "application/json" && (await response.json());
    throw new CallError(told.message ?? "Something went wrong on the server. Its log says what.", told.kind);
  }
  const fileName = response.headers.get("X-Ufpm-File");
  return fileName
    ? { blob: await response.blob(), name: decodeURIComponent(fileName) }
    : { json: await response.json() };
}
