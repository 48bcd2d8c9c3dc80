// What the `seamwork` command gives Vite, which adds the app's own Vite config if it has one.
import { stripVTControlCharacters } from "node:util";
import { createLogger, type InlineConfig } from "vite";
import { UserError } from "../compiler/errors.ts";
import { realFolder } from "../compiler/layers.ts";
import { messageOf } from "../core/diagnostic.ts";
import { FROM_COMMAND } from "./plugins.ts";
import type { Session } from "./session.ts";

export interface AppArguments {
  root: string;
  layers: string[];
  data?: string;
}

export function inlineConfig(root: string, hidesError: RegExp): InlineConfig {
  const logger = createLogger("warn", { allowClearScreen: false });
  const logError = logger.error;
  // These come back as exceptions or replies, and are then said once, in our words.
  logger.error = (message, options) => void (hidesError.test(message) || logError(message, options));
  return {
    root: realFolder(root, "The app folder"),
    logLevel: "warn",
    customLogger: logger,
    ...{ [FROM_COMMAND]: true },
  };
}

/** Before the app is loaded, all that can fail is the user's Vite config. */
export function asUserError(session: Session, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const reason = stripVTControlCharacters(messageOf(error)).replace(/\n\s+at .*/g, "");
  return new UserError(session.config ? reason : `The app's vite.config could not be loaded: ${reason}`);
}
