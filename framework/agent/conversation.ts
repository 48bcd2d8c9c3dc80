// A conversation as it is shown and stored, and as a model gets it.
import type { AssistantContent, ModelMessage, ProviderMetadata } from "ai";
import { excerpt } from "./excerpt.ts";

const SHORT_CHARACTERS = 2000;
const NO_RESULT = "The call was interrupted, and may or may not have taken effect.";

export interface Call {
  id: string;
  name: string;
  input: unknown;
  /** Not there until the call has ended. */
  result?: string;
  isError?: boolean;
  /** The result is the agent's answer. */
  isFinal?: boolean;
  /** Some providers need their own notes on a call to be sent back. */
  providerOptions?: ProviderMetadata;
}

/** A message. A call lies in one entry with its result, so no entry makes sense only beside another. */
export interface Entry {
  /** Sorts by time. */
  id: string;
  role: "user" | "assistant";
  text: string;
  /** What the person typed, where `text` is what a command made of it. */
  typed?: string;
  reasoning?: string;
  calls?: Call[];
  /** The reply was stopped or lost before its end. */
  isCut?: boolean;
  /** How much of it is sent, once the conversation has outgrown the model. */
  fit?: "shortened" | "dropped";
}

/** An id that sorts after `previous`, even if the clock has gone back, and that no other tab will make. */
export function newEntryId(previous?: Entry): string {
  const time = Math.max(Date.now(), Number.parseInt(previous?.id ?? "0", 10) + 1);
  return `${time}-${Math.random().toString(36).slice(2, 10)}`;
}

/** Whether the model still owes an answer. */
export function isUnfinished(entries: readonly Entry[]): boolean {
  const last = entries.at(-1);
  if (!last) return false;
  return (
    last.role === "user" ||
    Boolean(last.isCut) ||
    Boolean(last.calls?.length && !last.calls.some(({ isFinal }) => isFinal))
  );
}

/** The history, and then `transient`. */
export function toMessages(entries: readonly Entry[], transient = ""): ModelMessage[] {
  // A cut reply counts only where the person has answered it. Otherwise it is being tried again.
  const sent = entries.filter(
    ({ fit, isCut }, index) => fit !== "dropped" && (!isCut || entries[index + 1]?.role === "user"),
  );
  const all: ModelMessage[] = [
    ...sent.flatMap(messagesOf),
    ...(transient ? [{ role: "user" as const, content: transient }] : []),
  ];

  // Many models' templates refuse two messages in a row from the user.
  const messages: ModelMessage[] = [];
  for (const message of all) {
    const last = messages.at(-1);
    if (message.role === "user" && last?.role === "user") last.content = `${last.content}\n\n${message.content}`;
    else messages.push(message);
  }
  return messages;
}

function messagesOf({ role, text, reasoning, calls = [], fit }: Entry): ModelMessage[] {
  const fitted = (whole: string): string =>
    fit && whole.length > SHORT_CHARACTERS
      ? `${excerpt(whole, 0, SHORT_CHARACTERS)}\n[The rest is left out to save room.]`
      : whole;
  if (role === "user") return [{ role, content: fitted(text) }];
  if (!text && calls.length === 0) return [];

  const content: AssistantContent = [
    ...(reasoning && calls.length > 0 ? [{ type: "reasoning" as const, text: fitted(reasoning) }] : []),
    ...(text ? [{ type: "text" as const, text: fitted(text) }] : []),
    ...calls.map(({ id, name, input, providerOptions }) => ({
      type: "tool-call" as const,
      toolCallId: id,
      toolName: name,
      // Arguments that were not JSON would have some servers refuse the whole history.
      input: typeof input === "object" && input !== null && !Array.isArray(input) ? input : {},
      providerOptions,
    })),
  ];
  const results = calls.map(({ id, name, result = NO_RESULT, isError }) => ({
    type: "tool-result" as const,
    toolCallId: id,
    toolName: name,
    output: { type: "text" as const, value: (isError ? "Error: " : "") + fitted(result) },
  }));
  return results.length > 0
    ? [
        { role, content },
        { role: "tool", content: results },
      ]
    : [{ role, content }];
}

/** The conversation with less of it sent, or `undefined` if nothing can go. The last question stays whole. */
export function trimmed(entries: readonly Entry[]): Entry[] | undefined {
  const question = entries.findLastIndex(({ role }) => role === "user");
  const isLong = ({ text, calls = [] }: Entry): boolean =>
    [text, ...calls.map(({ result = "" }) => result)].some(({ length }) => length > SHORT_CHARACTERS);
  const shorten = (isMeant: (index: number) => boolean): Entry[] | undefined => {
    const canShorten = (entry: Entry, index: number): boolean =>
      !entry.fit && index !== question && isMeant(index) && isLong(entry);
    if (!entries.some(canShorten)) return undefined;
    return entries.map((entry, index) => (canShorten(entry, index) ? { ...entry, fit: "shortened" } : entry));
  };
  const withEarlierShort = shorten((index) => index < entries.length - 1);
  if (withEarlierShort) return withEarlierShort;

  const turns = [...entries.keys()].filter(
    (index) => entries[index]?.role === "user" && entries[index].fit !== "dropped",
  );
  if (turns.length < 2) return shorten(() => true);
  const firstKept = turns[Math.floor(turns.length / 2)] as number;
  return entries.map((entry, index) =>
    index < firstKept && entry.fit !== "dropped" ? { ...entry, fit: "dropped" } : entry,
  );
}
