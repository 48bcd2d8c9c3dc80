import { endStep } from "/mod/_core/time_travel/recorder.js";

// First, so that other hooks see only the caller's own changes.
export const order = -1000;

export default async function record(call) {
  await endStep(call);
}
