// The seams and points that a new file can go to. Finding them reads every file, so this loads only when needed.
import type { App } from "../../compiler/app.ts";
import { offeredPoints } from "../../compiler/checks/hooks.ts";
import { declaredSeams } from "../../compiler/checks/seams.ts";
import { createModels } from "../../compiler/model.ts";
import { didYouMean } from "../../core/nearest.ts";
import { warn } from "../terminal.ts";
import { ask, checked } from "./ask.ts";

async function choose(given: string | undefined, subject: string, usage: string, choices: string[]): Promise<string> {
  const name = checked(await ask(given, { subject: `a ${subject}`, usage, choices }), `a ${subject}`);
  if (!choices.includes(name)) warn(`This app has no ${subject} "${name}" yet.${didYouMean(name, choices)}`);
  return name;
}

export function chooseSeam(app: App, given: string | undefined): Promise<string> {
  const seams = [...declaredSeams(createModels(app)[0])].sort();
  return choose(given, "seam", "seamwork new contribution body/start", seams);
}

export async function choosePoint(app: App, given: string | undefined): Promise<{ point: string; isOffered: boolean }> {
  const points = offeredPoints(createModels(app)[0]).sort();
  const point = await choose(given, "hook point", "seamwork new hook acme/notes/store.js/save/end", points);
  return { point, isOffered: points.includes(point) };
}
