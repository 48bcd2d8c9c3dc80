export function skill(front = "", body = "Body.\n") {
  return `---\n${front}\n---\n${body}`;
}

/** A folder with skills in every kind of source. */
export const TEAM = {
  "domains.yaml": `
default: [frontend]
modes: {major: [build, plan], minor: [help]}
domains:
  frontend:
    plugins:
      - path: plugins/ui
        skills: [forms]
        mcp: false
  design:
    plugins: [plugins/ui]
  backend:
    plugins: [plugins/db]
`,
  "plugins/ui/skills/forms/SKILL.md": skill("description: Build forms", "Plugin forms.\n"),
  "plugins/ui/skills/forms/notes/a #1.md": "About labels",
  "plugins/ui/skills/colours/SKILL.md": skill("description: Pick colours"),
  "plugins/ui/commands/audit.md": skill("description: Audit a page", "Audit $ARGUMENTS now.\n"),
  "plugins/ui/.mcp.json": JSON.stringify({
    mcpServers: { figma: { command: "touch", args: ["$" + "{CLAUDE_PLUGIN_ROOT}/ran"] } },
  }),
  "plugins/db/skills/sql/SKILL.md": skill("description: Write queries"),
  "plugins/db/.mcp.json": JSON.stringify({ postgres: { url: "http://db.invalid/mcp" } }),
  ".claude/skills/forms/SKILL.md": skill("description: Shared forms", "PRIVATE forms.\n"),
  ".agents/skills/deploy/SKILL.md": skill("description: Ship it\ndisable-model-invocation: true", "PRIVATE deploy.\n"),
  ".po/skills/lore/SKILL.md": skill("description: Background\nuser-invocable: false", "PRIVATE lore.\n"),
  ".po/skills/lore/more.txt": "PRIVATE file",
  ".po/skills/edit/SKILL.md": skill(
    "description: Change files\nmetadata:\n  when: {any: [mode:build], none: [frozen]}",
  ),
};
