// The places outside modules where skills lie, and who may see them.
import path from "node:path";
import type { Choices } from "../../core/choices.ts";
import { groupBy } from "../../core/collections.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { CONFIG_FILE, DOMAINS_FILE, isPrivate } from "../../core/paths.ts";
import type { LayerFile } from "../../core/tree.ts";
import type { Config } from "../config.ts";
import { realPathOf, statOf, targetOf } from "../disk.ts";
import { toDiagnostic } from "../errors.ts";
import { type Narrow, nameWithin, walk } from "../scan.ts";
import { type Admission, type Domains, readDomains } from "./domains.ts";

/** A team's own notes. */
export const DOT_FOLDERS = [".claude/skills", ".agents/skills", ".po/skills"];

/**
 * Who the skills are for. The `public` gets only the dot-folders that the config names, and the `team` all three.
 * For the machine's `owner`, a link in those may lead anywhere.
 */
export type Audience = "public" | "team" | "owner";

interface Place {
  /** As the app names it, such as `.claude/skills` or `plugins/ui`. */
  name: string;
  folder: string;
  /** Only a plugin has these. */
  admissions?: Admission[];
  /** Whether only the team may see it. */
  isPrivate: boolean;
}

export interface Source extends Place {
  /** Named from the app's folder, as `name` is. */
  skillFiles: LayerFile[];
  commandFiles: LayerFile[];
}

export interface Sources {
  /** First to last. */
  list: Source[];
  /** Only where there is a `domains.yaml`. */
  choices?: Choices;
  /** The folders in which skills may lie, whether or not they are there. */
  watched: string[];
  /** The names of the folders that are there, and that this audience does not get. */
  withheld: string[];
  diagnostics: Diagnostic[];
}

interface SourceOptions {
  audience: Audience;
  narrow?: Narrow;
}

export function loadSources(root: string, config: Config, options: SourceOptions): Sources {
  const diagnostics: Diagnostic[] = [];
  const domains = loadDomains(root, diagnostics);
  const all = findPlaces(root, config, domains?.admissions ?? [], diagnostics);
  const places = all.filter((place) => options.audience !== "public" || !place.isPrivate);
  const withheld = all.filter((place) => !places.includes(place) && realPathOf(place.folder)).map(({ name }) => name);
  const startOf = (place: Place): string => (place.admissions ? path.join(place.folder, "skills") : place.folder);

  function refuseLink(place: Place, location: string): string | undefined {
    if (options.audience === "owner" && DOT_FOLDERS.includes(place.name)) return undefined;
    const holders = [root, place.folder, ...places.filter((other) => place.isPrivate || !other.isPrivate).map(startOf)];
    const names = holders.flatMap((folder) => nameWithin(folder, location) ?? []);
    if (names.some((name) => !isPrivate(name))) return undefined;
    const remedy = DOT_FOLDERS.includes(place.name) ? ". The command line follows it, but no page gets it" : "";
    return (names.length > 0 ? "leads to a dotfile, a test or the config" : "leaves the app's folder") + remedy;
  }

  function filesOf(place: Place, part: string, narrow?: Narrow): LayerFile[] {
    const name = path.posix.join(place.name, part);
    const refuse = (location: string): string | undefined => refuseLink(place, location);
    try {
      const start = path.join(place.folder, part);
      // `.claude` may itself be a link, and no config has vouched for where that leads.
      const behindLink = place.isPrivate && statOf(path.dirname(start))?.isSymbolicLink() && realPathOf(start);
      const refusal = behindLink && refuse(behindLink);
      const belowStart: Narrow = (source, folder) => (source === name ? undefined : narrow?.(source, folder));
      if (!refusal) return walk(start, name, diagnostics, { refuseLink: refuse, narrow: belowStart });
      diagnostics.push({
        severity: "warning",
        file: name,
        message: `is skipped: it lies behind a link that ${refusal}.`,
      });
    } catch (error) {
      diagnostics.push(toDiagnostic(name, "is skipped", error));
    }
    return [];
  }

  const list = places.map((place) => ({
    ...place,
    skillFiles: filesOf(place, place.admissions ? "skills" : "", options.narrow),
    commandFiles: place.admissions ? filesOf(place, "commands") : [],
  }));
  const commandFolders = places
    .filter(({ admissions }) => admissions)
    .map(({ folder }) => path.join(folder, "commands"));
  return {
    list,
    choices: domains?.choices,
    watched: [...places.map(startOf), ...commandFolders],
    withheld,
    diagnostics,
  };
}

function loadDomains(root: string, diagnostics: Diagnostic[]): Domains | undefined {
  const location = path.join(root, DOMAINS_FILE);
  try {
    if (statOf(location)) return readDomains(location);
  } catch (error) {
    diagnostics.push(toDiagnostic(DOMAINS_FILE, "is left out, with its plugins", error));
    return undefined;
  }
  if (statOf(path.join(root, "domains.yml"))) {
    diagnostics.push({
      severity: "warning",
      file: "domains.yml",
      message: `is never read. Rename it to ${DOMAINS_FILE}.`,
    });
  }
  return undefined;
}

function findPlaces(root: string, config: Config, admissions: Admission[], diagnostics: Diagnostic[]): Place[] {
  // A path that was typed on Windows means the same everywhere.
  const locate = (written: string): string => path.resolve(root, written.replaceAll("\\", "/"));
  const named = config.skills.sources.map(locate);
  const unnamed = DOT_FOLDERS.map(locate).filter((folder) => !named.includes(folder));

  /** A folder that a config file names is trusted as a layer is, wherever it lies. */
  function placeAt(location: string, file: string, line: number | undefined): Place {
    const name = path.relative(root, location).split(path.sep).join("/") || ".";
    const isThere = targetOf(location)?.isDirectory();
    if (!isThere) diagnostics.push({ severity: "warning", file, line, message: `names ${name}, which is no folder.` });
    return { name, folder: realPathOf(location) ?? location, isPrivate: false };
  }

  const plugins = [...groupBy(admissions, (admission) => locate(admission.path))].map(([location, own]) => {
    const place = placeAt(location, DOMAINS_FILE, own[0]?.line);
    const isNotes = unnamed.some((folder) => nameWithin(folder, path.join(place.folder, "skills")) !== undefined);
    return { ...place, admissions: own, isPrivate: isNotes };
  });
  const folders = [...new Set([...DOT_FOLDERS.map(locate), ...named])].map((location, position) =>
    unnamed.includes(location)
      ? { name: DOT_FOLDERS[position] as string, folder: location, isPrivate: true }
      : placeAt(location, CONFIG_FILE, config.lines.sources[named.indexOf(location)]),
  );
  return [...plugins, ...folders];
}
