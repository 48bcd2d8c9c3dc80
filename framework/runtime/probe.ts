import type { Pack } from "../core/wire.ts";
import type { Hook } from "./hooks.ts";

/** The places where `inspect/` steps in. A page that cannot be inspected has none of that code. */
export const probe: {
  /** Set where a point may get hooks later. */
  isLive?: boolean;
  adaptPack?(pack: Pack): Pack;
  adaptHooks?(hooks: Hook[], point: string): Hook[];
} = {};
