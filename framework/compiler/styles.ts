import type { Diagnostic } from "../core/diagnostic.ts";
import type { TreeFile } from "../core/tree.ts";
import { hashName, type PackedStyle } from "../core/wire.ts";
import { type Css, rewriteCss } from "./css.ts";
import type { Tag } from "./markup.ts";
import { isInTree, locate, missing, pinSheet, relocate, type Scope } from "./references.ts";
import { readSource } from "./text.ts";

/** The styles that one `<link>` or `<style>` stands for, in cascade order. */
export interface StyleUse {
  /** By a key that follows from where a style is written, so that a page holds it once and an edit keeps it. */
  styles: Map<string, PackedStyle>;
  problems: Diagnostic[];
}

type Attributes = [name: string, value: string][];

interface Origin {
  owner: string;
  line: number;
  /** What tells this style from others in the same file. */
  name: string;
}

function resolveCss(scope: Scope, source: string, owner: string): Css {
  return rewriteCss(source, (reference) => relocate(scope, reference, owner));
}

function hasLayerBeforeImport(css: string): boolean {
  return (css.match(/@layer[^{]*/gi) ?? []).some((rules) => /@import/i.test(rules));
}

/** A stylesheet with its addresses resolved, so that it works wherever it is put. */
export function readSheet(scope: Scope, file: TreeFile): Css & { problems: Diagnostic[] } {
  return scope.memo.get(`sheet ${file.path}`, file.location, () => {
    const problems: Diagnostic[] = [];
    return { ...resolveCss(scope, readSource(file.location, file.path, problems), file.path), problems };
  });
}

/** Has the browser take what `css` imports from the version at `root`, and so from the page's layers. */
export function pinImports(scope: Scope, css: string, owner: string, root?: string): string {
  return rewriteCss(css, (reference) => pinSheet(scope, reference, owner, root)).text;
}

/** `tag` is a `<style>` or a stylesheet's `<link>`, and `position` counts those in `owner`. */
export function readStyleTag(scope: Scope, tag: Tag, owner: string, position: number): StyleUse {
  const use: StyleUse = { styles: new Map(), problems: [] };
  const seen = new Set<TreeFile>();
  const attributes = [...tag.attributes].filter(([name]) => tag.name === "style" || name === "media");

  function addSheet(file: TreeFile): void {
    if (seen.has(file)) return;
    seen.add(file);
    const sheet = readSheet(scope, file);
    use.problems.push(...sheet.problems);
    addCss(sheet, { owner: file.path, line: 1, name: "" });
  }

  /** Plain imports from the tree become styles of their own. Any other is left to the browser. */
  function addCss(css: Css, origin: Origin): void {
    const files: TreeFile[] = [];
    // A `@layer` rule ahead of an import sets an order that moving the import would lose.
    let isSelfContained = css.imports.length === 0 || !hasLayerBeforeImport(css.text);
    for (const { reference, line, isPlain } of css.imports) {
      const target = locate(scope, reference, origin.owner);
      if (target?.file && isPlain) files.push(target.file);
      else if (target && !target.file && isInTree(target)) {
        use.problems.push(missing(scope, target, origin.owner, origin.line + line - 1, "imports"));
      } else isSelfContained = false;
    }

    if (isSelfContained) files.forEach(addSheet);
    use.styles.set(`${origin.owner}\n${origin.name}\n${attributes}`.trim(), {
      css: isSelfContained ? css.withoutImports : pinImports(scope, css.text, origin.owner),
      attributes: attributes.length > 0 ? attributes : undefined,
      loads: !isSelfContained || undefined,
    });
  }

  const href = tag.attributes.get("href") ?? "";
  const target = locate(scope, href, owner);
  if (tag.name === "style")
    addCss(resolveCss(scope, tag.text, owner), { owner, line: tag.textLine, name: `${position}` });
  else if (target?.file) addSheet(target.file);
  else if (target && isInTree(target)) use.problems.push(missing(scope, target, owner, tag.line, "links"));
  else {
    const link: Attributes = [...new Map(tag.attributes).set("href", relocate(scope, href, owner) ?? href)];
    use.styles.set(hashName(`${link}`), { attributes: link, loads: true });
  }
  return use;
}
