// What a model asks of the browser, in the spellings that it may use.
export const ACTIONS = [
  "read",
  "click",
  "type",
  "select",
  "submit",
  "scroll",
  "wait_for",
  "dom",
  "navigate",
  "back",
  "forward",
  "reload",
  "close",
] as const;

export type Action = (typeof ACTIONS)[number];

const SYNONYMS = new Map<string, Action>([
  ["open", "navigate"],
  ["goto", "navigate"],
  ["fill", "type"],
  ["wait", "wait_for"],
  ["waitfor", "wait_for"],
]);

export interface StepInput {
  action: string;
  session_id?: unknown;
  ref?: unknown;
  text?: unknown;
  value?: unknown;
  append?: boolean;
  url?: string;
  selector?: string;
  offset?: number;
  to?: string;
  by?: number;
  confirm?: boolean;
}

export type Step = StepInput & { action: Action };

const NEEDS: Partial<Record<Action, (keyof StepInput)[]>> = {
  click: ["ref"],
  type: ["ref", "text"],
  select: ["ref", "value"],
  submit: ["ref"],
  wait_for: ["text"],
  navigate: ["url"],
};

export function parseStep(input: StepInput): Step {
  const name = input.action.toLowerCase();
  const action = SYNONYMS.get(name) ?? ACTIONS.find((each) => each === name);
  if (!action) throw new Error(`The argument "action" must be one of ${ACTIONS.join(", ")}.`);

  const given: Partial<StepInput> = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
  const { ref, text, value } = given;
  // Models fill in an argument that they have no use for.
  if (given.session_id === "") delete given.session_id;
  const step = { ...given, action, ref: numberIn(ref), text: text ?? value, value: value ?? text };
  const missing = NEEDS[action]?.find((key) => step[key] === undefined);
  if (missing) throw new Error(`The action "${action}" needs the argument "${missing}".`);
  return step;
}

/** A ref may come as the page shows it: `[button 4]`. */
function numberIn(ref: unknown): unknown {
  const digits = typeof ref === "string" ? /^\[?[a-z]* ?(\d+)\]?$/.exec(ref.trim())?.[1] : undefined;
  return digits === undefined ? ref : Number(digits);
}
