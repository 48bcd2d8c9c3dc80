import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../compiler/errors.ts";
import { canonicalPath } from "../../core/paths.ts";
import { say } from "../terminal.ts";

/** Writes all of the files or, if one is there already, none. */
export function writeNew(folder: string, files: Record<string, string>): void {
  const locations = Object.keys(files).map((name) => path.join(folder, name));
  const taken = locations
    .flatMap((location) => [location, canonicalPath(location)])
    .find((location) => fs.existsSync(location));
  if (taken) throw new UserError(`${path.relative(".", taken)} is there already. Choose another name.`);

  for (const [name, text] of Object.entries(files)) {
    const location = path.join(folder, name);
    fs.mkdirSync(path.dirname(location), { recursive: true });
    fs.writeFileSync(location, text, { flag: "wx" });
    say(`Wrote ${path.relative(".", location)}`);
  }
}
