import { createFolder } from "../../e2e/support/folders.js";
import { loadApp } from "./app.ts";
import { createModels } from "./model.ts";

/** The model of an app that has these files. */
export function modelOf(files) {
  return createModels(loadApp({ root: createFolder({ "index.html": "", ...files }) }))[0];
}
