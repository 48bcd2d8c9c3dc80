// Addresses that stand in for the app's base and a version's root. Vite leaves other origins alone, and a version is a
// hash of the very files that name it.
export const BASE_STAND_IN = "https://seamwork.invalid/base/";
export const ROOT_STAND_IN = "https://seamwork.invalid/root/";

/** `root` is the address of the folder that holds one level of a version. */
export function withRoot(text: string, root: string): string {
  return text.replaceAll(ROOT_STAND_IN, () => root);
}
