// Each feature through each interface, at two sizes. Ten times the size should cost at most ten times as much.
import { median, round, verdict } from "../numbers.js";
import { A2A } from "./a2a.js";
import { COMMANDS } from "./commands.js";
import { KIT } from "./kit.js";
import { MCP } from "./mcp.js";
import { PAGES } from "./pages.js";
import { WEB } from "./web.js";

/** A scenario is `[N, run]`. `run` sets up one size, and gives `time` each of its tasks, which checks its own result. */
export const INTERFACES = { commands: COMMANDS, kit: KIT, mcp: MCP, a2a: A2A, web: WEB, pages: PAGES };

async function measure(run, size, { runs, ...settings }) {
  const times = new Map();
  async function time(label, task, { prepare, rounds = runs } = {}) {
    const samples = [];
    for (let index = 0; index < rounds; index++) {
      await prepare?.(index);
      const began = performance.now();
      await task(index);
      samples.push(performance.now() - began);
    }
    times.set(label, median(samples));
  }
  await run({ size, time, ...settings });
  return times;
}

export async function benchGrowth(scenarios, settings) {
  const rows = {};
  for (const [subject, [size, run]] of Object.entries(scenarios)) {
    const small = await measure(run, size / 10, settings);
    const large = await measure(run, size, settings);
    for (const [label, time] of large) {
      const growth = time / small.get(label);
      rows[`${subject}: ${label}`] = {
        N: size,
        "at N/10, ms": round(small.get(label)),
        "at N, ms": round(time),
        growth: round(growth),
        target: verdict("10×", growth <= 10),
      };
    }
  }
  return rows;
}
