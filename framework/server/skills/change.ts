// PUT and DELETE.
import path from "node:path";
import PQueue from "p-queue";
import { nameWithin } from "../../compiler/scan.ts";
import type { FoundSkill } from "../../compiler/skills/find.ts";
import { remember } from "../../core/collections.ts";
import { messageOf } from "../../core/diagnostic.ts";
import { versionOf } from "../../home/files.ts";
import type { Operation } from "../../home/protocol.ts";
import { Refusal } from "../refusal.ts";
import type { Workspace } from "../workspace.ts";
import { type Entry, scriptsOf } from "./entries.ts";
import { formatSkillText, type SkillText } from "./format.ts";
import { findEntry, homeLocationOf } from "./listing.ts";
import { namesOf } from "./names.ts";
import { writing } from "./operations.ts";
import { etagOf, judgeBy, readCodes, readRecord, readSkill } from "./records.ts";
import type { Changes } from "./schemas.ts";
import { planScripts } from "./script-changes.ts";

export interface Target {
  workspace: Workspace;
  id: string;
  /** The header, if the caller wants to change only what they have seen. */
  ifMatch: string | undefined;
}

const WHOSE = { system: "the app", group: "a group", public: "another person" };

const queues = new WeakMap<Workspace, Map<string, PQueue>>();

/** The changes of one skill take turns, so that each is made to what the last has left. */
function queueOf(workspace: Workspace, id: string): PQueue {
  const byId = queues.get(workspace) ?? new Map<string, PQueue>();
  queues.set(workspace, byId);
  return remember(byId, id, () => {
    const queue = new PQueue({ concurrency: 1 });
    queue.addEventListener("idle", () => byId.delete(id));
    return queue;
  });
}

function withOwnSkill<T>({ workspace, id, ifMatch }: Target, work: (entry: Entry) => Promise<T>): Promise<T> {
  return queueOf(workspace, id).add(async () => {
    const entry = await findEntry(workspace, id);
    if (entry.visibility !== "own") {
      throw new Refusal(403, `Skill "${id}" is read-only: it belongs to ${WHOSE[entry.visibility]}. Copy it.`, "id");
    }
    // A proxy that compresses may have made the tag a weak one.
    if (ifMatch && ifMatch !== "*" && !ifMatch.includes(etagOf(readRecord(entry, judgeBy([]))))) {
      throw new Refusal(412, `Skill "${id}" has been changed since it was read.`);
    }
    return work(entry);
  });
}

export function updateSkill(target: Target, changes: Changes): Promise<void> {
  const { workspace, ifMatch = "*" } = target;
  return withOwnSkill(target, async (entry) => {
    const earlier = readSkill(entry);
    const old = earlier.skill;
    if (old.otherFormat) {
      throw new Refusal(409, `Skill "${entry.id}" has the format ${old.otherFormat}. Upgrade Seamwork to change it.`);
    }
    const folder = { scripts: scriptsOf(old, entry.files), codes: readCodes(entry) };
    const plan = changes.scripts ? planScripts(changes.scripts, folder, ifMatch !== "*") : undefined;
    const skill: SkillText = {
      name: changes.name ?? old.name,
      description: changes.description ?? old.description,
      tags: changes.tags ?? old.tags,
      isPublic: changes.is_public ?? old.isPublic,
      scripts: plan?.notes ?? old.scripts,
      content: changes.content ?? old.content,
    };

    const file = `~/${nameWithin(homeLocationOf(workspace), (entry.found as FoundSkill).location)}`;
    const beside = (name: string): string => `${path.posix.dirname(file)}/${name}`;
    const version = await versionOf(new TextEncoder().encode(earlier.text));
    const operations = [
      ...(plan?.written ?? []).map((script) => writing(beside(script.file), script.code, script.field)),
      writing(file, rewrite(skill, earlier), "content", version),
      ...(plan?.removed ?? []).map((name) => removing(beside(name))),
    ];
    const home = await workspace.home();
    const write = () => home.change({ operations });
    if (skill.name === old.name) await write();
    else await (await namesOf(workspace)).claim(skill.name, entry, write);
  });
}

function rewrite(...args: Parameters<typeof formatSkillText>): string {
  try {
    return formatSkillText(...args);
  } catch (error) {
    throw new Refusal(409, `The skill's front matter cannot be rewritten, so edit its file: ${messageOf(error)}`);
  }
}

/** The skills that are nested in it stay. */
export function deleteSkill(target: Target): Promise<void> {
  return withOwnSkill(target, async (entry) => {
    const home = await target.workspace.home();
    const folder = `~${path.posix.dirname(entry.path)}/`;
    const { paths } = await home.list({ path: folder, recursive: true });
    const nested = paths
      .flatMap((file) => /^(.*\/)skill\.md$/is.exec(file)?.[1] ?? [])
      .filter((each) => each !== folder);
    const isOwn = (file: string): boolean => !file.endsWith("/") && !nested.some((inner) => file.startsWith(inner));
    await home.change({ operations: (nested.length > 0 ? paths.filter(isOwn) : [folder]).map(removing) });
  });
}

function removing(file: string): Operation {
  return { type: "delete", path: file, ifPresent: true };
}
