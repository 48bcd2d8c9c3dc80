// Our elements and directives, written in a way that HTML accepts but that cannot work.
import type { Diagnostic } from "../core/diagnostic.ts";
import type { Markup, Tag } from "./markup.ts";
import { injectSelectorsOf, type Mention } from "./outline.ts";

type Slip = Omit<Diagnostic, "file">;

interface Need {
  attribute: string;
  /** What people write in its place. */
  mistakes: readonly string[];
  consequence: string;
  severity: Diagnostic["severity"];
}

const SHOWN = { mistakes: ["src", "href", "name", "path"], consequence: "shows nothing", severity: "error" } as const;
const NEEDS = new Map<string, Need>([
  ["x-extension", { ...SHOWN, attribute: "id" }],
  ["x-component", { ...SHOWN, attribute: "path" }],
  [
    "x-context",
    {
      attribute: "data-tags",
      mistakes: ["tags", ":tags", "data-tag"],
      consequence: "emits no tag",
      severity: "warning",
    },
  ],
]);

export function findSlips(markup: Markup, file: string): Diagnostic[] {
  const inTags = markup.tags.flatMap((tag) => findSelfClosed(tag) ?? findWrongAttribute(tag) ?? []);
  const inSelectors = injectSelectorsOf(markup).flatMap((selector) => findBareSeamId(selector) ?? []);
  return [...inTags, ...inSelectors].map((slip) => ({ ...slip, file }));
}

function findSelfClosed({ name, isSelfClosed, line }: Tag): Slip | undefined {
  if (!/^x-(extension|component|context|icon)$/.test(name) || !isSelfClosed) return undefined;
  const message = `has <${name} />, which HTML leaves open, so what follows is hidden. Write </${name}>.`;
  return { severity: "warning", line, message };
}

function findWrongAttribute(tag: Tag): Slip | undefined {
  const need = NEEDS.get(tag.name);
  if (!need || tag.attributes.has(need.attribute) || tag.isBound(need.attribute)) return undefined;
  const written = need.mistakes.find((name) => tag.attributes.has(name));
  if (!written) return undefined;
  const message = `has an <${tag.name}> that ${need.consequence}: it has "${written}" where it needs "${need.attribute}".`;
  return { severity: need.severity, line: tag.line, message };
}

/** With its slashes, a seam's id is not a valid selector. */
function findBareSeamId({ value, line }: Mention): Slip | undefined {
  const id = /^#?([\w-]+(?:\/[\w-]+)+)$/.exec(value)?.[1];
  if (!id) return undefined;
  return { severity: "error", line, message: `injects nothing: "${value}" is not a selector. Write [id='${id}'].` };
}
