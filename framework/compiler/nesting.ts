// How deeply a script may nest, judged from its tokens alone, since the parser cannot be asked safely.
import { forEachToken } from "./tokens.ts";

const WORD = /^(?!\$\{)[\w$\u0080-\uffff]/;

/** What lies between one pair of brackets. A `,` or `;` ends a run of tokens, of which each may add a level. */
class Group {
  tokens = 0;
  /** Each `else` nests, though a run has ended before it. */
  elses = 0;
  /** The height of the highest group in this run. */
  inner = 0;
  #highestRun = 0;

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
  let previous = "";

  function close(): void {
    const height = group.height();
    group = outer.pop() ?? new Group();
    group.inner = Math.max(group.inner, height);
  }

  forEachToken(text, (token) => {
    if (token === "," || token === ";" || (previous === "}" && WORD.test(token))) group.endRun();
    if (token === "else") group.elses++;
    if (token === ")" || token === "]" || token === "}" || token === "}`") close();
    else if (token !== "${") group.tokens++;
    if (token === "(" || token === "[" || token === "{" || token === "${") {
      outer.push(group);
      group = new Group();
    }
    previous = token;
    return outer.length <= enough;
  });
  if (outer.length > enough) return outer.length;
  while (outer.length > 0) close();
  return group.height();
}
