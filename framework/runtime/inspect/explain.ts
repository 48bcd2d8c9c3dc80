import type { SkillIndex } from "../../core/catalog.ts";
import { groupBy } from "../../core/collections.ts";
import { shortfallsOf, splitTags } from "../../core/conditions.ts";
import { describe } from "../../core/diagnostic.ts";
import type { FileFact, TreeFacts } from "../../core/inspection.ts";
import { didYouMean } from "../../core/nearest.ts";
import { sortByOrder } from "../../core/order.ts";
import { FRAMEWORK } from "../../core/paths.ts";
import { plural } from "../../core/plural.ts";
import { standingsOf } from "../../core/standing.ts";
import type { Answer, Explanation, FileAnswer } from "../api.ts";
import { getContexts, getTags } from "../context.ts";
import { manifest } from "../manifest.ts";
import { loadPack } from "../packs.ts";
import { diagnostics } from "../report.ts";
import { ownerOf } from "../slot.ts";
import { injections } from "../x-inject.ts";
import { timings } from "./hook-watch.ts";
import { mountsOf } from "./mounts.ts";
import { isOn, switchedOff } from "./switches.ts";

async function loadFacts(): Promise<TreeFacts> {
  return (await loadPack("facts")).data as TreeFacts;
}

function toFile({ path, layer, overrides, order }: FileFact, ...more: (string | false | undefined)[]): FileAnswer {
  const notes = [
    `layer ${layer}`,
    order !== undefined && `order ${order}`,
    overrides.length > 0 && `overrides ${overrides.join(", ")}`,
  ];
  return {
    path,
    layer,
    overrides,
    order,
    note: [...notes, ...more, !isOn(path) && "switched off"].filter(Boolean).join(", "),
  };
}

function whyHidden({ when = true }: FileFact): string | undefined {
  if (typeof when === "boolean") return when ? undefined : "hidden: its data-when is false or cannot be understood";
  const shortfalls = shortfallsOf(when, new Set(getTags()));
  return shortfalls.length > 0 ? `hidden: ${shortfalls.join(", and ")}` : undefined;
}

function explainSeams({ seams }: TreeFacts): Answer[] {
  const mounts = groupBy(mountsOf("x-extension"), (mount) => mount.key);
  const known = new Set(seams.map(({ id }) => id));
  const computed = [...mounts.keys()]
    .filter((id) => id && !known.has(id))
    .map((id) => ({ id, declaredBy: [], contributions: [] }));

  return [...seams, ...computed].map(({ id, declaredBy, contributions }) => {
    const own = mounts.get(id) ?? [];
    const filled = plural(contributions.length, "contribution");
    const absent = declaredBy.length > 0 ? `It is declared in ${declaredBy.join(" and ")}.` : "No file declares it.";
    const present = `${own.every((mount) => mount.isReady) ? "On the page" : "Loading"}, in ${own[0]?.file}, with ${filled}.`;
    const summary = own.length > 0 ? present : `Not on the page, with ${filled}. ${absent}`;
    return {
      name: id,
      isActive: own.length > 0,
      summary,
      files: contributions.map((file) => toFile(file, whyHidden(file))),
    };
  });
}

function explainHooks({ hooks }: TreeFacts): Answer[] {
  return hooks.map(({ point, offeredBy, hooks: facts }) => {
    // A hook's order is known once it has been imported.
    const ordered = sortByOrder(facts, ({ path }) => timings.get(path)?.order);
    const files = ordered.map((fact) => {
      const { calls = 0, totalMs = 0, order } = timings.get(fact.path) ?? {};
      const timing = calls > 0 ? `${plural(calls, "call")} in ${totalMs.toFixed(1)} ms` : "not called yet";
      return { ...toFile({ ...fact, order }, timing), calls, totalMs };
    });
    const origin = offeredBy ? `Offered by ${offeredBy}` : "No script names this in space.extend";
    return {
      name: point,
      isActive: files.length > 0,
      summary: `${origin}, with ${plural(files.length, "hook")}.`,
      files,
    };
  });
}

