/** The value of `key` as it is written in `json`, which is a valid object. `JSON.parse` tells that only of a primitive. */
export function memberText(json: string, key: string): string | undefined {
  let found: string | undefined;
  let depth = 0;
  let memberStart = json.indexOf("{") + 1;
  let colon = 0;
  for (let at = memberStart; at < json.length; at++) {
    const character = json[at];
    if (character === '"') at = endOfString(json, at);
    else if (character === "{" || character === "[") depth++;
    else if (depth > 0) depth -= Number(character === "}" || character === "]");
    else if (character === ":") colon = at;
    else if (colon > memberStart && (character === "," || character === "}")) {
      // Of two with one name, the last counts.
      if (JSON.parse(json.slice(memberStart, colon).trim()) === key) found = json.slice(colon + 1, at).trim();
      memberStart = at + 1;
    }
  }
  return found;
}

function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (at < json.length && json[at] !== '"') at += json[at] === "\\" ? 2 : 1;
  return at;
}
