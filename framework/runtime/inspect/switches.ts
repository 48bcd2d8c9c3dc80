import type { SkillIndex } from "../../core/catalog.ts";
import { FRAMEWORK, modulePathOf } from "../../core/paths.ts";
import type { ExtensionListing, Pack } from "../../core/wire.ts";
import { manifest } from "../manifest.ts";
import { report } from "../report.ts";

const STORAGE_KEY = `seamwork:off:${manifest.base}`;

/** The modules that are off in this tab. */
export const switchedOff = new Set<string>(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]"));

for (const file of switchedOff) {
  report({ severity: "warning", file, message: "is switched off in this tab. Switch it on in the inspector." });
}

/** Reloads, since what a module has already done to the page cannot be undone. */
export function switchModule(name: string, isOn: boolean): void {
  const path = name.startsWith("/mod/") ? name : `/mod/${name}`;
  if (path === FRAMEWORK) throw new Error("The framework cannot be switched off.");
  if (isOn) switchedOff.delete(path);
  else switchedOff.add(path);
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...switchedOff]));
  location.reload();
}

export function isOn(path: string): boolean {
  return !switchedOff.has(modulePathOf(path));
}

/** Leaves out what those modules register and show. A script that another module imports still runs. */
export function withoutSwitchedOff(pack: Pack): Pack {
  if (switchedOff.size === 0) return pack;
  const data = pack.data as Partial<SkillIndex & ExtensionListing> | undefined;
  return {
    ...pack,
    seams: pack.seams?.map(([id, paths]) => [id, paths.filter(isOn)]),
    hooks: pack.hooks?.map(([point, paths]) => [point, paths.filter(isOn)]),
    components: pack.components?.map(([path, component]) => [
      path,
      isOn(path) ? component : { html: "<p><i>A module that is switched off would show here.</i></p>" },
    ]),
    data: data && {
      ...data,
      ...(data.skills && { skills: data.skills.filter((skill) => isOn(skill.modulePath)) }),
      ...(data.files && { files: data.files.filter((file) => isOn(file.path)) }),
    },
  };
}
