// ListTasks. The SDK's own list ends early, and silently, once the last task of a page has changed or been forgotten.
import type { ListTasksRequest, ListTasksResponse, Task } from "@a2a-js/sdk";
import { RequestMalformedError } from "@a2a-js/sdk/errors";
import { compareText } from "../../core/order.ts";

/** Sorts by the time of its last status. A page's token is the place of its last task. */
function placeOf({ status, id }: Task): string {
  return `${status?.timestamp}/${id}`;
}

function readToken(token: string): string {
  const place = Buffer.from(token, "base64url").toString();
  if (/^\d{4}-.*Z\//.test(place)) return place;
  throw new RequestMalformedError('"pageToken" must be the "nextPageToken" of an earlier answer.');
}

function matches(task: Task, { contextId, status, statusTimestampAfter }: ListTasksRequest): boolean {
  if (contextId && task.contextId !== contextId) return false;
  if (status && task.status?.state !== status) return false;
  return !statusTimestampAfter || Date.parse(task.status?.timestamp ?? "") >= Date.parse(statusTimestampAfter);
}

/** The latest first. The SDK's handler has checked the filters, and filled in the page's size. */
export function listTasks(tasks: Task[], request: ListTasksRequest): ListTasksResponse {
  const { pageToken, pageSize = tasks.length, includeArtifacts } = request;
  const after = pageToken && readToken(pageToken);
  const matching = tasks.filter((task) => matches(task, request)).sort((a, b) => compareText(placeOf(b), placeOf(a)));
  const rest = after ? matching.filter((task) => compareText(placeOf(task), after) < 0) : matching;
  const last = rest.length > pageSize ? rest[pageSize - 1] : undefined;
  return {
    tasks: rest.slice(0, pageSize).map((task) => ({ ...task, artifacts: includeArtifacts ? task.artifacts : [] })),
    nextPageToken: last ? Buffer.from(placeOf(last)).toString("base64url") : "",
    pageSize,
    totalSize: matching.length,
  };
}
