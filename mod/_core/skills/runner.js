import { server } from "./server.js";

Alpine.data("skillsRunner", () => ({
  chosen: "",
  input: "{}",
  result: undefined,
  problem: "",
  running: undefined,

  destroy() {
    this.stop();
  },

  /** A save may have renamed or removed the chosen one. */
  get scriptId() {
    const { scripts } = this.skill;
    return (scripts.find(({ id }) => id === this.chosen) ?? scripts[0])?.id;
  },

  get outcome() {
    if (!this.result) return this.running ? "Running…" : "";
    const { timed_out: isLate, exit_code: code, duration_ms: ms } = this.result;
    return `${isLate ? "Timed out" : `Exit code ${code}`}, after ${ms} ms.`;
  },

  async run() {
    this.stop();
    const running = new AbortController();
    Object.assign(this, { running, result: undefined, problem: "" });
    try {
      this.result = await server.run(this.skill.id, this.scriptId, checkedJson(this.input), running.signal);
    } catch (error) {
      if (!running.signal.aborted) this.problem = error.message;
    }
    if (this.running === running) this.running = undefined;
  },

  stop() {
    this.running?.abort();
  },
}));

function checkedJson(text) {
  const json = text.trim() || "{}";
  try {
    JSON.parse(json);
    return json;
  } catch (error) {
    throw new Error(`The input is not JSON: ${error.message}`);
  }
}
