// The library's `parseDocument`, kept from the input that would cost it quadratic time, or the process its life.
import { Composer, type CST, type Document, isScalar, Lexer, Parser, visit, YAMLParseError } from "yaml";
import { Unreadable } from "./errors.ts";
import { lineAt } from "./text.ts";

/** The library recurses, and Node aborts if the stack runs out while a regular expression is compiled. */
const MAX_DEPTH = 200;
/** The library searches the document for each of them. */
const MAX_ALIASES = 1000;

/** Throws `Unreadable` past a limit. Mistakes are in the document's `errors`. */
export function composeYaml(text: string, linesBefore: number): Document {
  const refusal = (reason: string, offset = 0): Unreadable =>
    new Unreadable(reason, linesBefore + lineAt(text, offset));

  function* tokens(): Generator<CST.Token> {
    const parser = new Parser();
    for (const lexeme of new Lexer().lex(text)) {
      yield* parser.next(lexeme);
      // The document and a scalar are on the stack too.
      if (parser.stack.length > MAX_DEPTH + 2) throw refusal(`it nests more than ${MAX_DEPTH} deep`, parser.offset);
    }
    yield* parser.end();
  }

  const composer = new Composer({ merge: true, logLevel: "error", uniqueKeys: false });
  const [first, second] = composer.compose(tokens(), true, text.length);
  const document = first as Document.Parsed;
  if (second) {
    const [start, end] = second.range;
    document.errors.push(
      new YAMLParseError([start, end], "MULTIPLE_DOCS", 'It holds a second document. Remove the "---"'),
    );
  }
  document.errors.push(...findRepeatedKey(document));
  const aliases = text.includes("*") ? aliasesIn(document) : [];
  if (aliases.length > MAX_ALIASES) throw refusal(`it has more than ${MAX_ALIASES} aliases`, aliases[MAX_ALIASES]);
  return document;
}

/** The offset of each. */
export function aliasesIn(document: Document): number[] {
  const offsets: number[] = [];
  visit(document, { Alias: (_, { range }) => void offsets.push(range?.[0] ?? 0) });
  return offsets;
}

/** The library's own check compares each key with every other. */
function findRepeatedKey(document: Document): YAMLParseError[] {
  const errors: YAMLParseError[] = [];
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { value, range } of items.map(({ key }) => key).filter(isScalar)) {
        const [start = 0, end = 0] = range ?? [];
        if (seen.has(value) && errors.length === 0)
          errors.push(new YAMLParseError([start, end], "DUPLICATE_KEY", "Map keys must be unique"));
        seen.add(value);
      }
    },
  });
  return errors;
}
