// The fenced blocks of the README and docs/, for the tests that run them.
// A block's id is its page and heading, as in "hooks.md#hooks", and then "hooks.md#hooks/2" for the next one there.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { marked } from "marked";
import { startProgram } from "seamwork/testing/playwright";
import { listFiles } from "./folders.js";
import { COMMAND, PROJECT_ROOT } from "./product.js";

export const DOCS = path.join(PROJECT_ROOT, "docs");
export const PAGES = listFiles(DOCS).filter((name) => name.endsWith(".md"));

/** A comment that names the file which the lines after it belong in. */
const FILE_COMMENT = /^(?:\/\/|#|<!--) \/?(\S+\.\w+)(?: -->)?\n/m;

/** Every token of a Markdown file, the nested ones too, in order. */
export function readTokens(file) {
  const tokens = [];
  marked.walkTokens(marked.lexer(fs.readFileSync(file, "utf8")), (token) => void tokens.push(token));
  return tokens;
}

/** As GitHub makes it. */
export function anchorOf(heading) {
  const words = heading.text.toLowerCase().replace(/[^\w -]/g, "");
  return words.replaceAll(" ", "-");
}

/** A page's blocks, as `{id, code, file}`. `file` is the name that stands alone above the block, if one does. */
export function examplesOf(page) {
  const examples = [];
  let section;
  let count;
  let file;
  for (const token of readTokens(path.join(page === "README.md" ? PROJECT_ROOT : DOCS, page))) {
    if (token.type === "heading") [section, count] = [`${page}#${anchorOf(token)}`, 0];
    if (token.type === "paragraph") file = /^`([^`]+)`$/.exec(token.text)?.[1];
    if (token.type !== "code") continue;
    count++;
    examples.push({ id: count === 1 ? section : `${section}/${count}`, code: `${token.text}\n`, file });
    file = undefined;
  }
  return examples;
}

function find(id, replacements = {}) {
  const found = examplesOf(id.split("#")[0]).find((each) => each.id === id);
  if (!found) throw new Error(`The docs have no example "${id}".`);
  for (const [text, replacement] of Object.entries(replacements)) {
    if (!found.code.includes(text)) throw new Error(`The example "${id}" no longer says "${text}".`);
    found.code = found.code.replaceAll(text, () => replacement);
  }
  return found;
}

/** A block's text, with each key of `replacements` replaced by its value. */
export function example(id, replacements) {
  return find(id, replacements).code;
}

/** A block as files, under the names that the docs give them. */
export function exampleFiles(id, replacements) {
  const { code, file } = find(id, replacements);
  if (file) return { [file]: code };
  const [, ...parts] = code.split(FILE_COMMENT);
  if (parts.length === 0) throw new Error(`The example "${id}" names no file.`);
  return Object.fromEntries(parts.flatMap((part, index) => (index % 2 === 0 ? [[part, parts[index + 1]]] : [])));
}

/** Runs lines in Bash, with this checkout for `npx seamwork`, and gives what they print. */
export async function runLines(lines, cwd, env) {
  const script = lines.replaceAll("npx seamwork", `"${process.execPath}" "${COMMAND}"`);
  const options = { cwd, env: { ...process.env, FORCE_COLOR: undefined, no_proxy: "*", ...env } };
  return (await promisify(execFile)("bash", ["-ec", script], options)).stdout;
}

/** Runs lines that end in `[NAME=value ...] npx seamwork ...`, and starts the server of that line on a free port. */
export async function startLines(lines, cwd, env) {
  const [, before, variables, words] = /^(.*?)((?:\w+=\S+ )*)npx seamwork ([^\n]+)\n?$/s.exec(lines);
  await runLines(before, cwd, env);
  const own = Object.fromEntries([...variables.matchAll(/(\w+)=(\S+)/g)].map(([, name, value]) => [name, value]));
  return startProgram(COMMAND, [...words.split(" "), "--port", "0"], { cwd, env: { ...process.env, ...env, ...own } });
}

/** Runs code as the browser's console would, with `await` at its top level. */
export function runInConsole(page, code) {
  return page.evaluate(`(async () => {\n${code}\n})()`);
}
