// `space.timeTravel`
import { checkOptions } from "/mod/_core/skillset/common/options.js";
import { diffFile } from "./diff.js";
import { readStep, readSteps } from "./steps.js";
import { applyUndo, filesWithin, planUndo } from "./undo.js";

function publicFile({ path, kind, fromPath }) {
  return fromPath ? { path, kind, fromPath } : { path, kind };
}

function chosenFiles(step, path) {
  const files = filesWithin(step, path);
  if (files.length === 0) throw new Error(`The step ${step.id} did not change ${path}.`);
  return files;
}

export async function list(options = {}) {
  checkOptions(options, ["path", "limit"]);
  const { path, limit = 50 } = options;
  if (typeof limit !== "number" || !(limit >= 0)) throw new TypeError('"limit" must be a number of steps.');
  const steps = (await readSteps()).filter((step) => path === undefined || filesWithin(step, path).length > 0);
  return steps.slice(0, limit).map((step) => ({ ...step, files: step.files.map(publicFile) }));
}

export async function diff(id, options = {}) {
  checkOptions(options, ["path"]);
  const step = await readStep(id);
  const diffs = [];
  for (const file of chosenFiles(step, options.path))
    diffs.push({ ...publicFile(file), ...(await diffFile(step, file)) });
  return diffs;
}

export async function undo(id, options = {}) {
  checkOptions(options, ["path", "overwrite"]);
  const { path, overwrite } = options;
  const step = await readStep(id);
  const plan = await planUndo(step, chosenFiles(step, path));
  const paths = plan.changedSince;
  if (paths.length > 0 && overwrite !== true) {
    const message = `Changed again since that step: ${paths.join(", ")}. To undo it anyway, pass {overwrite: true}.`;
    throw Object.assign(new Error(message), { code: "changed-since", paths });
  }
  return applyUndo(step, plan);
}
