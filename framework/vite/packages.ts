import type { Rolldown } from "vite";
import type { Session } from "./session.ts";

/**
 * Keeps a fault within a package from failing the whole bundle. What a package imports on demand is often optional,
 * and fails when it is reached. A broken file takes its importers with it, a step each pass, up to the app's script.
 */
export async function resolveInPackage(
  session: Session,
  context: Rolldown.PluginContext,
  specifier: string,
  importer: string,
  kind: Rolldown.PluginContextResolveOptions["kind"],
): Promise<Rolldown.PartialResolvedId | null> {
  const isOnDemand = kind === "dynamic-import";
  const isInBuild = session.config.command === "build" && importer.includes("/node_modules/");
  if (!isInBuild || (!isOnDemand && session.failures.size === 0)) return null;

  const resolved = await context.resolve(specifier, importer, { kind });
  const problem = resolved && session.failures.get(resolved.id);
  if (problem && !isOnDemand) session.failures.set(importer, problem);
  return problem || (!resolved && isOnDemand) ? { id: specifier, external: true } : resolved;
}
