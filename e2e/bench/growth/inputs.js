import { skill } from "../../support/skills.js";
import { createRandom } from "../parts.js";

export const times = (count, itemOf) => Array.from({ length: count }, (_, index) => itemOf(index));

export const skillFile = (index) => `mod/acme/m${index % 40}/ext/skills/skill-${index}/SKILL.md`;

export function skillFiles(count, seed) {
  const { words } = createRandom(seed);
  return Object.fromEntries(times(count, (n) => [skillFile(n), skill(`description: ${words(20)}`, words(700))]));
}

/** A page as sites write them: a menu, and sections with prose, links, a list and a table. */
export function article(sections, seed) {
  const { words } = createRandom(seed);
  const section = (n) => `<h2>Section ${n}</h2>
<p>${words(60)} <a href="/page/${n}">${words(2)}</a> <em>${words(3)}</em>.</p>
<ul><li>${words(5)}<li>${words(5)}</ul>
<table><tr><th>Name<th>Count<tr><td>${words(1)}<td>${n}</table>`;
  return `<title>Article</title><nav><a href="/page/0">Home</a></nav><div class="post">${times(sections, section).join("")}</div>`;
}
