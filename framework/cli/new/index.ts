import path from "node:path";
import { type App, loadApp } from "../../compiler/app.ts";
import { UserError } from "../../compiler/errors.ts";
import { modulePathOf } from "../../core/paths.ts";
import type { Flags } from "../flags.ts";
import { readApp } from "../options.ts";
import { say } from "../terminal.ts";
import { ask, checked } from "./ask.ts";
import { contributionFile, hookFile, moduleFiles, skillFile } from "./templates.ts";
import { writeNew } from "./write.ts";

type Maker = (given: string | undefined, flags: Flags) => Promise<void>;

const MAKERS = new Map<string, Maker>([
  ["app", makeApp],
  ["module", makeModule],
  ["contribution", makeContribution],
  ["hook", makeHook],
  ["skill", makeSkill],
]);
const UNHEEDED: Record<string, string[]> = {
  app: ["app", "module", "name"],
  module: ["module", "name"],
  skill: ["name"],
};

export async function create(givenKind: string | undefined, given: string | undefined, flags: Flags): Promise<void> {
  const choices = [...MAKERS.keys()];
  const kind = await ask(givenKind, { subject: "what to make", usage: `seamwork new ${choices.join("|")}`, choices });
  const make = MAKERS.get(kind);
  if (!make) throw new UserError(`"${kind}" is not one of ${choices.join(", ")}.`);
  const unheeded = UNHEEDED[kind]?.find((flag) => flag in flags);
  if (unheeded) throw new UserError(`--${unheeded} is not for "seamwork new ${kind}".`);
  await make(given, flags);
}

async function makeApp(given: string | undefined): Promise<void> {
  const folder = await ask(given, { subject: "the app's folder", usage: "seamwork new app my-app" });
  (await import("./app.ts")).newApp(folder);
}

async function makeModule(given: string | undefined, flags: Flags): Promise<void> {
  const app = loadApp(readApp(flags.app, flags));
  const name = await ask(given, { subject: "the module", usage: "seamwork new module acme/notes" });
  writeNew(folderOfModule(app, name), moduleFiles(name));
  say(`Its view is at #/${name}`);
}

async function makeContribution(given: string | undefined, flags: Flags): Promise<void> {
  const app = loadApp(readApp(flags.app, flags));
  const seam = await (await import("./targets.ts")).chooseSeam(app, given);
  const { module, folder, name } = await choosePlace(app, flags);
  writeNew(folder, { [`ext/html/${seam}/${name}.html`]: contributionFile(module, seam) });
}

async function makeHook(given: string | undefined, flags: Flags): Promise<void> {
  const app = loadApp(readApp(flags.app, flags));
  const { point, isOffered } = await (await import("./targets.ts")).choosePoint(app, given);
  const { folder, name } = await choosePlace(app, flags);
  writeNew(folder, { [`ext/js/${point}/${name}.ts`]: hookFile(point, isOffered) });
}

async function makeSkill(given: string | undefined, flags: Flags): Promise<void> {
  const app = loadApp(readApp(flags.app, flags));
  const id = checked(await ask(given, { subject: "the skill", usage: "seamwork new skill charts" }), "a skill's id");
  const { folder } = await choosePlace(app, flags);
  writeNew(folder, { [`ext/skills/${id}/SKILL.md`]: skillFile(id) });
}

function folderOfModule({ root }: App, name: string): string {
  return path.join(root, "mod", checked(name, "a module's name, such as acme/notes", 2));
}

/** The module that gets a new file, and that file's name. */
async function choosePlace(app: App, flags: Flags): Promise<{ module: string; folder: string; name: string }> {
  const own = app.layers.findLast((layer) => layer.folder === app.root)?.files ?? [];
  const choices = [...new Set(own.map(({ source }) => modulePathOf(source).slice("/mod/".length)))];
  const given = flags.module ?? (choices.length === 1 ? choices[0] : undefined);
  const module = await ask(given, { subject: "the module to put it in", usage: "--module acme/notes", choices });
  const folder = folderOfModule(app, module);
  return { module, folder, name: checked(flags.name ?? path.basename(module), "a file's name", 1) };
}
