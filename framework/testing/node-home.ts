import { openHome } from "../home/home.ts";
import { DiskVolume } from "../server/files/disk-volume.ts";
import { answerFiles } from "../server/files/service.ts";
import { createFolder, type Files } from "./folders.ts";

/** A new home for one mounted page, which answers as the service `files` does. It is no layer. */
export function createHome(files: Files = {}): (init?: RequestInit) => Promise<Response> {
  const home = Promise.resolve(openHome(new DiskVolume(createFolder(files), createFolder())));
  return (init) => answerFiles(new Request("http://localhost/", { ...init, signal: undefined }), () => home);
}