function explainInjections(): Answer[] {
  return [...injections].map(({ template, selector, isPlaced }) => {
    const why = document.querySelector(selector)
      ? "its target is a seam that is not ready"
      : "nothing matches the selector";
    return {
      name: selector,
      isActive: isPlaced,
      summary: isPlaced ? "In place." : `Waiting: ${why}.`,
      files: [{ path: ownerOf(template) }],
    };
  });
}

function explainTags(): Answer[] {
  const emitted = getContexts().flatMap((element) => {
    const path = element.hasAttribute("data-runtime") ? FRAMEWORK : ownerOf(element);
    return splitTags(element.getAttribute("data-tags") ?? "").map((tag) => ({ tag, path }));
  });
  const emitters = groupBy(emitted, ({ tag }) => tag);
  return getTags().map((tag) => {
    const files = [...new Set(emitters.get(tag)?.map(({ path }) => path))].map((path) => ({ path }));
    return { name: tag, isActive: true, summary: `Emitted by ${plural(files.length, "file")}.`, files };
  });
}

function explainSkills(index: SkillIndex): Answer[] {
  return standingsOf(index, new Set(getTags())).map(({ id, file, state, reason }) => ({
    name: id,
    isActive: state === "listed",
    summary: reason,
    files: [{ path: file }],
  }));
}

function explainDiagnostics({ findings }: TreeFacts): Answer[] {
  const distinct = new Map([...diagnostics, ...findings].map((diagnostic) => [describe(diagnostic), diagnostic]));
  return [...distinct].map(([summary, { severity, file, line }]) => ({
    name: severity,
    isActive: true,
    summary,
    files: [{ path: file, line }],
  }));
}

/** With a subject, keeps the answers whose name or files hold that text. An element stands for its component. */
export async function explain(subject?: string | Element): Promise<Explanation> {
  const [facts, skills] = await Promise.all([loadFacts(), loadPack("skills")]);
  const everything: Omit<Explanation, "summary"> = {
    seams: explainSeams(facts),
    hooks: explainHooks(facts),
    injections: explainInjections(),
    tags: explainTags(),
    skills: explainSkills(skills.data as SkillIndex),
    overrides: facts.overrides.map((file) => ({
      name: file.path,
      isActive: true,
      summary: "Replaces a lower file.",
      files: [toFile(file)],
    })),
    modules: [...new Set([...facts.modules, ...switchedOff])].map((name) => ({
      name,
      isActive: isOn(name),
      summary: isOn(name) ? "On." : "Switched off in this tab.",
      files: [],
    })),
    diagnostics: explainDiagnostics(facts),
  };

  const text =
    subject instanceof Element
      ? (subject.localName === "x-extension" && subject.id) || ownerOf(subject)
      : (subject ?? "");
  const isAbout = (part: string, { name, summary, files }: Answer): boolean =>
    [name, part === "diagnostics" ? summary : "", ...files.map(({ path }) => path)].some((each) => each.includes(text));
  const parts = Object.entries(everything).map(
    ([part, answers]) => [part, answers.filter((answer) => isAbout(part, answer))] as const,
  );

  const lines = parts.flatMap(([part, answers]) =>
    answers.flatMap(({ name, summary, files }) => [
      `${part}: ${name}. ${summary}`,
      ...files.map(({ path, note }) => `  ${path}${note ? ` (${note})` : ""}`),
    ]),
  );
  const names = Object.values(everything).flatMap((answers) => answers.map(({ name }) => name));
  const summary = lines.join("\n") || `Nothing is known as "${text}".${didYouMean(text, names)}`;
  return { ...(Object.fromEntries(parts) as typeof everything), summary };
}

/** Resolves to whether it could: only the dev server knows where files lie. */
export async function openInEditor(path: string, line = 1): Promise<boolean> {
  const location = new Map((await loadFacts()).locations).get(path);
  if (!location) return false;
  return (await fetch(`${manifest.base}__open-in-editor?${new URLSearchParams({ file: `${location}:${line}` })}`)).ok;
}
