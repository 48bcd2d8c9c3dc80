// The skills API with 2,000 skills in a home: its list against a static file of the same bytes, and 200 creates at once.
import assert from "node:assert/strict";
import { createFolder, startApp } from "seamwork/testing/playwright";
import { formatSkillText } from "../../dist/server/skills/format.js";
import { clientWith } from "../support/accounts.js";
import { skillsApi } from "../support/skills-api.js";
import { median, round, verdict } from "./numbers.js";
import { createRandom } from "./parts.js";

const SKILLS = 2000;
const CREATES = 200;
const REQUESTS_PER_RUN = 20;
const APP = { "index.html": "", "seamwork.yaml": "services: [skills_api]" };

function homeOf({ words }) {
  const files = Array.from({ length: SKILLS }, (_, index) => {
    const head = { name: `skill-${index}`, description: words(20), tags: [words(1)], isPublic: false, scripts: [] };
    const text = formatSkillText({ ...head, content: words(300) });
    return [`users/local/mod/my/skills/ext/skills/${head.name}/SKILL.md`, text];
  });
  return createFolder(Object.fromEntries(files));
}

async function time(work) {
  const began = performance.now();
  const result = await work();
  return { ms: performance.now() - began, result };
}

/** The two take turns, so that both meet the same load. */
async function timeDownloads(urls, encoding, runs) {
  const samples = urls.map(() => []);
  for (let run = 0; run < runs * REQUESTS_PER_RUN; run++) {
    for (const [index, url] of urls.entries()) {
      const download = async () => (await fetch(url, { headers: { "accept-encoding": encoding } })).arrayBuffer();
      samples[index].push((await time(download)).ms);
    }
  }
  const [list, file] = samples.map(median);
  return { ms: round(list), "static, ms": round(file), target: verdict("2x", list <= 2 * file) };
}

export async function benchApi({ seed }, runs) {
  const app = await startApp({ files: APP, data: homeOf(createRandom(seed)) });
  const api = skillsApi(clientWith(app));
  const first = await time(() => api.get());
  assert.ok(first.result.body.skills.length >= SKILLS);
  const files = { "index.html": "", "public/skills.json": JSON.stringify(first.result.body) };
  const floor = await startApp({ files });
  const urls = [`${app.url}v1/skills`, `${floor.url}skills.json`];
  const plain = await timeDownloads(urls, "identity", runs);
  const compressed = await timeDownloads(urls, "br", runs);
  floor.stop();

  const create = (_, index) => api.create({ name: `new-${index}`, tags: ["new"] });
  const creates = await time(() => Promise.all(Array.from({ length: CREATES }, create)));
  const next = await time(() => api.ids("tag=new"));
  app.stop();
  const haveLanded = creates.result.every(({ status }) => status === 201) && next.result.length === CREATES;
  return {
    [`GET /v1/skills, ${SKILLS} skills`]: plain,
    "The same, compressed": compressed,
    "The first list after a start": { ms: round(first.ms) },
    [`${CREATES} creates at once`]: { ms: round(creates.ms), target: verdict("all land", haveLanded) },
    "The list after them": { ms: round(next.ms) },
  };
}
