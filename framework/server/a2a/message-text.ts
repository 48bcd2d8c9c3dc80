import type { Message, Part } from "@a2a-js/sdk";
import { ContentTypeNotSupportedError, RequestMalformedError } from "@a2a-js/sdk/errors";
import { decode } from "../../agent/skill-tools.ts";

/** What a message says to the model. Throws the protocol's error for one that cannot be said in text. */
export function textOf(message: Message): string {
  const text = message.parts.map(textOfPart).join("\n\n");
  if (!text.trim()) throw new RequestMalformedError('"message.parts" must hold some text.');
  return text;
}

function textOfPart({ content, filename }: Part, index: number): string {
  const field = `"message.parts[${index}]"`;
  if (!content) throw new RequestMalformedError(`${field} must have text, data or a file.`);
  if (content.$case === "text") return content.value;
  if (content.$case === "data") return JSON.stringify(content.value);

  const text = content.$case === "raw" ? decode(content.value) : undefined;
  if (text === undefined || text.includes("\0")) {
    throw new ContentTypeNotSupportedError(`${field} is a file that cannot be read. Send UTF-8 text, as its bytes.`);
  }
  return `<file name=${JSON.stringify(filename)}>\n${text}\n</file>`;
}
