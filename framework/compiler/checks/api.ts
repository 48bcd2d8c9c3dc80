import type { Diagnostic } from "../../core/diagnostic.ts";
import { findTypo } from "../../core/nearest.ts";
import type { Model } from "../model.ts";
import { lineAt } from "../text.ts";
import { type Source, sourcesOf } from "./vocabulary.ts";

const OFFERED: Record<string, string[] | undefined> = {
  extend: undefined,
  diagnostics: undefined,
  report: undefined,
  explain: undefined,
  inspect: undefined,
  extensions: ["call", "list"],
  fw: ["createStore", "getStore"],
  config: ["get"],
  context: ["tags", "subscribe"],
  skills: ["catalog", "load", "unload", "inPrompt"],
  utils: ["yaml", "markdown"],
};

/** Space Agent's members. `space` is a common name for a variable too, so any other member is left alone. */
const NOT_OFFERED = "api browser chat current download fetchExternal onscreenAgent proxy router spaces visual".split(
  " ",
);

const MEMBER = /(?<![\w$/-]|(?<!globalThis\??|window\??)\.)space\.(\w+)(?:\.(\w+))?/g;
const ENDPOINT = /["'`](\/api\/(?:file_\w+|user_self_info|module_\w+|git_history_\w+|proxy)|\/?L[012]\/[\w~])/g;

/** Uses of Space Agent's API, or misspellings of ours, that would fail in the page. */
export function checkApi(model: Model): Diagnostic[] {
  const sources = sourcesOf(model).filter(({ text }) => /space\.|\/api\/|L[012]\//.test(text));
  const allText = sources.map(({ text }) => text).join("\n");
  // A module may add to `space`, as the router does.
  const isProvided = (name: string): boolean => new RegExp(`space\\.${name}\\s*(\\?\\?|\\|\\|)?=[^=]`).test(allText);

  function judgeMember([, member = "", inner]: RegExpExecArray, text: string): string | undefined {
    const isOurs = Object.hasOwn(OFFERED, member);
    const known = isOurs ? OFFERED[member] : undefined;
    const name = isOurs ? `${member}.${inner}` : member;
    if (isOurs && (!known || !inner || known.includes(inner))) return undefined;
    const typo = findTypo(isOurs ? (inner ?? "") : member, known ?? Object.keys(OFFERED));
    if (!(isOurs || typo || NOT_OFFERED.includes(member)) || isProvided(name) || isGuarded(text, name))
      return undefined;

    if (name === "router") return 'uses space.router, which is undefined here. Add "router" to use or needs.';
    if (typo) return `uses space.${name}, which does not exist. Did you mean "${typo}"?`;
    return `uses space.${name}, which Seamwork does not offer, so that code will fail. Test for it first, or remove it.`;
  }

  return sources.flatMap((source) => [
    ...findAll(source, MEMBER, (match) => (declaresSpace(source.text) ? undefined : judgeMember(match, source.text))),
    ...findAll(
      source,
      ENDPOINT,
      ([, address]) => `uses Space Agent's ${address}..., which Seamwork does not offer. Use a /mod/... address.`,
    ),
  ]);
}

function declaresSpace(text: string): boolean {
  return /\b(const|let|var)\s+space\b(?!\s*=\s*(globalThis|window))|\bspace\s*=>|[("]space(,[^)\n]*)?(\)\s*(=>|\{)|\s+(in|of)\s)/.test(
    text,
  );
}

function isGuarded(text: string, name: string): boolean {
  return new RegExp(`space\\.${name}(\\?\\.|\\s*(&&|\\?))|(if\\s*\\(|typeof\\s|!)\\s*[\\w.]*space\\.${name}\\b`).test(
    text,
  );
}

/** Each different finding once, at its first place outside a comment or a file name. */
function findAll(
  { file, text }: Source,
  pattern: RegExp,
  judge: (match: RegExpExecArray) => string | undefined,
): Diagnostic[] {
  const findings = new Map<string, Diagnostic>();
  for (const match of text.matchAll(pattern)) {
    const message = judge(match);
    const before = text.slice(text.lastIndexOf("\n", match.index) + 1, match.index);
    if (!message || findings.has(message) || /(^|\s)(\/\/|\/\*|<!--)|^\s*\*/.test(before)) continue;
    findings.set(message, {
      severity: pattern === MEMBER ? "error" : "warning",
      file,
      line: lineAt(text, match.index),
      message,
    });
  }
  return [...findings.values()];
}
