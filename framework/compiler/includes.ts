import type { Diagnostic } from "../core/diagnostic.ts";
import { toAddress } from "../core/paths.ts";
import type { Markup, Tag } from "./markup.ts";
import { locate, missing, type Scope } from "./references.ts";

/** The seams and components that travel with a page or component. */
export interface Includes {
  seams: string[];
  components: string[];
}

export interface FoundIncludes extends Includes {
  /** The runtime names a missing component when it is wanted, so these are only for the terminal. */
  findings: Diagnostic[];
}

const ALWAYS_RENDERED = /^x-(for|inject|teleport)(\.|$)/;

/** Behind `x-if`, or in a template that a script may or may not use. To send that along would be a guess. */
function isOnDemand(tag: Tag): boolean {
  const isRendered = (template: Tag): boolean =>
    [...template.attributes.keys()].some((name) => ALWAYS_RENDERED.test(name));
  return tag.isWithin((ancestor) => ancestor.name === "template" && !isRendered(ancestor));
}

/** Finds what `markup` includes, and gives each component its full address. */
export function findIncludes(scope: Scope, markup: Markup, owner: string): FoundIncludes {
  const found: FoundIncludes = { seams: [], components: [], findings: [] };

  for (const tag of markup.tags) {
    if (/^x-(extension|component|context)$/.test(tag.name) && tag.isSelfClosed) {
      const message = `has <${tag.name} />, which HTML leaves open, so what follows is hidden. Write </${tag.name}>.`;
      found.findings.push({ severity: "warning", file: owner, line: tag.line, message });
    }
    if (tag.name === "x-extension") {
      const id = tag.attributes.get("id") ?? "";
      if (scope.tree.seams.has(id) && !tag.isBound("id") && !isOnDemand(tag)) found.seams.push(id);
    } else if (tag.name === "x-component" && !tag.isBound("path")) {
      const target = locate(scope, tag.attributes.get("path") ?? "", owner);
      if (!target) continue;
      tag.setAttribute("path", toAddress(target.path));
      if (!target.file || !target.path.endsWith(".html")) {
        found.findings.push(missing(scope, target, owner, tag.line, "includes the component"));
      } else if (!isOnDemand(tag)) found.components.push(target.path);
    }
  }
  return found;
}
