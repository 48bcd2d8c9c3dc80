import type { Markup, Tag } from "./markup.ts";

/** A value that is written in a page or component. */
export interface Mention {
  value: string;
  line: number;
}

/** What a page or component says to other modules, for the checks and the graph. */
export interface Outline {
  source: string;
  seams: Mention[];
  /** The expressions of bound seam ids. */
  computedSeams: string[];
  /** The values of `data-tags`. */
  tags: string[];
  computedTags: string[];
  /** The ids that its `x-inject` selectors ask for. */
  injectsInto: Mention[];
  /** Its Alpine expressions that say `space`, each as JavaScript. */
  expressions: Mention[];
  /** The ids of all its elements. */
  ids: string[];
}

export function outlineOf(markup: Markup): Outline {
  const named = (name: string): Tag[] => markup.tags.filter((tag) => tag.name === name);
  const written = (tags: Tag[], attribute: string): Mention[] =>
    tags.flatMap((tag) =>
      tag.attributes.has(attribute) ? { value: tag.attributes.get(attribute) ?? "", line: tag.line } : [],
    );
  const values = (tags: Tag[], attribute: string): string[] => written(tags, attribute).map(({ value }) => value);
  const bound = (tags: Tag[], attribute: string): string[] => [
    ...values(tags, `:${attribute}`),
    ...values(tags, `x-bind:${attribute}`),
  ];

  return {
    source: markup.edited.original,
    seams: written(named("x-extension"), "id"),
    computedSeams: bound(named("x-extension"), "id"),
    tags: values(named("x-context"), "data-tags"),
    computedTags: bound(named("x-context"), "data-tags"),
    injectsInto: injectSelectorsOf(markup).flatMap(({ value, line }) =>
      idsIn(value).map((id) => ({ value: id, line })),
    ),
    expressions: markup.edited.original.includes("space") ? markup.tags.flatMap(expressionsOf) : [],
    ids: values(markup.tags, "id"),
  };
}

export function injectSelectorsOf(markup: Markup): Mention[] {
  const templates = markup.tags.filter((tag) => tag.name === "template");
  return templates.flatMap(({ attributes, line }) =>
    [...attributes].flatMap(([name, value]) => (/^x-inject(\.|$)/.test(name) ? { value, line } : [])),
  );
}

function expressionsOf({ attributes, place, line }: Tag): Mention[] {
  const directives = [...attributes].filter(
    ([name, value]) => /^(x-(?!inject)|:|@)/.test(name) && /\bspace\b/.test(value),
  );
  return directives.map(([name, value]) => {
    const code = name === "x-for" ? value.replace(" of ", " in ") : value;
    return { value: code.trim().startsWith("{") ? `(${code})` : code, line: place.attrs?.[name]?.startLine ?? line };
  });
}

function idsIn(selector: string): string[] {
  const matches = selector.matchAll(/\[id=(["'])([^"']*)\1\]|#((?:[\w/-]|\\.)+)/g);
  return [...matches].map((match) => match[2] ?? match[3]?.replaceAll("\\", "") ?? "");
}
