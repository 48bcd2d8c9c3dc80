// A script's tokens, for what must be known before the parser can be asked safely. A slash is judged by what precedes
// it, so a regular expression is now and then taken for code.

const TOKEN = /(\s+|\/\/[^\n]*|\/\*.*?(?:\*\/|$))|[\w$\u0080-\uffff]+|./sy;
/** After these, a slash starts a regular expression. */
const BEFORE_PATTERN = /^(return|typeof|case|of|in|else|do|void|yield|await|throw|\$\{|[(,=:[!&|?{};+*%<>~^-]|)$/;
/** What may end each kind of text, or an escape in it. One pattern for a whole text would overflow on a long one. */
const STOPS = {
  '"': /\\\r?.|["\n]/gs,
  "'": /\\\r?.|['\n]/gs,
  template: /\\.|`|\$\{/gs,
  pattern: /\\.|[/[\n]/g,
  characterClass: /\\.|[\]\n]/g,
};

/**
 * Visits each token with the offset after it, until `visit` gives `false`. A string, template or regular expression
 * goes by its first character. A substitution in a template opens with "${" and closes with "}`".
 */
export function forEachToken(text: string, visit: (token: string, end: number) => boolean): void {
  const braces: string[] = [];
  let offset = 0;
  let previous = "";

  function skipPast(stops: RegExp): string | undefined {
    stops.lastIndex = offset;
    let stop = stops.exec(text);
    while (stop?.[0].startsWith("\\")) stop = stops.exec(text);
    offset = stop ? stops.lastIndex : text.length;
    return stop?.[0];
  }

  function emit(token: string): boolean {
    if (token === "{" || token === "${") braces.push(token);
    previous = token;
    return visit(token, offset);
  }

  while (offset < text.length) {
    TOKEN.lastIndex = offset;
    const [written, space] = TOKEN.exec(text) as RegExpExecArray;
    offset = TOKEN.lastIndex;
    if (space) continue;

    const token = written === "}" && braces.pop() === "${" ? "}`" : written;
    if (token === '"' || token === "'") skipPast(STOPS[token]);
    if (token === "/" && BEFORE_PATTERN.test(previous)) {
      while (skipPast(STOPS.pattern) === "[") skipPast(STOPS.characterClass);
    }
    const hasSubstitution = (token === "`" || token === "}`") && skipPast(STOPS.template) === "${";
    if (!emit(token) || (hasSubstitution && !emit("${"))) return;
  }
}
