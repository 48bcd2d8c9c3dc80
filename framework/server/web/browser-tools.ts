import type { InputSchema, Tool } from "../../agent/tool.ts";
import type { Workspace } from "../workspace.ts";
import { ACTIONS, type StepInput } from "./browser/input.ts";
import type { Sessions } from "./browser/sessions.ts";

// Without a type, since models write a number now as a number and now as text.
const SESSION_ID = { description: "The session's number. It can be left out while only one is open." };

const BROWSER_SCHEMA: InputSchema = {
  type: "object",
  properties: {
    url: { type: "string", description: "The address to open" },
    action: { type: "string", enum: ["open", "close", "list"], description: "open by default" },
    session_id: { description: "The session to close, or to open the address in. Without it, open starts a new one." },
  },
  required: [],
};

const STEP_SCHEMA: InputSchema = {
  type: "object",
  properties: {
    action: { type: "string", enum: [...ACTIONS], description: "What to do" },
    session_id: SESSION_ID,
    ref: { description: "The element's number: 4 for [button 4]" },
    text: { description: "The text to type or to wait for" },
    append: { type: "boolean", description: "For type: add to the field's text, and do not replace it" },
    value: { description: "For select: an option's label or value, or a list of them" },
    url: { type: "string", description: "For navigate" },
    selector: { type: "string", description: "For read and dom: only what matches this CSS selector" },
    offset: { type: "integer", description: "For read and dom: where to go on in a long page" },
    to: { type: "string", enum: ["top", "bottom"], description: "For scroll" },
    by: { type: "integer", description: "For scroll: pixels" },
    confirm: { type: "boolean", description: "Answer OK, and not Cancel, if the page asks to confirm this step" },
  },
  required: ["action"],
};

export async function browserTools(workspace: Workspace): Promise<Tool[]> {
  const sessions = (): Promise<Sessions> =>
    workspace.keep("browser sessions", async () => new (await import("./browser/sessions.ts")).Sessions(workspace));
  return [
    {
      name: "browsr_browser",
      description:
        "Open a web page in a session of a real browser, or close or list sessions. " +
        "Gives the page as text, where each control has a ref for browser_step, as in [button 4] Save.",
      inputSchema: BROWSER_SCHEMA,
      run: async (input: Partial<StepInput>, signal) => (await sessions()).manage(input, signal),
    },
    {
      name: "browser_step",
      description: "Take one step in a session that browsr_browser has opened. Gives the page as it is afterwards.",
      inputSchema: STEP_SCHEMA,
      run: async (input: StepInput, signal) => (await sessions()).step(input, signal),
    },
  ];
}
