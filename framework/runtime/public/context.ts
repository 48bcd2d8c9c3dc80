export { getAttributeValues, getContents, getContexts, getTags } from "../context.ts";
