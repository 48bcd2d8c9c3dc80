const DECLARATION_BYTES = 4096;
const MARKS = { efbbbf: "utf-8", fffe: "utf-16le", feff: "utf-16be" };
const IN_HEADER = /;\s*charset\s*=\s*["']?([\w:.-]+)/i;
const IN_MARKUP = /<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?([\w:.-]+)/i;

/** In a browser's order: the byte order mark, the header, the markup's own word, and then a guess. */
export function decodeText(bytes: Uint8Array, contentType: string): string {
  const start = Buffer.from(bytes.subarray(0, DECLARATION_BYTES));
  const marked = Object.entries(MARKS).find(([mark]) => start.toString("hex", 0, 3).startsWith(mark))?.[1];
  const isMarkup = /^$|html|xml/i.test(contentType);
  const declared = isMarkup ? IN_MARKUP.exec(start.toString("latin1"))?.[1] : undefined;
  // What could be read as ASCII is not UTF-16, whatever it says.
  const labels = [marked, IN_HEADER.exec(contentType)?.[1], declared?.replace(/^utf-16.*/i, "utf-8")];

  for (const label of labels) {
    const text = label && tryToDecode(bytes, label, false);
    if (text !== undefined) return text;
  }
  return tryToDecode(bytes, "utf-8", true) ?? tryToDecode(bytes, "windows-1252", false) ?? "";
}

function tryToDecode(bytes: Uint8Array, label: string, fatal: boolean): string | undefined {
  try {
    // As a stream, since a reply may be cut within a character.
    return new TextDecoder(label, { fatal }).decode(bytes, { stream: true });
  } catch {
    return undefined;
  }
}
