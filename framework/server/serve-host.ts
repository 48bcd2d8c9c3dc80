import fs from "node:fs";
import path from "node:path";
import { LOCAL_HOME } from "../compiler/data-folder.ts";
import type { OverlayRequest } from "../compiler/overlay/overlay.ts";
import type { Site } from "../compiler/site.ts";
import type { Host, Sites } from "./host.ts";
import type { PersonalCompiler } from "./layers/personal-compiler.ts";
import { PersonalSites } from "./layers/personal-sites.ts";
import type { Person } from "./person.ts";
import { type Compiled, type VersionOptions, Versions } from "./versions.ts";
import { Workspaces } from "./workspaces.ts";

export interface ServeHostOptions extends Pick<VersionOptions, "admit" | "log"> {
  data: string;
  allowsScripts: boolean;
  /** The app with these personal layers. Must not block, since requests are answered meanwhile. */
  compile(personal: OverlayRequest): Promise<Compiled>;
}

/** The app as `serve` has it: one compile that everyone shares, and each person's layers over that. */
export class ServeHost implements Host {
  readonly isProduction = true;
  readonly data: string;
  readonly allowsScripts: boolean;
  readonly versions: Versions;
  readonly workspaces = new Workspaces(this);
  readonly personal: PersonalSites;
  readonly #options: ServeHostOptions;
  #compiled!: Compiled;
  #compiler: Promise<PersonalCompiler> | undefined;

  constructor(options: ServeHostOptions) {
    this.data = options.data;
    this.allowsScripts = options.allowsScripts;
    this.#options = options;
    this.versions = new Versions({
      ...options,
      compile: () => options.compile({ layers: [], notices: [] }),
      onChange: (compiled) => this.#takeUpShared(compiled),
    });
    this.personal = new PersonalSites({
      data: options.data,
      shared: () => this.versions.sites,
      compile: async (request) => (await this.#loadCompiler()).compile(request),
      onChange: (folder) => void this.workspaces.refresh(folder),
    });
  }

  site(): Site {
    return this.versions.sites[0];
  }

  sitesOf(person: Person, version?: string): Sites | Promise<Sites> {
    return this.#compiled.bundle ? this.personal.sitesOf(person, version) : this.versions.sites;
  }

  takeUp(folder: string): void {
    this.personal.noteChange(folder);
  }

  #takeUpShared(compiled: Compiled): void {
    void this.#compiler?.then(({ pool }) => pool.close());
    this.#compiler = undefined;
    this.#compiled = compiled;
    this.personal.noteSharedChange();
    const isNeeded = compiled.site.settings.accounts || fs.existsSync(path.join(this.data, LOCAL_HOME.folder, "mod"));
    if (compiled.bundle && isNeeded) void this.#loadCompiler().then(({ pool }) => pool.warmUp());
    void this.workspaces.refresh();
  }

  #loadCompiler(): Promise<PersonalCompiler> {
    const { site, bundle } = this.#compiled as Required<Compiled>;
    const bundleFor = async (request: OverlayRequest): Promise<Site> => (await this.#options.compile(request)).site;
    this.#compiler ??= import("./layers/personal-compiler.ts").then(
      ({ PersonalCompiler }) => new PersonalCompiler(site, bundle, bundleFor),
    );
    return this.#compiler;
  }
}
