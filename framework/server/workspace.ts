import type { Offer, Site } from "../compiler/site.ts";
import { libraryOnDisk } from "../compiler/skills/content.ts";
import { remember } from "../core/collections.ts";
import { messageOf } from "../core/diagnostic.ts";
import type { SkillLibrary } from "../core/library.ts";
import type { HomeCalls } from "../home/protocol.ts";
import type { Host } from "./host.ts";
import { homeLayerOf, type Person } from "./person.ts";
import { Refusal } from "./refusal.ts";

/** What a service keeps for one person between requests. */
export interface Kept {
  /** The person's skills or the live tags may have changed. */
  refresh?(): Promise<void> | void;
  close?(): Promise<void> | void;
}

/** One person's side of the server. Services reach files, skills and their own state through it alone. */
export class Workspace {
  /** As of their latest request. */
  person: Person;
  readonly host: Host;
  readonly #kept = new Map<string, Promise<Kept>>();
  #offer: Offer | undefined;
  #isClosed = false;

  constructor(host: Host, person: Person) {
    this.host = host;
    this.person = person;
  }

  async site(): Promise<Site> {
    return (await this.host.sitesOf(this.person))[0];
  }

  /** Their skills and agents. Only for a service that offers those. */
  async offer(): Promise<Offer> {
    // The service may have been switched off under a session, which then gets no more answers.
    this.#offer = (await this.site()).offer ?? this.#offer;
    return this.#offer as Offer;
  }

  /** The tags that hold where no page is asking. */
  async tags(): Promise<string[]> {
    return this.host.liveTags?.() ?? (await this.offer()).tags;
  }

  async library(tags?: string[]): Promise<SkillLibrary> {
    const present = tags ?? (await this.tags());
    return libraryOnDisk((await this.offer()).skills, () => present, this.host.site().base);
  }

  /** A module is live once its change has been acknowledged. */
  async home(): Promise<HomeCalls> {
    const { openLayer } = await import("./files/layer.ts");
    return openLayer(this.host, homeLayerOf(this.person).folder);
  }

  keep<T extends Kept>(key: string, create: () => Promise<T> | T): Promise<T> {
    // A call that was under way when its person left must not open a shell or a browser that nothing would end.
    if (this.#isClosed) return Promise.reject(new Refusal(503, "This session has ended. Try again."));
    return remember(this.#kept, key, async () => create()) as Promise<T>;
  }

  refresh(): Promise<void> {
    return this.#tellAll("refresh");
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const closed = this.#tellAll("close");
    this.#kept.clear();
    await closed;
  }

  /** No request waits for this, so a failure goes to the log, and holds up no other service. */
  async #tellAll(action: keyof Kept): Promise<void> {
    const tell = async ([key, kept]: [string, Promise<Kept>]): Promise<void> => {
      try {
        await (await kept)[action]?.();
      } catch (error) {
        console.error(`[seamwork] Could not ${action} "${key}" for ${this.person.name}: ${messageOf(error)}`);
      }
    };
    await Promise.all([...this.#kept].map(tell));
  }
}
