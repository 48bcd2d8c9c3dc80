import { parse, stringify } from "yaml";

// A worker may share a script with the page, and has no `space`.
if (globalThis.space) space.utils.yaml = { parse, stringify };
