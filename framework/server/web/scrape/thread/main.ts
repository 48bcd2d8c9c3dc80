// What runs in a thread. A job that throws ends its thread, and the caller gets the error.
import { parentPort } from "node:worker_threads";
import { convert } from "./convert.ts";
import { robotsAllow } from "./robots-rules.ts";

const jobs = { convert, robotsAllow };
export type Jobs = typeof jobs;

parentPort?.on("message", ({ name, input }: { name: keyof Jobs; input: never }) => {
  parentPort?.postMessage(jobs[name](input));
});
