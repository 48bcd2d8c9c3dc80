// One person's browser sessions.
import { messageOf } from "../../../core/diagnostic.ts";
import type { Workspace } from "../../workspace.ts";
import { settingsOf } from "../settings.ts";
import { parseWebUrl } from "../url.ts";
import { Driver } from "./driver.ts";
import { parseStep, type Step, type StepInput } from "./input.ts";

/** For all people together, unless one alone may have more. */
const MAX_ON_SERVER = 16;
const everyones = new Set<Driver>();

export class Sessions {
  readonly #workspace: Workspace;
  readonly #open = new Map<string, Driver>();
  #lastId = 0;
  #isClosed = false;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** For `browsr_browser`. */
  async manage(input: Partial<StepInput>, signal?: AbortSignal): Promise<string> {
    if (input.action === "list") return this.#list();
    const step = parseStep({ ...input, action: input.action ?? "open" });
    const isNew = step.action === "navigate" && step.session_id === undefined;
    return isNew ? this.#start(step, signal) : this.step(step, signal);
  }

  /** For `browser_step`. */
  async step(input: StepInput, signal?: AbortSignal): Promise<string> {
    const step = parseStep(input);
    const isFirst = step.action === "navigate" && step.session_id === undefined && this.#open.size === 0;
    if (isFirst) return this.#start(step, signal);
    const [id, driver] = this.#find(step.session_id);
    if (step.action !== "close") return report(id, driver, step, signal);
    await driver.end();
    return `Session ${id} is closed.`;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#open.values()].map((driver) => driver.end()));
  }

  async #start(step: Step, signal?: AbortSignal): Promise<string> {
    signal?.throwIfAborted();
    parseWebUrl(step.url ?? "");
    this.#assertRoom();
    const id = String(++this.#lastId);
    const forget = (): void => {
      this.#open.delete(id);
      everyones.delete(driver);
    };
    const driver = new Driver(() => settingsOf(this.#workspace), forget);
    this.#open.set(id, driver);
    everyones.add(driver);
    try {
      return await report(id, driver, step, signal);
    } catch (error) {
      // Nobody has learnt its number.
      await driver.end();
      throw error;
    }
  }

  #assertRoom(): void {
    const most = settingsOf(this.#workspace).max_sessions;
    if (this.#isClosed) throw new Error("The browser has been shut down.");
    if (this.#open.size >= most) throw new Error(`At most ${most} sessions can be open. Close one. ${this.#list()}`);
    if (everyones.size >= Math.max(MAX_ON_SERVER, most))
      throw new Error("The server's browser is full. Try again later.");
  }

  #find(wanted: unknown): [id: string, driver: Driver] {
    const [only, ...others] = this.#open.keys();
    if (wanted === undefined && (only === undefined || others.length > 0)) {
      throw new Error(
        `${only ? 'Give the argument "session_id".' : "Open a page with browsr_browser."} ${this.#list()}`,
      );
    }
    const id = String(wanted ?? only);
    const driver = this.#open.get(id);
    if (!driver) throw new Error(`There is no session ${id}. One ends when it is closed or left idle. ${this.#list()}`);
    return [id, driver];
  }

  #list(): string {
    const lines = [...this.#open].map(([id, { session }]) => `- ${id}: ${session.tab?.page.url().slice(0, 300) ?? ""}`);
    return lines.length > 0 ? `The open sessions:\n${lines.join("\n")}` : "No session is open.";
  }
}

async function report(id: string, driver: Driver, step: Step, signal?: AbortSignal): Promise<string> {
  const notesBeside = (known: string): string[] =>
    driver.session
      .takeNotes()
      .filter((note) => note !== known)
      .map((note) => `Note: ${note}`);
  try {
    const text = await driver.take(step, signal);
    return [`Session: ${id}`, ...notesBeside(text), text].join("\n");
  } catch (error) {
    signal?.throwIfAborted();
    const message = messageOf(error);
    throw new Error([message, ...notesBeside(message)].join("\n"), { cause: error });
  }
}
