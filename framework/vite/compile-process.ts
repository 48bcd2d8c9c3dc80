// Compiles an app once for `compile-apart.ts`, and sends back the result or the reason for having none.
import { contentOf } from "../compiler/site.ts";
import { messageOf } from "../core/diagnostic.ts";
import { compile } from "./compile.ts";

// The parent disconnects when it has the reply, and when it is itself ended.
process.once("disconnect", () => process.exit());

try {
  const { site, inputs, bundle } = await compile(JSON.parse(process.argv[2] ?? ""));
  const files = new Map([...site.files.keys()].map((name) => [name, contentOf(site, name)]));
  process.send?.({ site: { ...site, files }, inputs, bundle });
} catch (error) {
  process.send?.(messageOf(error));
}
