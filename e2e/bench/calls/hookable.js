import { createHooks } from "hookable";
import { wrapWith } from "./peer.js";

export const { bare, hooked } = wrapWith(() => {
  const hooks = createHooks();
  return { add: (hook) => hooks.hook("point", hook), run: (call) => hooks.callHook("point", call) };
});
