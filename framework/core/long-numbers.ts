// JSON.parse rounds a whole number of more than 15 digits, such as an id or an account's number, and says nothing.
import { SCRIPT_TOOL } from "./agents.ts";

/** A string is matched so that the digits in it are passed over. */
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.e+-]*/gis;

/** The JSON text with each whole number that a parse could round as a string of its digits, after `mark`. */
export function quoteLongNumbers(json: string, mark = ""): string {
  const isLong = (token: string): boolean => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  return json.replace(STRING_OR_NUMBER, (token) => (isLong(token) ? `"${mark}${token}"` : token));
}

/** A call's arguments, so that they survive a parse. A script's input becomes JSON text, in which its numbers stay numbers. */
export function exactArguments(toolName: string, json: string): string {
  const quoted = quoteLongNumbers(json);
  if (toolName !== SCRIPT_TOOL || quoted === json) return quoted;
  try {
    const mark = Math.random().toString(36).slice(2);
    const { input } = JSON.parse(quoteLongNumbers(json, mark));
    if (typeof input !== "object") return quoted;
    const text = JSON.stringify(input).replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
    return JSON.stringify({ ...JSON.parse(quoted), input: text });
  } catch {
    // The loop tells the model that they are malformed.
    return json;
  }
}

/** For a value that has been parsed, where the digits are already lost. */
export function mayBeRounded(value: unknown): boolean {
  const waiting = [value];
  for (const each of waiting) {
    if (typeof each === "number" && Math.abs(each) > Number.MAX_SAFE_INTEGER) return true;
    if (typeof each === "object" && each !== null) for (const inner of Object.values(each)) waiting.push(inner);
  }
  return false;
}
