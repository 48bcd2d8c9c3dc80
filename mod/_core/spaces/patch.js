// Edits of a text. All those of one patch refer to the text as it was before any of them.
import { refusal } from "./errors.js";

const FORMS = "{from, to, content} or {find, replace}";
/** Each `find` searches the whole text. */
const MAX_EDITS = 10_000;

export function numberLines(source) {
  const lines = source.split("\n");
  return lines.map((line, number) => `${number}: ${line}`).join("\n");
}

export function usesLineNumbers(edits) {
  return Array.isArray(edits) && edits.some((edit) => edit?.from !== undefined);
}

export function applyEdits(source, edits) {
  if (!Array.isArray(edits) || edits.length === 0)
    throw refusal("invalid", `A patch needs "edits", a list of ${FORMS}.`);
  if (edits.length > MAX_EDITS) throw refusal("invalid", `A patch may have at most ${MAX_EDITS} edits.`);
  const starts = lineStartsOf(source);
  const spans = edits.map((edit, index) => ({ index, ...spanOf(source, starts, edit, `edits[${index}]`) }));
  spans.sort((a, b) => a.start - b.start || a.end - b.end);

  const text = `${source}\n`;
  let result = "";
  let previous = { end: 0 };
  for (const span of spans) {
    if (span.start < previous.end)
      throw refusal("ambiguous", `The patch is ambiguous: edits[${previous.index}] and edits[${span.index}] overlap.`);
    result += text.slice(previous.end, span.start) + span.text;
    previous = span;
  }
  return result + text.slice(previous.end);
}

/** The offset of each line, and then that of a line after the last. */
function lineStartsOf(source) {
  const starts = [0];
  for (const line of source.split("\n")) starts.push(starts.at(-1) + line.length + 1);
  return starts;
}

function spanOf(source, starts, edit, label) {
  const keys = Object.keys(edit ?? {}).filter((key) => edit[key] !== undefined);
  const hasOnly = (...allowed) => keys.includes(allowed[0]) && keys.every((key) => allowed.includes(key));
  if (hasOnly("find", "replace")) return foundSpan(source, edit, label);
  if (hasOnly("from", "to", "content")) return lineSpan(starts, edit, label);
  throw refusal("invalid", `${label} must be either ${FORMS}.`);
}

function foundSpan(source, { find, replace }, label) {
  if (typeof find !== "string" || !find || typeof replace !== "string")
    throw refusal("invalid", `${label} needs a "find" that is not empty, and a "replace", both strings.`);
  const start = source.indexOf(find);
  if (start < 0) throw refusal("not-found", `The "find" of ${label} was not found in the renderer. Read it again.`);
  const second = source.indexOf(find, start + 1);
  if (second >= 0) {
    const lineAt = (offset) => source.slice(0, offset).split("\n").length - 1;
    const where = `in line ${lineAt(start)}, and again in line ${lineAt(second)}`;
    throw refusal("ambiguous", `The "find" of ${label} is ambiguous: it matches ${where}. Make it longer.`);
  }
  return { start, end: start + find.length, text: replace };
}

function lineSpan(starts, { from, to, content }, label) {
  const lineCount = starts.length - 1;
  const isInsert = to == null;
  const after = isInsert ? from : to + 1;
  const isRange = isInsert || (Number.isInteger(to) && to >= from);
  if (!Number.isInteger(from) || from < 0 || !isRange || after > lineCount)
    throw refusal("invalid", `${label} is out of range: the lines are 0 to ${lineCount - 1}, and from <= to.`);
  if (typeof content !== "string" && (isInsert || content !== undefined))
    throw refusal("invalid", `${label} needs a "content" that is a string.`);

  const text = content || isInsert ? `${content.replace(/\n$/, "")}\n` : "";
  return { start: starts[from], end: starts[after], text };
}
