import { remember } from "../core/collections.ts";
import type { Host } from "./host.ts";
import { homeLayerOf, type Person } from "./person.ts";
import { Workspace } from "./workspace.ts";

/** The workspace of each person who has called. */
export class Workspaces {
  readonly host: Host;
  readonly #byHome = new Map<string, Workspace>();

  constructor(host: Host) {
    this.host = host;
  }

  of(person: Person): Workspace {
    const workspace = remember(this.#byHome, homeLayerOf(person).folder, () => new Workspace(this.host, person));
    workspace.person = person;
    return workspace;
  }

  /** Ends all that services keep for the person whose home this is. */
  async drop(home: string): Promise<void> {
    const workspace = this.#byHome.get(home);
    this.#byHome.delete(home);
    await workspace?.close();
  }

  /** Call it when a site or the live tags have changed. With a `folder`, it is for those who have that layer. */
  async refresh(folder?: string): Promise<void> {
    const isTouched = ({ person }: Workspace): boolean =>
      folder === undefined || person.layers.some((layer) => layer.folder === folder);
    await Promise.all([...this.#byHome.values()].filter(isTouched).map((each) => each.refresh()));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#byHome.keys()].map((home) => this.drop(home)));
  }
}
