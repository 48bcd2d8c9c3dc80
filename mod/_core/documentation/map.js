// The skill's body is the one list of pages: `## Group`, and under it `- [Title](path): what it is about`.
import skill from "/mod/_core/skillset/ext/skills/documentation/SKILL.md?raw";

const ENTRY = /^- \[(?<title>.+?)\]\((?<path>.+?)\): (?<about>.+)$/gm;

export const groups = skill
  .split(/^## /m)
  .slice(1)
  .map((text) => ({
    name: text.split("\n")[0].trim(),
    pages: [...text.matchAll(ENTRY)].map((entry) => ({ ...entry.groups })),
  }));

export const pages = groups.flatMap((group) => group.pages);
