import { loadApp } from "../compiler/app.ts";
import { createGraph, toMermaid } from "../compiler/graph.ts";
import { createModels } from "../compiler/model.ts";
import type { Flags } from "./flags.ts";
import { readApp } from "./options.ts";

export function graph(app: string | undefined, flags: Flags): void {
  const result = createGraph(createModels(loadApp(readApp(app, flags))));
  console.log(flags.json ? JSON.stringify(result, null, 2) : toMermaid(result));
}
