// The runtime for development, tests and the inspector: the usual one, and a view into it.
import { boot } from "../boot.ts";
import { manifest } from "../manifest.ts";
import { probe } from "../probe.ts";
import { explain, openInEditor } from "./explain.ts";
import { adaptHooks, replaceHook } from "./hook-watch.ts";
import { listenForUpdates } from "./hot-client.ts";
import { isSettled } from "./mounts.ts";
import { switchModule, withoutSwitchedOff } from "./switches.ts";

Object.assign(probe, { isLive: true, adaptPack: withoutSwitchedOff, adaptHooks });
const booted = boot();
Object.assign(space, { explain, inspect: { switchModule, openInEditor, replaceHook, isSettled } });
if (manifest.revision !== undefined) void listenForUpdates(manifest.revision, booted);
