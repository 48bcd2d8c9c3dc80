import { messageOf } from "../../core/diagnostic.ts";
import { FileError } from "../../home/errors.ts";
import { namesOf } from "../../home/paths.ts";
import type { HomeCalls, Operation } from "../../home/protocol.ts";
import type { Host } from "../host.ts";
import { announceChange } from "./changes.ts";
import { openFolder } from "./data.ts";

/** The files of a home or a group, given as its folder within the data folder. The app hears of changed modules. */
export async function openLayer(host: Host, folder: string): Promise<HomeCalls> {
  // The service may have been switched on since the start, with the folder in another server's hands.
  const calls = await openFolder(host.data, folder).catch((error) => {
    throw new FileError("unavailable", messageOf(error));
  });
  return {
    ...calls,
    async change(request) {
      const changed = await calls.change(request);
      const inModules = request.operations.flatMap(changedBy).filter(([first]) => first?.toLowerCase() === "mod");
      if (inModules.length === 0) return changed;
      announceChange(host, folder, inModules);
      await host.takeUp(folder, inModules);
      return changed;
    },
  };
}

function changedBy(operation: Operation): string[][] {
  if (!("toPath" in operation)) return [namesOf(operation.path)];
  return [operation.toPath, ...(operation.type === "move" ? [operation.path] : [])].map(namesOf);
}
