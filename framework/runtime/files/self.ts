import { FileError } from "../../home/errors.ts";
import type { SelfInfo } from "./types.ts";

export async function userSelfInfo(): Promise<SelfInfo> {
  const { base, services } = space.app;
  if (!services.includes("accounts"))
    return { username: "local", fullName: "Local user", groups: [], managedGroups: [] };
  const response = await fetch(`${base}api/me`);
  if (!response.ok)
    throw new FileError("unavailable", `The server does not say who is logged in (${response.status}).`);
  return response.json();
}
