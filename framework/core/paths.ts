// A *path* is a file's name in the tree, as typed: `/mod/acme/notes/50% off.html`.
// An *address* is the same as a URL path: `/mod/acme/notes/50%25 off.html`.

export const FRAMEWORK = "/mod/_core/framework";
export const BOOT_SCRIPT = `${FRAMEWORK}/js/initFw.js`;
export const SKILLS_SCRIPT = `${FRAMEWORK}/js/skills.js`;
export const FILES_SCRIPT = `${FRAMEWORK}/js/files.js`;
export const ADMIN_PAGE = "/admin/index.html";
export const CONFIG_FILE = "seamwork.yaml";
export const DOMAINS_FILE = "domains.yaml";
export const DEFAULT_DATA = ".seamwork/data";
export const HEAD_SEAM = "_core/framework/head/end";
export const INITIALIZE = "_core/framework/initializer.js/initialize";

/** Escapes only what would change a URL's meaning, so that addresses stay readable. */
export function toAddress(path: string): string {
  return path.replace(/[%#?\\]/g, encodeURIComponent);
}

/** A `%` that starts no escape is taken as typed, so `100%.html` needs no encoding. */
export function toPath(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

export function hasScheme(reference: string): boolean {
  return /^([a-z][a-z\d+.-]*:|\/\/)/i.test(reference);
}

/** Resolves `reference` against the file `from`, as a browser would, but leaves escapes alone. */
export function resolvePath(reference: string, from: string): string {
  const segments = reference.startsWith("/") ? [] : from.split("/").slice(1, -1);
  for (const segment of reference.split("/")) {
    if (segment === "..") segments.pop();
    else if (segment && segment !== ".") segments.push(segment);
  }
  return `/${segments.join("/")}`;
}

/** Turns `/sub/mod/...` into `/mod/...` for an app that lies under `/sub/`. */
export function withoutBase(address: string, base: string): string {
  return address.startsWith(`${base}mod/`) ? address.slice(base.length - 1) : address;
}

export function modulePathOf(path: string): string {
  return path.split("/", 4).join("/");
}

/** The part after `ext/` of a file in a module's `ext` folder. */
export function extNameOf(path: string): string | undefined {
  return /^\/mod\/[^/]+\/[^/]+\/ext\/(.+)$/s.exec(path)?.[1];
}

/** A skill's `scripts/` folder holds programs for other interpreters, which are never compiled. */
export function isSkillScript(path: string): boolean {
  return /^skills\/.+\/scripts\//s.test(extNameOf(path) ?? "");
}

/** Every app has these skills, but they are not among the files that it lists or has types for. */
export function isBuiltInHelp(path: string): boolean {
  return path.startsWith(`${FRAMEWORK}/ext/skills/help-`);
}

export function isInSkill(path: string): boolean {
  return /^\/mod\/[^/]+\/[^/]+\/ext\/skills\//.test(path);
}

export function isFrameworkScript(path: string): boolean {
  return path.startsWith(`${FRAMEWORK}/js/`);
}

export function isScript(path: string): boolean {
  return /\.(m?js|(?<!\.d\.)ts)$/.test(path) && !isSkillScript(path);
}

/** The path that a file answers to: `x.ts` as `x.js`, and `skill.md` as `SKILL.md`. */
export function canonicalPath(path: string): string {
  if (isScript(path)) return path.replace(/\.ts$/, ".js");
  if (isInSkill(path)) return path.replace(/\/skill\.md$/i, "/SKILL.md");
  return path;
}

/** Whether a file, named from its layer's folder, must never be served or published. */
export function isPrivate(name: string): boolean {
  const isHidden = /(^|\/)\.(?!\.\/)/.test(name);
  const isTest = /\.(test|spec)\./i.test(name.slice(name.lastIndexOf("/") + 1));
  const isConfig = /^(seamwork\.ya?ml|vite\.config\.[cm]?[jt]s)$/i.test(name);
  return isHidden || isTest || isConfig;
}
