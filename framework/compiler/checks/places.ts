import fs from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../core/collections.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { findTypo } from "../../core/nearest.ts";
import { extNameOf, isScript, modulePathOf } from "../../core/paths.ts";
import type { TreeFile } from "../../core/tree.ts";
import type { Model } from "../model.ts";
import { NOTE_FILE } from "../skills/find.ts";
import { declaredSeams } from "./seams.ts";
import { sourcesOf } from "./vocabulary.ts";

const KINDS = ["html", "js", "skills", "panels", "agents"];
const OTHER_NAMES: Record<string, string> = { hooks: "js", hook: "js", ts: "js", seams: "html" };
const EXTENSION = /\/(html\/.+\.html|js\/.+\/(start|end)\/[^/]+|skills\/.+\/SKILL\.md|panels\/[^/]+\.ya?ml)$/;

interface Uses {
  seams: Set<string>;
  isReferredTo(name: string): boolean;
}

/** Files that look as if they were meant to register something, from a place that is never read. */
export function checkPlaces(model: Model): Diagnostic[] {
  const seams = declaredSeams(model);
  let text: string | undefined;
  const isReferredTo = (name: string): boolean => {
    text ??= sourcesOf(model)
      .map((source) => source.text)
      .join("\n");
    return text.includes(name);
  };

  const misplaced = [...model.tree.files.values()].flatMap(({ path, source }) => {
    const name = extNameOf(path);
    const reason =
      name === undefined ? judgeOutsideExt(path, seams) : judgeInsideExt(model, path, name, { seams, isReferredTo });
    return reason ? { severity: "error" as const, file: source, line: 1, message: `is never read: ${reason}` } : [];
  });
  return [...misplaced, ...checkLetterCase(model), ...checkAppFolder(model)];
}

function checkAppFolder({ app }: Model): Diagnostic[] {
  const strays = ["ext/html", "ext/js", "ext/skills", "mods"].filter((name) => fs.existsSync(join(app.root, name)));
  const message = "is never read: a module lies in mod/<author>/<repo>/, with its ext/ inside.";
  return strays.map((file) => ({ severity: "warning", file, line: 1, message }));
}

function judgeOutsideExt(path: string, seams: Set<string>): string | undefined {
  const extension = EXTENSION.exec(path);
  const folders = path.slice("/mod/".length, extension?.index).split("/");
  const last = folders.at(-1) ?? "";
  const isSurelyMeant =
    /^\/skills\/|\/(start|end)\//.test(extension?.[0] ?? "") ||
    seams.has(/^\/html\/(.+)\//.exec(extension?.[0] ?? "")?.[1] ?? "");
  if (folders.length === 2 && isSurelyMeant && last !== "ext")
    return `it lacks the folder "ext". Move it to ${modulePathOf(path)}/ext${extension?.[0]}.`;
  if (!extension || !/^ext(s|ensions?)?$/i.test(last)) return undefined;
  if (folders.length === 3) return `the folder must be called "ext", and not "${last}".`;
  const depth = folders.length < 3 ? "shallow" : "deep";
  return `its module lies too ${depth}. Move it to /mod/<author>/<repo>/ext${extension[0]}.`;
}

function judgeInsideExt(model: Model, path: string, name: string, { seams, isReferredTo }: Uses): string | undefined {
  const [kind = "", ...rest] = name.split("/");
  const fileName = rest.at(-1) ?? "";
  const isListed = (folder: string): boolean =>
    ["ext/", '"', "'", "`"].some((opening) => isReferredTo(`${opening}${folder}/`));
  if (kind !== "skills" && /(^|\/)SKILL\.md$/.test(name) && !findTypo(kind, ["skills"]))
    return "a skill is ext/skills/<id>/SKILL.md.";
  if (rest.length === 0) return undefined;

  if (!KINDS.includes(kind)) {
    const folder = name.slice(0, name.lastIndexOf("/"));
    if (fileName.endsWith(".html") && seams.has(folder))
      return `it lacks the folder "html". Move it to ext/html/${name}.`;
    if (isScript(path) && /\.m?js\/.+\/(start|end)$/.test(folder) && !/^(hooks?|ts)$/.test(kind))
      return "a hook lies in ext/js/<point>/.";
    const meant = Object.hasOwn(OTHER_NAMES, kind) ? OTHER_NAMES[kind] : findTypo(kind, KINDS);
    return meant && !isListed(kind) ? `nothing lists ext/${kind}/. Did you mean "ext/${meant}/"?` : undefined;
  }
  if (kind === "skills") return judgeSkillFile(model, path, rest);
  if (kind === "panels") return undefined;
  if (kind === "agents") {
    const isStray = rest.length > 1 ? /^agent\.md$/i.test(fileName) : /\.(toml|markdown)$/i.test(fileName);
    return isStray && !isListed(kind) ? "an agent is ext/agents/<id>.md." : undefined;
  }

  const isUsable = kind === "html" ? fileName.endsWith(".html") : isScript(path);
  const isLookalike =
    kind === "html" ? /\.(html?|xhtml)$/i.test(fileName) : /\.(cjs|[mc]ts|[jt]sx|js)$/i.test(fileName);
  const place = kind === "html" ? "ext/html/<seam id>/<name>.html" : "ext/js/<point>/<name>.js, .mjs or .ts";
  const isStray = isUsable ? rest.length === 1 : isLookalike;
  return isStray && !isReferredTo(fileName) ? `it must be ${place}.` : undefined;
}

function judgeSkillFile({ tree }: Model, path: string, names: string[]): string | undefined {
  const fileName = names.at(-1) ?? "";
  if (!/\.(md|markdown|txt)$/i.test(fileName) || NOTE_FILE.test(fileName)) return undefined;
  const skillAt = (depth: number): string =>
    `${modulePathOf(path)}/ext/skills/${names.slice(0, depth).join("/")}/SKILL.md`;
  if (names.slice(1).some((_, index) => tree.files.has(skillAt(index + 1)))) return undefined;
  // Deeper down, or under another name, it may be a note that several skills share.
  if (names.length > 1 && !/^skills?\./i.test(fileName) && !fileName.startsWith(`${names[0]}.`)) return undefined;
  const id = names.length > 1 ? names.slice(0, -1).join("/") : fileName.replace(/\..*/, "").replace(/^skill$/i, "<id>");
  return `a skill is a folder. Move it to ext/skills/${id}/SKILL.md.`;
}

function checkLetterCase({ tree }: Model): Diagnostic[] {
  const lookalikes = groupBy(tree.files.values(), (file) => file.path.toLowerCase());
  return [...lookalikes.values()].flatMap((files) => {
    const lowest = files[0] as TreeFile;
    return files.slice(1).map(({ source, layer }): Diagnostic => {
      const consequence = layer > lowest.layer ? "does not replace" : "collides on Windows and macOS with";
      const message = `${consequence} ${lowest.source}: their names differ only in letter case. Rename one of them.`;
      return { severity: layer > lowest.layer ? "error" : "warning", file: source, line: 1, message };
    });
  });
}
