import type { Diagnostic } from "../core/diagnostic.ts";
import { toAddress } from "../core/paths.ts";
import type { Markup, Tag } from "./markup.ts";
import { seamLocation } from "./memo.ts";
import { type Mention, type Outline, outlineOf } from "./outline.ts";
import { locate, missing, type Scope } from "./references.ts";
import { findSlips } from "./slips.ts";

/** The seams and components that travel with a page or component. */
export interface Includes {
  seams: string[];
  components: string[];
}

export interface FoundIncludes extends Includes {
  /** The runtime names a missing component when it is wanted, so these are only for the terminal. */
  findings: Diagnostic[];
  /** Every component that it names, on demand or not. */
  mounts: string[];
  /** The seams and components that it shows whatever happens, by id or path. */
  always: Mention[];
  outline: Outline;
}

/** What is inside a seam or a component is its fallback. */
const CONDITIONAL_PARENTS = ["template", "x-extension", "x-component"];
const ALWAYS_RENDERED = /^x-(for|inject|teleport)(\.|$)/;

/** Behind `x-if`, or in a template that a script may or may not use. To send that along would be a guess. */
function isOnDemand(tag: Tag): boolean {
  const isRendered = (template: Tag): boolean =>
    [...template.attributes.keys()].some((name) => ALWAYS_RENDERED.test(name));
  return tag.isWithin((ancestor) => ancestor.name === "template" && !isRendered(ancestor));
}

/** Finds what `markup` includes, and gives each component its full address. */
export function findIncludes(scope: Scope, markup: Markup, owner: string): FoundIncludes {
  const findings = findSlips(markup, owner);
  const found: FoundIncludes = {
    seams: [],
    components: [],
    mounts: [],
    findings,
    always: [],
    outline: outlineOf(markup),
  };

  function noteIfAlways(tag: Tag, value: string): void {
    if (!tag.isWithin(({ name }) => CONDITIONAL_PARENTS.includes(name))) found.always.push({ value, line: tag.line });
  }

  for (const tag of markup.tags) {
    if (tag.name === "x-extension" && !tag.isBound("id")) {
      const id = tag.attributes.get("id") ?? "";
      scope.memo.dependOn(seamLocation(id));
      if (scope.tree.seams.has(id) && !isOnDemand(tag)) found.seams.push(id);
      noteIfAlways(tag, id);
    } else if (tag.name === "x-component" && !tag.isBound("path")) {
      const target = locate(scope, tag.attributes.get("path") ?? "", owner);
      if (!target) continue;
      tag.setAttribute("path", toAddress(target.path));
      noteIfAlways(tag, target.path);
      found.mounts.push(target.path);
      if (!target.file) findings.push(missing(scope, target, owner, tag.line, "includes the component"));
      else if (!target.path.endsWith(".html")) {
        const message = `includes ${target.path} as a component, but a component is an .html file.`;
        findings.push({ severity: "error", file: owner, line: tag.line, message, fatal: true });
      } else if (!isOnDemand(tag)) found.components.push(target.path);
    }
  }
  return found;
}
