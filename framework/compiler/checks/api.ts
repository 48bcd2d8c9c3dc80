import type { ESTree } from "vite";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { findTypo } from "../../core/nearest.ts";
import { FRAMEWORK } from "../../core/paths.ts";
import type { Model } from "../model.ts";
import { type Parsable, parse, type Step, stepsOf } from "../syntax.ts";
import { lineAt } from "../text.ts";
import { outlinesOf } from "./vocabulary.ts";

/** The members of `space`, with those of each that has any. A browser test holds this to the runtime. */
export const OFFERED = new Map<string, string[]>(
  Object.entries({
    extend: [],
    diagnostics: [],
    report: [],
    explain: [],
    inspect: [],
    extensions: ["call", "list"],
    fw: ["createStore", "getStore"],
    config: ["get"],
    context: ["tags", "subscribe", "choices", "choose"],
    skills: ["catalog", "read", "readResource", "load", "unload", "inPrompt", "commands", "expand"],
    api: "fileRead fileReadEach fileWrite fileList fileInfo fileCopy fileMove fileDelete fileChange fileWatch userSelfInfo".split(
      " ",
    ),
    app: ["base", "services"],
    utils: ["yaml", "markdown"],
  }),
);

/** The members that a first-party module adds, with its name. */
const PROVIDERS = new Map(
  Object.entries({
    router: "router",
    onscreenAgent: "onscreen_agent",
    spaces: "spaces",
    timeTravel: "time_travel",
    current: "spaces",
    browser: "web_browsing",
  }),
);

/** Space Agent's members. Any other may be one that a script adds in a way that cannot be seen here. */
const NOT_OFFERED = "chat download fetchExternal proxy visual".split(" ");
const ENDPOINT =
  /^\/api\/(file_(read|write|list|info|copy|move|delete|paths)|user_self_info|module_(list|install|remove))\b/;

interface Use {
  file: string;
  line: number;
  /** Such as `["fw", "createStore"]`. */
  names: string[];
  role: "reads" | "provides" | "tests";
}

/** `firstLine` is where in its file the text begins, unless that is at the top. */
type Code = Parsable & { firstLine?: number };

function lineOf({ text, firstLine = 1 }: Code, node: ESTree.Node): number {
  return firstLine - 1 + lineAt(text, node.start);
}

/** Uses of Space Agent's API, or misspellings of ours, that would fail in the page. */
export function checkApi(model: Model): Diagnostic[] {
  const code = codeOf(model).map((source) => ({ ...source, steps: stepsOf(parse(source).program) }));
  const shadowed = new Set(code.filter(({ steps }) => steps.some(declaresSpace)).map(({ name }) => name));
  const uses = code.flatMap((source) =>
    shadowed.has(source.name) ? [] : source.steps.flatMap((step) => readUse(source, step) ?? []),
  );
  const provided = new Set(uses.filter(({ role }) => role === "provides").map(({ names }) => `${names}`));
  const tested = new Set(uses.filter(({ role }) => role === "tests").map(({ file, names }) => `${file} ${names}`));
  function isExcused({ file, names }: Use, depth: number): boolean {
    const member = names.slice(0, depth);
    return provided.has(`${member}`) || tested.has(`${file} ${member}`);
  }

  const members = uses.flatMap((use): Diagnostic[] => {
    const message = judge(use.names);
    if (!message || isExcused(use, OFFERED.has(use.names[0] ?? "") ? 2 : 1)) return [];
    return [{ severity: "error", file: use.file, line: use.line, message }];
  });
  const endpoints = code.flatMap((source) =>
    source.steps.flatMap(({ node }): Diagnostic[] => {
      const address = node.type === "Literal" && ENDPOINT.exec(String(node.value))?.[0];
      const message = `uses Space Agent's ${address}, which Seamwork does not offer.`;
      return address ? [{ severity: "warning", file: source.name, line: lineOf(source, node), message }] : [];
    }),
  );
  // Each once for a file, at its first place.
  return [...new Map([...members, ...endpoints].reverse().map((each) => [each.file + each.message, each])).values()];
}

