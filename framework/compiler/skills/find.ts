// Which files are skills, and which others belong to each. No file is read here.
import type { IndexedSkill } from "../../core/catalog.ts";
import { groupBy } from "../../core/collections.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { didYouMean } from "../../core/nearest.ts";
import { compareText } from "../../core/order.ts";
import { DOMAINS_FILE, modulePathOf } from "../../core/paths.ts";
import type { LayerFile, ModuleTree } from "../../core/tree.ts";
import type { Source } from "./sources.ts";

const SKILL_FILE = /\/skill\.md$/i;
/** Files that lie among skills, and are not meant as one. */
export const NOTE_FILE = /^(readme|license|agents|claude|contributing|changelog)\./i;

export interface FoundSkill extends Pick<IndexedSkill, "id" | "modulePath" | "origin"> {
  isCommand?: boolean;
  /** Its key, and its name in messages. */
  path: string;
  location: string;
  isLinked: boolean;
  /** Where a site has its files, such as `mod/acme/notes/ext/skills/notes/`. */
  siteFolder: string;
  /** The other files in and below its folder, sorted by name. */
  files: [name: string, location: string][];
}

function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The folders that hold `path`, nearest first. */
function* foldersAbove(path: string): Generator<string> {
  for (let folder = folderOf(path); folder; folder = folderOf(folder)) yield folder;
}

/** For each skill's folder, the files to which it is the nearest. */
function filesByFolder(
  files: readonly LayerFile[],
  folders: ReadonlySet<string>,
): (folder: string) => FoundSkill["files"] {
  const owned = groupBy(files, ({ source }) => {
    if (SKILL_FILE.test(source)) return undefined;
    for (const folder of foldersAbove(source)) if (folders.has(folder)) return folder;
    return undefined;
  });
  return (folder) =>
    (owned.get(folder) ?? [])
      .map(({ source, location }): [string, string] => [source.slice(folder.length + 1), location])
      .sort(([a], [b]) => compareText(a, b));
}

/** One skill for each file on disk. A listed id wins over a nested one, and then the file itself over a link. */
function distinct(skills: FoundSkill[]): FoundSkill[] {
  if (!skills.some(({ isLinked }) => isLinked)) return skills;
  const rank = ({ id, isLinked }: FoundSkill): number => 2 * Number(id.includes("/")) + Number(isLinked);
  const byLocation = groupBy(skills, ({ location }) => location);
  return [...byLocation.values()].flatMap((twins) => twins.sort((a, b) => rank(a) - rank(b)).slice(0, 1));
}

export function findInModules(tree: ModuleTree): FoundSkill[] {
  const all = [...tree.skills].flatMap(([id, files]) => files.map((file) => ({ id, file })));
  const filesOf = filesByFolder(tree.kinds.get("skills") ?? [], new Set(all.map(({ file }) => folderOf(file.path))));
  return distinct(
    all.map(({ id, file: { path, location, isLinked } }) => ({
      id,
      modulePath: modulePathOf(path),
      path,
      location,
      isLinked,
      siteFolder: `${folderOf(path).slice(1)}/`,
      files: filesOf(folderOf(path)),
    })),
  );
}

export function findInSources(sources: readonly Source[], diagnostics: Diagnostic[]): FoundSkill[] {
  return sources.flatMap((source, position) => {
    const skills = distinct(findInSource(source, position + 1, diagnostics));
    warnOfTwins(skills, diagnostics);
    if (!source.admissions) return skills;
    return [...admitted(source, skills, diagnostics), ...commandsOf(source, position + 1)];
  });
}

function findInSource(source: Source, rank: number, diagnostics: Diagnostic[]): FoundSkill[] {
  const start = `${source.name}${source.admissions ? "/skills" : ""}`.replace(/^\.\//, "");
  const isAtTop = (file: LayerFile): boolean => !file.source.includes("/", start.length + 1);
  for (const { source: file } of source.skillFiles.filter(isAtTop)) {
    const name = file.slice(start.length + 1);
    const message = `is never read: a skill is a folder. Move it to ${start}/<id>/SKILL.md.`;
    if (/\.md$/i.test(name) && !NOTE_FILE.test(name)) diagnostics.push({ severity: "warning", file, message });
  }

  const heads = source.skillFiles.filter((file) => SKILL_FILE.test(file.source) && !isAtTop(file));
  const folders = new Set(heads.map((file) => folderOf(file.source)));
  const filesOf = filesByFolder(source.skillFiles, folders);
  return heads
    .sort((a, b) => compareText(a.source, b.source))
    .map(({ source: path, location, isLinked }) => {
      const folder = folderOf(path);
      // A folder that is no skill only groups others, as an unpacked collection does, and is no part of their ids.
      let outermost = folder;
      for (const above of foldersAbove(folder)) if (folders.has(above)) outermost = above;
      return {
        id: folder.slice(outermost.lastIndexOf("/") + 1),
        modulePath: source.name,
        origin: { rank, file: path },
        path,
        location,
        isLinked,
        siteFolder: `skill-files/${rank}${folder.slice(start.length)}/`,
        files: filesOf(folder),
      };
    });
}

function warnOfTwins(skills: FoundSkill[], diagnostics: Diagnostic[]): void {
  const firsts = new Map<string, string>();
  for (const { id, path } of skills) {
    const first = firsts.get(id);
    if (!first) firsts.set(id, path);
    else
      diagnostics.push({
        severity: "warning",
        file: path,
        message: `has the same id as ${first}, which comes first. Rename one.`,
      });
  }
}

/** A plugin's skills that some domain admits, each once, with those domains. */
function admitted({ name, admissions = [] }: Source, skills: FoundSkill[], diagnostics: Diagnostic[]): FoundSkill[] {
  const ids = skills.map(({ id }) => id);
  for (const { skills: subset = [], line } of admissions) {
    // Only the outermost folder is judged, since a listing does not look for nested skills.
    for (const id of subset.filter((each) => !ids.includes(each.replace(/\/.*/, "")))) {
      const message = `admits "${id}", which is no skill of ${name}.${didYouMean(id, ids)}`;
      diagnostics.push({ severity: "warning", file: DOMAINS_FILE, line, message });
    }
  }
  return skills.flatMap((skill) => {
    const admits = (id: string): boolean => skill.id === id || skill.id.startsWith(`${id}/`);
    const domains = admissions.filter((each) => each.skills?.some(admits) ?? true).map(({ domain }) => domain);
    const origin = { rank: skill.origin?.rank ?? 0, file: skill.path, domains: [...new Set(domains)] };
    return domains.length > 0 ? { ...skill, origin } : [];
  });
}

function commandsOf({ name, commandFiles, admissions = [] }: Source, rank: number): FoundSkill[] {
  const domains = [...new Set(admissions.map(({ domain }) => domain))];
  const files = commandFiles.toSorted((a, b) => compareText(a.source, b.source));
  return files.flatMap(({ source: path, location, isLinked }) => {
    const fileName = path.slice(path.lastIndexOf("/") + 1);
    if (!/\.md$/i.test(fileName) || /^readme\./i.test(fileName)) return [];
    const id = fileName.slice(0, -".md".length).replace(/\s+/g, "-");
    const origin = { rank, file: path, domains };
    return { id, modulePath: name, origin, isCommand: true, path, location, isLinked, siteFolder: "", files: [] };
  });
}
