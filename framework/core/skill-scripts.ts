// Which of a skill's files can be run.

/** The first ending of each is the one that a new script gets. */
export const LANGUAGES = {
  python: [".py"],
  javascript: [".js", ".mjs", ".cjs"],
  typescript: [".ts", ".mts", ".cts"],
  bash: [".sh", ".bash"],
  ruby: [".rb"],
} as const;

export type Language = keyof typeof LANGUAGES;

/** What Node itself runs. It takes no `.JS`. */
export const NODE_ENDING = /\.[cm]?js$/;

export const SCRIPTS_FOLDER = "scripts/";

export interface SkillScript {
  /** The file's name without its ending, or with it where two files differ in nothing else. */
  name: string;
  /** Within the skill's folder, such as `scripts/transform.py`. */
  file: string;
  language: Language;
}

export function languageOf(file: string): Language | undefined {
  if (/\.d\.[cm]?ts$/.test(file)) return undefined;
  const lower = file.toLowerCase();
  return (Object.keys(LANGUAGES) as Language[]).find((name) => LANGUAGES[name].some((end) => lower.endsWith(end)));
}

/** A Python script may declare another encoding, and Python names one that has not. */
export function mustBeUtf8(file: string): boolean {
  const language = languageOf(file);
  return language !== undefined && language !== "python";
}

/** `fileNames` are named from the skill's folder. */
export function scriptsIn(fileNames: readonly string[]): SkillScript[] {
  const scripts = fileNames.flatMap((file) => {
    const language = file.startsWith(SCRIPTS_FOLDER) ? languageOf(file) : undefined;
    return language ? { name: file.slice(SCRIPTS_FOLDER.length, file.lastIndexOf(".")), file, language } : [];
  });
  const claims = new Map<string, number>();
  for (const { name } of scripts) claims.set(name, (claims.get(name) ?? 0) + 1);
  return scripts.map((script) =>
    claims.get(script.name) === 1 ? script : { ...script, name: script.file.slice(SCRIPTS_FOLDER.length) },
  );
}

/** By `transform`, `transform.py` or `scripts/transform.py`. */
export function findScript(scripts: readonly SkillScript[], wanted: string): SkillScript | undefined {
  const path = wanted.replace(/^\.\//, "");
  return (
    scripts.find(({ file }) => file === path) ??
    scripts.find(({ name }) => name === path) ??
    scripts.find(({ file }) => file === SCRIPTS_FOLDER + path)
  );
}
