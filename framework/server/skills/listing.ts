// Which skills a person can see.
import path from "node:path";
import { statOf } from "../../compiler/disk.ts";
import type { Offer } from "../../compiler/site.ts";
import { compareText } from "../../core/order.ts";
import { homeLayerOf } from "../person.ts";
import { Refusal } from "../refusal.ts";
import type { Workspace } from "../workspace.ts";
import { type Entry, entriesOf, type Heads, locationOf } from "./entries.ts";
import { publicSkillsOf } from "./public-skills.ts";

/** An offer that holds a home's files is made for that home alone, so its entries are the same for all who get it. */
const byOffer = new WeakMap<Offer, Map<string, Entry>>();
const latestHeads = new WeakMap<Workspace, Heads>();

/** The person's home on this machine. */
export function homeLocationOf({ host, person }: Workspace): string {
  return locationOf(host, homeLayerOf(person).folder);
}

/** Their own, their groups' and the system's skills, by id and in its order. It is the same map until they change. */
export async function catalogEntriesOf(workspace: Workspace): Promise<Map<string, Entry>> {
  const offer = await workspace.offer();
  const known = byOffer.get(offer);
  if (known) return known;

  const layers = workspace.person.layers.map(({ folder }) => locationOf(workspace.host, folder) + path.sep).reverse();
  function visibilityOf(file: string, location?: string): Entry["visibility"] {
    const holds = (layer: string): boolean => location?.startsWith(layer) ?? !!statOf(path.join(layer, file));
    const position = layers.findIndex(holds);
    if (position < 0) return "system";
    return position === 0 ? "own" : "group";
  }
  const { entries, heads } = entriesOf(offer.skills, { visibilityOf, earlier: latestHeads.get(workspace) });
  const byId = new Map(entries.sort((a, b) => compareText(a.id, b.id)).map((entry) => [entry.id, entry]));
  latestHeads.set(workspace, heads);
  byOffer.set(offer, byId);
  return byId;
}

/** With `orName`, where no id matches, a name that only one skill of their catalog has will do. */
export async function findEntry(workspace: Workspace, id: string, { orName = false } = {}): Promise<Entry> {
  const entries = await catalogEntriesOf(workspace);
  const entry = entries.get(id) ?? (await publicSkillsOf(workspace.host).find(id));
  // The address that others use for a person's public skill is their own skill to them.
  if (entry?.owner === workspace.person.name)
    return [...entries.values()].find(({ path }) => path === entry.path) ?? entry;
  if (entry) return entry;
  const named = orName ? [...entries.values()].filter(({ head }) => head.name === id) : [];
  if (named.length === 1) return named[0] as Entry;
  throw unknownSkill(id);
}

export function unknownSkill(id: string): Refusal {
  return new Refusal(404, `Skill "${id.slice(0, 300)}" is unknown.`, "id");
}
