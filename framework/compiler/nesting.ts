// How deeply a script may nest, judged from its tokens alone, since the parser cannot be asked safely.

const SPACE = String.raw`\s+|//[^\n]*|/\*.*?(?:\*/|$)`;
const WORD = String.raw`[\w$\u0080-\uffff]+`;
const quoted = (quote: string): string => String.raw`${quote}[^${quote}\\\n]*(?:\\\r?.[^${quote}\\\n]*)*${quote}?`;
const TOKEN = new RegExp(`(${SPACE})|(${WORD})|${quoted('"')}|${quoted("'")}|.`, "sy");
const REST_OF_PATTERN = /(?:[^\\/[\n]+|\\.|\[(?:[^\\\]\n]+|\\.)*\]?)*\/?/y;
const TEMPLATE_TEXT = /(?:[^\\`$]+|\\.|\$(?!\{))*(`|\$\{)?/sy;
/** After these, a slash starts a regular expression. */
const BEFORE_PATTERN = /^(return|typeof|case|of|in|else|do|void|yield|await|throw|[(,=:[!&|?{};+*%<>~^-]|)$/;

/** What lies between one pair of brackets. A `,` or `;` ends a run of tokens, of which each may add a level. */
class Group {
  readonly isInTemplate: boolean;
  tokens = 0;
  /** Each `else` nests, though a run has ended before it. */
  elses = 0;
  /** The height of the highest group in this run. */
  inner = 0;
  #highestRun = 0;

  constructor(isInTemplate = false) {
    this.isInTemplate = isInTemplate;
  }

  endRun(): void {
    this.#highestRun = Math.max(this.#highestRun, this.tokens + this.inner);
    this.tokens = 0;
    this.inner = 0;
  }

  height(): number {
    this.endRun();
    return this.#highestRun + this.elses;
  }
}

/** About the most levels that the syntax tree of `text` can have. It errs on the high side, and stops past `enough`. */
export function estimateDepth(text: string, enough: number): number {
  const outer: Group[] = [];
  let group = new Group();
  let offset = 0;
  let previous = "";

  function take(pattern: RegExp): RegExpExecArray {
    pattern.lastIndex = offset;
    const match = pattern.exec(text) as RegExpExecArray;
    offset = pattern.lastIndex;
    return match;
  }

  function open(isInTemplate: boolean): void {
    outer.push(group);
    group = new Group(isInTemplate);
  }

  function close(): void {
    const height = group.height();
    group = outer.pop() ?? new Group();
    group.inner = Math.max(group.inner, height);
  }

  while (offset < text.length) {
    const [token, space, word] = take(TOKEN);
    if (space) continue;
    if (token === "," || token === ";" || (word && previous === "}")) group.endRun();
    if (token === "else") group.elses++;
    if (outer.length > enough) return outer.length;

    const isInTemplate = token === "`" || (token === "}" && group.isInTemplate);
    if (token === ")" || token === "]" || token === "}") close();
    else group.tokens++;
    if (token === "(" || token === "[" || token === "{") open(false);
    else if (token === "/" && BEFORE_PATTERN.test(previous)) take(REST_OF_PATTERN);

    previous = isInTemplate ? "`" : token;
    if (isInTemplate && take(TEMPLATE_TEXT)[1] === "${") {
      open(true);
      previous = "";
    }
  }
  while (outer.length > 0) close();
  return group.height();
}
