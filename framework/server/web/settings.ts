import type { WebSettings } from "../../compiler/web-config.ts";
import type { Workspace } from "../workspace.ts";

/** Ask at each use, since `dev` takes up changes to the config. */
export function settingsOf(workspace: Workspace): WebSettings {
  return workspace.host.site().settings.web;
}

export function maxBytesOf(settings: WebSettings): number {
  return Math.ceil(settings.max_megabytes * 1024 * 1024);
}
