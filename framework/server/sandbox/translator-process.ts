import { type Sources, translate } from "./translate.ts";

process.on("message", (sources: Sources) => process.send?.(translate(sources)));
