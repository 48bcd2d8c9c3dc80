// The agent asks for the system part and then at once for the transient part, so one reading serves both.
import { readIncludes } from "./includes.js";

/** In case something asks for the system part alone, and much later for the other. */
const GOOD_FOR_MS = 2000;

let spare;

export async function systemIncludes() {
  spare = undefined;
  const { system, transient } = await readIncludes();
  spare = { transient, until: performance.now() + GOOD_FOR_MS };
  return system;
}

export async function transientIncludes() {
  const taken = spare;
  spare = undefined;
  return taken && performance.now() < taken.until ? taken.transient : (await readIncludes()).transient;
}
