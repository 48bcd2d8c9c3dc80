import path from "node:path";
import { loadApp } from "../../compiler/app.ts";
import { offeredPoints } from "../../compiler/checks/hooks.ts";
import { declaredSeams } from "../../compiler/checks/seams.ts";
import { UserError } from "../../compiler/errors.ts";
import { createModels, type Model } from "../../compiler/model.ts";
import { didYouMean } from "../../core/nearest.ts";
import { modulePathOf } from "../../core/paths.ts";
import type { Flags } from "../flags.ts";
import { readApp } from "../options.ts";
import { say, warn } from "../terminal.ts";
import { newApp } from "./app.ts";
import { ask } from "./ask.ts";
import { contributionFile, hookFile, moduleFiles, skillFile } from "./templates.ts";
import { writeNew } from "./write.ts";

const KINDS = ["app", "module", "contribution", "hook", "skill"];

/** Slash-separated names that stay inside their folder, are published, and need no quoting in a template. */
function checked(name: string, what: string, segments?: number): string {
  const parts = name.split("/");
  const isValid =
    parts.every((part) => /^[\p{L}\d_][\p{L}\d_.@+-]*$/u.test(part)) && (segments ?? parts.length) === parts.length;
  if (!isValid) throw new UserError(`"${name}" is not ${what}. Use letters, digits, "_", "-" and ".".`);
  return name;
}

async function chooseModule({ app }: Model, flags: Flags): Promise<string> {
  const own = app.layers.findLast((layer) => layer.folder === app.root)?.files ?? [];
  const choices = [...new Set(own.map(({ source }) => modulePathOf(source).slice("/mod/".length)))];
  const given = flags.module ?? (choices.length === 1 ? choices[0] : undefined);
  const name = await ask(given, { subject: "the module to put it in", usage: "--module acme/notes", choices });
  return checked(name, "a module's name, such as acme/notes", 2);
}

async function chooseExisting(
  given: string | undefined,
  subject: string,
  usage: string,
  choices: string[],
): Promise<string> {
  const name = checked(await ask(given, { subject: `a ${subject}`, usage, choices }), `a ${subject}`);
  if (!choices.includes(name)) warn(`This app has no ${subject} "${name}" yet.${didYouMean(name, choices)}`);
  return name;
}

/** The file that goes into a module's `ext` folder. */
async function planExtension(
  kind: string,
  given: string | undefined,
  model: Model,
  flags: Flags,
): Promise<[string, string]> {
  const seams = [...declaredSeams(model)].sort();
  const points = offeredPoints(model).sort();
  const subject = {
    contribution: () => chooseExisting(given, "seam", "seamwork new contribution body/start", seams),
    hook: () => chooseExisting(given, "hook point", "seamwork new hook acme/notes/store.js/save/end", points),
  }[kind];
  const id = await (subject?.() ?? ask(given, { subject: "the skill", usage: "seamwork new skill charts" }));
  const module = await chooseModule(model, flags);
  const name = checked(flags.name ?? path.basename(module), "a file's name", 1);

  if (kind === "contribution") return [`${module}/ext/html/${id}/${name}.html`, contributionFile(module, id)];
  if (kind === "hook") return [`${module}/ext/js/${id}/${name}.ts`, hookFile(id, points.includes(id))];
  return [`${module}/ext/skills/${checked(id, "a skill's id")}/SKILL.md`, skillFile(id)];
}

export async function create(givenKind: string | undefined, given: string | undefined, flags: Flags): Promise<void> {
  const kind = await ask(givenKind, {
    subject: "what to make",
    usage: `seamwork new ${KINDS.join("|")}`,
    choices: KINDS,
  });
  if (!KINDS.includes(kind)) throw new UserError(`"${kind}" is not one of ${KINDS.join(", ")}.`);
  if (kind === "app")
    return newApp(await ask(given, { subject: "the app's folder", usage: "seamwork new app my-app" }));

  const [model] = createModels(loadApp(readApp(flags.app, flags)));
  const modules = path.join(model.app.root, "mod");
  if (kind !== "module") return writeNew(modules, Object.fromEntries([await planExtension(kind, given, model, flags)]));

  const name = await ask(given, { subject: "the module", usage: "seamwork new module acme/notes" });
  writeNew(path.join(modules, checked(name, "a module's name, such as acme/notes", 2)), moduleFiles(name));
  say(`Its view is at #/${name}`);
}