function judge([member = "", inner]: string[]): string | undefined {
  const known = OFFERED.get(member);
  if (known && (known.length === 0 || !inner || known.includes(inner))) return undefined;
  const name = known ? `${member}.${inner}` : member;
  const typo = known ? findTypo(inner ?? "", known) : findTypo(member, OFFERED.keys());

  const provider = PROVIDERS.get(name);
  if (provider) return `uses space.${name}, which is undefined here. Add "${provider}" to use or needs.`;
  if (typo) return `uses space.${name}, which does not exist. Did you mean "${typo}"?`;
  if (!known && !NOT_OFFERED.includes(member)) return undefined;
  return `uses space.${name}, which Seamwork does not offer, so that code will fail. Test for it first, or remove it.`;
}

/** The scripts and Alpine expressions that could matter. */
function codeOf(model: Model): Code[] {
  const expressions = outlinesOf(model).flatMap(({ file, expressions: all }) =>
    all.map(({ value, line }) => ({ name: file, text: value, firstLine: line, isTypeScript: false })),
  );
  const classic = [...model.components.values()].flatMap(({ classic: all }) => all);
  const code = [
    ...model.scripts.modules.values(),
    ...classic.map(({ file, code: text }) => ({ name: file, text, isTypeScript: false })),
    ...expressions,
  ];
  // Most scripts only call what is offered, and need no parsing.
  const isPlain = (text: string): boolean =>
    !/\bspace\b|\/api\//.test(text.replace(/\bspace\.(extend|fw\.createStore)\(/g, ""));
  return code.filter(({ name, text }) => !name.startsWith(`${FRAMEWORK}/`) && !isPlain(text));
}

function nameOf(node: ESTree.Node | null | undefined): string | undefined {
  return node?.type === "Identifier" ? node.name : undefined;
}

function memberOf(node: ESTree.Node | undefined, object: ESTree.Node): string | undefined {
  return node?.type === "MemberExpression" && node.object === object && !node.computed
    ? nameOf(node.property)
    : undefined;
}

/** A variable, a parameter or a key of `x-data` that is called `space`. */
function declaresSpace({ node, parent }: Step): boolean {
  const holder = parent?.node;
  if (nameOf(node) !== "space" || !holder) return false;
  if (holder.type === "VariableDeclarator") return holder.id === node && holder.init?.type !== "MemberExpression";
  if (holder.type === "Property") return holder.key === node || parent?.parent?.node.type === "ObjectPattern";
  // `x-for="(space, index) in all"` parses as a use of the `in` operator.
  if (holder.type === "BinaryExpression") return holder.left === node && holder.operator === "in";
  return /Pattern$|Function|Specifier$|^SequenceExpression$/.test(holder.type);
}

function readUse(source: Code, step: Step): Use | undefined {
  const file = source.name;
  const { node } = step;
  const isGlobal = node.type === "MemberExpression" && /^(globalThis|window)$/.test(nameOf(node.object) ?? "");
  if (nameOf(isGlobal ? node.property : node) !== "space") return undefined;
  const line = lineOf(source, node);
  const operation = step.parent?.node;
  if (operation?.type === "BinaryExpression" && operation.operator === "in" && operation.left.type === "Literal") {
    return { file, line, names: [String(operation.left.value)], role: "tests" };
  }

  const names: string[] = [];
  let last = step;
  for (
    let name = memberOf(last.parent?.node, last.node);
    name && last.parent;
    name = memberOf(last.parent?.node, last.node)
  ) {
    if (names.length > 0 && "optional" in last.parent.node && last.parent.node.optional)
      return { file, line, names, role: "tests" };
    names.push(name);
    last = last.parent;
  }
  return names.length > 0 ? { file, line, names, role: roleOf(last) } : undefined;
}

function roleOf({ node, parent }: Step): Use["role"] {
  const holder = parent?.node;
  if (holder?.type === "ChainExpression" && parent) return roleOf(parent);
  if (holder?.type === "AssignmentExpression" && holder.left === node) return "provides";
  const isOptionalCall = holder?.type === "CallExpression" && holder.optional;
  return isOptionalCall || /^(If|Logical|Unary|Conditional|Binary)/.test(holder?.type ?? "") ? "tests" : "reads";
}
