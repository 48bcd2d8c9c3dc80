import { remember } from "../../core/collections.ts";
import { findTypo } from "../../core/nearest.ts";
import { isFrameworkScript } from "../../core/paths.ts";
import type { Model } from "../model.ts";
import type { Outline } from "../outline.ts";

export interface Source {
  file: string;
  text: string;
}

/** The pages and components, with what they say to other modules. */
export function outlinesOf(model: Model): (Outline & { file: string })[] {
  return [...model.pages, ...model.components.values()].map(({ path, outline }) => ({ ...outline, file: path }));
}

/** The markup and script files. An inline script is a part of its file's text. */
export function sourcesOf(model: Model): Source[] {
  const scripts = [...model.scripts.modules.values()].filter(({ path, owner }) => path === owner);
  const classic = [...model.scripts.classic].filter(
    ([name]) => name.startsWith("mod/") && !model.scripts.modules.has(`/${name}`),
  );
  const sources = [
    ...outlinesOf(model).map(({ file, source }) => ({ file, text: source })),
    ...scripts.map(({ name, text }) => ({ file: name, text })),
    ...classic.map(([name, text]) => ({ file: `/${name}`, text })),
  ];
  return sources.filter(({ file }) => !isFrameworkScript(file));
}

export function isFirstParty(model: Model, path: string): boolean {
  return model.tree.files.get(path)?.layer === 0;
}

/** Whether a seam or point belongs to a first-party module that the app does not use. */
export function isOfUnusedModule(model: Model, id: string): boolean {
  const name = id.startsWith("page/router/") ? "router" : /^_core\/([^/]+)\//.exec(id)?.[1];
  const files = model.app.layers[0]?.files ?? [];
  const isUsed = files.some(({ source }) => source.startsWith(`/mod/_core/${name}/`) && model.tree.files.has(source));
  const isSlip = findTypo(name ?? "", ["framework"]) !== undefined;
  return name !== undefined && !isUsed && !isSlip;
}

/** Only those that plainly are comments: a `//` after code may lie in a string. */
export function withoutComments(text: string): string {
  // One that is never closed matches too, and is kept. Otherwise the search would run to the end from each of them.
  return text.replace(/<!--.*?(?:-->|$)|(?<![^\n])[ \t]*(?:\/\/[^\n]*|\/\*.*?(?:\*\/|$))/gs, (comment) => {
    const isClosed = /^[ \t]*\/\/|(-->|\*\/)$/.test(comment);
    return isClosed ? comment.replace(/[^\n]/g, " ") : comment;
  });
}

/** The texts from which the app's code could make an id or a tag at run time. */
export class Vocabulary {
  readonly #model: Model;
  #text: string | undefined;
  readonly #prefixes = new Map<string, string[]>();

  constructor(model: Model) {
    this.#model = model;
  }

  /** Whether `name` is a string, one of a string's words, or starts with a string that is added to. */
  mayCompute(name: string): boolean {
    return this.#isWritten(name) || this.#startsWithPrefix(name, this.#allText());
  }

  /** The same for a near miss, for which some unrelated prefix is too weak an excuse. `expressions` are those of its kind. */
  excusesTypo(name: string, expressions: string[]): boolean {
    return this.#isWritten(name) || this.#startsWithPrefix(name, ` ${expressions.join("\n")}`);
  }

  #isWritten(name: string): boolean {
    const words = String.raw`[\w:/-]+`;
    const quoted = new RegExp(
      String.raw`["'\x60](${words}[ ,]+){0,8}${RegExp.escape(name)}([ ,]+${words}){0,8}[ ,]*(\\?["'\x60]|\$\{)`,
    );
    return this.#allText().includes(name) && quoted.test(this.#allText());
  }

  /** Whether `name` is the first argument of a function that `callee` matches. */
  isArgument(name: string, callee: RegExp): boolean {
    return new RegExp(String.raw`(${callee.source})\(\s*["'\x60]${RegExp.escape(name)}["'\x60]`).test(this.#allText());
  }

  #startsWithPrefix(name: string, text: string): boolean {
    const find = (): string[] =>
      [...text.matchAll(/["'`\s,]([\w./:-]+[/:._-])(?:\$\{|["'`]\s*\+)/g)].map((match) => match[1] ?? "");
    return remember(this.#prefixes, text, find).some((prefix) => name.startsWith(prefix));
  }

  // Gathered on first use, which a correct tree seldom reaches.
  #allText(): string {
    if (this.#text !== undefined) return this.#text;
    const { app, listings } = this.#model;
    const data = [app.config.config, ...[...listings.values()].flatMap(({ files }) => files.map((file) => file.data))];
    // A selector only waits for an id, and does not make one.
    const texts = sourcesOf(this.#model).map(({ text }) =>
      withoutComments(text).replace(/\bx-inject[.\w]*=("[^"]*"|'[^']*')/g, ""),
    );
    this.#text = [...texts, JSON.stringify(data)].join("\n");
    return this.#text;
  }
}

/** Whether a bound expression could give any text at all, as `name` or `name + '/slot'` could. */
export function isOpenEnded(expression: string): boolean {
  return !/(^|[?:,[(|&]\s*)["'`][\w@]/.test(expression.trim());
}
