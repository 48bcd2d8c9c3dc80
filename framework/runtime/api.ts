// The public face of the runtime. `space.ts` is checked against it, and apps get it as `seamwork/client`.
/// <reference types="vite/client" preserve="true" />
import type { Alpine as AlpineApi } from "alpinejs";
import type { Choices } from "../core/choices.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { LoadedSkill, SkillLibrary } from "../core/library.ts";
import type { ExtensionFile } from "../core/wire.ts";
import type { FileApi } from "./files/types.ts";

/** One of the known names, which an editor completes, or any other. */
type Suggested<Names> = (keyof Names & string) | (string & {});

type Extended<Fn> = Fn extends (this: infer This, ...args: infer Args) => infer Result
  ? (this: This, ...args: Args) => Promise<Awaited<Result>>
  : never;

export interface Reported extends Diagnostic {
  /** How often it has happened. Only the first time is logged. */
  count: number;
  stack?: string;
}

export type { LoadedSkill };

export interface FileAnswer {
  path: string;
  line?: number;
  layer?: string;
  order?: number;
  /** The lower layers whose file of this path it replaces. */
  overrides?: string[];
  calls?: number;
  totalMs?: number;
  /** The fields above, in words. */
  note?: string;
}

export interface Answer {
  name: string;
  /** On the page, hooked, in place, listed or switched on. */
  isActive: boolean;
  summary: string;
  files: FileAnswer[];
}

type Topic = "seams" | "hooks" | "injections" | "tags" | "skills" | "overrides" | "modules" | "diagnostics";
export type Explanation = Record<Topic, Answer[]> & { summary: string };

declare global {
  namespace Seamwork {
    // These four are filled for each app by `.seamwork/types.d.ts`.
    /** The functions that can be hooked, by their points less `/start` or `/end`. */
    interface Functions {}
    interface Seams {}
    interface Skills {}
    interface Config {}

    // biome-ignore lint/suspicious/noExplicitAny: a hook of a function whose types are not known must still compile
    type UnknownFunction = (...args: any[]) => any;
    type SeamId = Suggested<Seams>;
    type SkillId = Suggested<Skills>;
    type Point = `${keyof Functions}/${"start" | "end"}`;

    /** What each hook of a call gets, and may change. */
    interface Call<Fn extends UnknownFunction = UnknownFunction> {
      args: Parameters<Fn>;
      /** In a `start` hook, and after a failure, there is none yet. */
      result: Awaited<ReturnType<Fn>>;
      error: unknown;
      skip: boolean;
      readonly skipped: boolean;
      readonly thisArg: ThisParameterType<Fn>;
      readonly original: Fn;
      readonly extensionPoint: string;
      readonly functionName: string;
    }

    /** The call at a point, such as `HookCall<"acme/notes/store.js/save/start">`. */
    type HookCall<At extends Point> = At extends `${infer Name extends keyof Functions}/${"start" | "end"}`
      ? Call<Extract<Functions[Name], UnknownFunction>>
      : never;
    type Hook<At extends Point> = (call: HookCall<At>) => void | Promise<void>;

    /** A module that adds to `space` adds to this, in a `.d.ts` file of its own. */
    interface Space {
      extend<Fn extends UnknownFunction>(meta: { url: string }, original: Fn): Extended<Fn>;
      extend<Fn extends UnknownFunction>(meta: { url: string }, name: string, original: Fn): Extended<Fn>;
      extensions: {
        /** Runs the hooks of a plain event. */
        call(point: string, ...args: unknown[]): Promise<void>;
        /** Every module's files that match a pattern under `ext/`, such as `panels/*.yaml`. */
        list(pattern: string): Promise<ExtensionFile[]>;
      };
      fw: {
        createStore<State extends object>(name: string, state: State & ThisType<State>): State;
        getStore<State = unknown>(name: string): State | undefined;
      };
      config: {
        get<Name extends Suggested<Config>, Fallback = undefined>(
          name: Name,
          fallback?: Fallback,
        ): Name extends keyof Config ? Config[Name] : Fallback;
      };
      context: {
        tags(): string[];
        /** Returns a function that ends the subscription. */
        subscribe(subscriber: (tags: string[]) => void): () => void;
        /** The domains and modes that the app offers, as tags. */
        choices(): Choices;
        /** Switches one of those on or off. */
        choose(tag: string, isOn?: boolean): void;
      };
      skills: SkillLibrary & { load(id: SkillId): Promise<LoadedSkill> };
      /** The person's files, where `~` is their home. */
      api: FileApi;
      app: {
        /** The path under which the app lies, such as `/` or `/sub/`. */
        base: string;
        /** Those that its server offers. A static host has none. */
        services: string[];
      };
      /** Each is there in a page that has a file which names it. */
      utils: {
        yaml: { parse(text: string): unknown; stringify(value: unknown): string };
        markdown: { render(text: string, target?: Element | null, options?: { textOnly?: boolean }): HTMLElement };
      };
      diagnostics: Reported[];
      report(diagnostic: Diagnostic, cause?: unknown): void;
      /** This and `inspect` are there only in development, in tests, and with the inspector. */
      explain(subject?: SeamId | SkillId | Point | Element): Promise<Explanation>;
      inspect: {
        switchModule(name: string, isOn: boolean): void;
        openInEditor(path: string, line?: number): Promise<boolean>;
        replaceHook(pointOrPath: string, run: UnknownFunction): () => void;
        isSettled(): boolean;
      };
    }
  }

  var space: Seamwork.Space;
  var Alpine: AlpineApi;
  /** The attributes of the seams and components around an element. */
  function xAttrs(element: Element): Record<string, unknown>;
}
