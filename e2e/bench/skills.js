// The catalog at 2,000 skills: the command line, a search and a change of tags. With a corpus, how well search ranks.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { callTool, skillTools } from "seamwork/agent";
import { createFolder } from "seamwork/testing/playwright";
import { libraryOnDisk } from "../../dist/compiler/skills/content.js";
import { loadStandalone } from "../../dist/compiler/skills/standalone.js";
import { COMMAND } from "../support/product.js";
import { median, round, verdict } from "./numbers.js";
import { createRandom } from "./parts.js";

const COUNT = 2000;
const BASELINE = path.join(import.meta.dirname, "skill-baseline.cjs");
/** By skill name, one paraphrase of a task. They are model-labelled: a model wrote them from the descriptions. */
const QUERIES = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, "skill-queries.json"), "utf8"));
/** With their repeats, so that some words are as common as they are in real text. */
const WORDS = Object.values(QUERIES).flatMap((query) => query.match(/\p{L}+/gu));

function generate(seed, folderOf) {
  const random = createRandom(seed);
  const words = (count) => Array.from({ length: count }, () => WORDS[random.below(WORDS.length)]).join(" ");
  const entries = Array.from({ length: COUNT }, (_, index) => {
    const id = `${words(2).replace(" ", "-").toLowerCase()}-${index}`;
    const gate = index % 4 === 0 ? `metadata:\n  when:\n    none: [mode:plan]\n` : "";
    return [
      `${folderOf(index)}/${id}/SKILL.md`,
      `---\nname: ${id}\ndescription: ${words(35)}.\n${gate}---\n\n${words(900)}\n`,
    ];
  });
  const root = createFolder(Object.fromEntries(entries));
  return { root, folders: [...new Set(entries.map((_, index) => path.join(root, folderOf(index))))] };
}

function timeListing(...args) {
  const began = performance.now();
  const { stdout } = spawnSync(process.execPath, args, { maxBuffer: 2 ** 26 });
  const time = performance.now() - began;
  const pairs = JSON.parse(stdout).skills.map(({ name, description }) => `${name} ${description}`);
  return { time, pairs: pairs.sort() };
}

function benchListing(label, { root, folders }, runs) {
  const samples = { script: [], first: [], later: [] };
  for (let run = 0; run < runs; run++) {
    fs.rmSync(path.join(root, ".seamwork"), { recursive: true, force: true });
    const script = timeListing(BASELINE, ...folders);
    samples.script.push(script.time);
    for (const kind of ["first", "later"]) {
      const { time, pairs } = timeListing(COMMAND, "skills", "list", "--json", "--app", root);
      assert.deepEqual(pairs, script.pairs);
      samples[kind].push(time);
    }
  }
  const base = median(samples.script);
  const row = (time, target) => ({
    ms: round(time),
    against: `script: ${round(base)}`,
    ratio: round(time / base),
    target: verdict(`${target}×`, time / base <= target),
  });
  return {
    [`skills list, ${label}, first run`]: row(median(samples.first), 1),
    [`skills list, ${label}, later runs`]: row(median(samples.later), 0.3),
  };
}

async function searchIn(library, query) {
  const tool = (await skillTools(library)).find(({ name }) => name === "search_skills");
  const { text, isError } = await callTool(tool, { query });
  assert.ok(!isError, text);
  return text.split("\n");
}

async function benchTools({ root }) {
  let tags = [];
  const library = libraryOnDisk(loadStandalone({ root, layers: [] }), () => tags);
  const samples = { search: [], regate: [] };
  for (const [index, query] of Object.values(QUERIES).entries()) {
    tags = index % 2 ? ["mode:plan"] : [];
    const began = performance.now();
    const [, search] = await skillTools(library);
    const regated = performance.now();
    const { text } = await callTool(search, { query });
    samples.search.push(performance.now() - regated);
    samples.regate.push(regated - began);
    assert.equal(search.description.match(/-\d+\b/g).length, index % 2 ? COUNT * 0.75 : COUNT);
    assert.equal(text.split("\n").length, 10);
  }
  const row = (times) => ({
    ms: round(median(times)),
    against: `95th percentile: ${round(times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.95)])}`,
    target: verdict("5 ms", median(times) < 5),
  });
  return {
    "Catalog and tools after a change of tags": row(samples.regate),
    search_skills: row(samples.search),
    "The first search, which builds the index": { ms: round(samples.search[0]) },
  };
}

async function rankCorpus(corpus) {
  const root = createFolder({ ".claude/skills": { link: path.resolve(corpus) } });
  const library = libraryOnDisk(loadStandalone({ root, layers: [] }), () => []);
  const names = (await library.catalog()).skills.map(({ name }) => name).filter((name) => Object.hasOwn(QUERIES, name));
  const ranks = [];
  for (const name of names)
    ranks.push((await searchIn(library, QUERIES[name])).findIndex((line) => line.startsWith(`- ${name}:`)));
  const within = (count) => `${ranks.filter((rank) => rank >= 0 && rank < count).length} of ${names.length}`;
  console.log(
    `On model-labelled queries, the right skill is first for ${within(1)}, and in the first five for ${within(5)}.`,
  );
}

export async function benchSkills({ seed, corpus }, runs) {
  const inFolder = generate(seed, () => ".claude/skills");
  const inModules = generate(seed, (index) => `mod/acme/m${index % 400}/ext/skills`);
  const rows = {
    ...benchListing("one folder", inFolder, runs),
    ...benchListing("400 modules", inModules, runs),
    ...(await benchTools(inFolder)),
  };
  if (corpus) await rankCorpus(corpus);
  return rows;
}
