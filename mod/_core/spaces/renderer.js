import { describeThrown, refusal } from "./errors.js";

const SHAPE = "A renderer is the source of one function, such as (parent, space, context) => { ... }";

/** The function that `source` spells. Its body does not run. `subject` starts the message of a refusal. */
export function compileRenderer(source, subject) {
  const expression = source.replace(/;$/, "");
  let renderer;
  try {
    renderer = parse(expression)();
  } catch (error) {
    const fault = error instanceof SyntaxError ? "does not parse" : "is not a function";
    throw refusal("invalid", `${subject} ${fault} (${describeThrown(error)}). ${SHAPE}.`);
  }
  if (typeof renderer !== "function") throw refusal("invalid", `${subject} is not a function. ${SHAPE}.`);
  return renderer;
}

function parse(expression) {
  try {
    return new Function(`return (${expression}\n);`);
  } catch (error) {
    // The source of a method, as in `{ renderer(parent) {} }`, is no expression.
    if (!/^(async\s+)?(?!(async|function)\b)[\w$]+\s*\(/.test(expression)) throw error;
    return new Function(`return Object.values({${expression}\n})[0];`);
  }
}
