import { remember } from "../core/collections.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { TreeFile } from "../core/tree.ts";
import { hashName, type PackedStyle } from "../core/wire.ts";
import { type Css, rewriteCss } from "./css.ts";
import { isInTree, locate, missing, relocate, type Scope } from "./references.ts";
import { readSource } from "./text.ts";

/** The styles that one `<link>` or `<style>` stands for, in cascade order. */
export interface StyleUse {
  keys: string[];
  problems: Diagnostic[];
}

type Attributes = [name: string, value: string][];

/** Every style of a tree, each under one key, so that a page holds it once. */
export class Styles {
  readonly packed = new Map<string, PackedStyle>();
  readonly #scope: Scope;
  readonly #sheets = new Map<TreeFile, Css & { problems: Diagnostic[] }>();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** A stylesheet with its addresses resolved, so that it works wherever it is put. */
  read(file: TreeFile): Css & { problems: Diagnostic[] } {
    return remember(this.#sheets, file, () => {
      const problems: Diagnostic[] = [];
      return { ...this.#rewrite(readSource(file.location, file.path, problems), file.path), problems };
    });
  }

  link(href: string, attributes: Attributes, owner: string, line: number): StyleUse {
    const use: StyleUse = { keys: [], problems: [] };
    const target = locate(this.#scope, href, owner);
    const media = attributes.filter(([name]) => name === "media");

    if (target?.file) this.#addSheet(use, target.file, media, new Set());
    else if (target && isInTree(target)) use.problems.push(missing(this.#scope, target, owner, line, "links"));
    else {
      const others = attributes.filter(([name]) => name !== "href");
      this.#add(use, { attributes: [...others, ["href", relocate(this.#scope, href, owner) ?? href]], loads: true });
    }
    return use;
  }

  inline(source: string, attributes: Attributes, owner: string, line: number): StyleUse {
    const use: StyleUse = { keys: [], problems: [] };
    this.#addCss(use, this.#rewrite(source, owner), attributes, { owner, line }, new Set());
    return use;
  }

  #rewrite(source: string, owner: string): Css {
    return rewriteCss(source, (reference) => relocate(this.#scope, reference, owner));
  }

  #addSheet(use: StyleUse, file: TreeFile, attributes: Attributes, seen: Set<TreeFile>): void {
    if (seen.has(file)) return;
    const sheet = this.read(file);
    use.problems.push(...sheet.problems);
    this.#addCss(use, sheet, attributes, { owner: file.path, line: 1 }, seen.add(file));
  }

  /** Plain imports from the tree become styles of their own. Any other is left to the browser. */
  #addCss(
    use: StyleUse,
    css: Css,
    attributes: Attributes,
    at: { owner: string; line: number },
    seen: Set<TreeFile>,
  ): void {
    const files: TreeFile[] = [];
    let isSelfContained = true;
    for (const { reference, line, isPlain } of css.imports) {
      const target = locate(this.#scope, reference, at.owner);
      if (target?.file && isPlain) files.push(target.file);
      else if (target && !target.file && isInTree(target)) {
        use.problems.push(missing(this.#scope, target, at.owner, at.line + line - 1, "imports"));
      } else isSelfContained = false;
    }

    if (isSelfContained) for (const file of files) this.#addSheet(use, file, attributes, seen);
    this.#add(use, {
      css: isSelfContained ? css.withoutImports : css.text,
      attributes: attributes.length > 0 ? attributes : undefined,
      loads: !isSelfContained || undefined,
    });
  }

  #add(use: StyleUse, style: PackedStyle): void {
    const key = hashName(JSON.stringify(style));
    this.packed.set(key, style);
    use.keys.push(key);
  }
}
