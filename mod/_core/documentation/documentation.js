import { closest } from "fastest-levenshtein";
import { pages } from "./map.js";

const FOLDER = new URL("./docs/", import.meta.url);
const PATHS = pages.map(({ path }) => path);

const tidy = (path) => path.replace(/^(\.?\/)?(docs\/)?/, "").replace(/#.*/, "");

/** The address of a page or picture, by its path in `docs/`. */
export function url(path) {
  const names = typeof path === "string" && tidy(path).split("/");
  if (!names || names.some((name) => name === "" || name === "..")) {
    throw new Error(`${JSON.stringify(path)} is not a path in the documentation, such as "hooks.md".`);
  }
  return new URL(names.map(encodeURIComponent).join("/"), FOLDER).href;
}

/** The Markdown of a page. */
export async function read(path) {
  const page = tidy(String(path));
  if (!PATHS.includes(page)) {
    throw new Error(`The documentation has no page ${JSON.stringify(path)}. The nearest is "${nearestTo(page)}".`);
  }
  const failure = (cause) => new Error(`The page ${page} of the documentation could not be fetched: ${cause}.`);
  const response = await fetch(url(page)).catch((error) => Promise.reject(failure(error.message)));
  if (!response.ok) throw failure(`status ${response.status}`);
  // Many hosts answer for a missing file with the app's own page.
  if (response.headers.get("content-type")?.includes("html")) throw failure("the host sent a web page in its place");
  return response.text();
}

/** By the file's name, since a folder is the easiest part to get wrong. */
function nearestTo(page) {
  const nameOf = (path) => path.toLowerCase().replace(/^.*\/|\.md$/g, "");
  const names = PATHS.map(nameOf);
  return PATHS[names.indexOf(closest(nameOf(page).slice(0, 100), names))];
}
