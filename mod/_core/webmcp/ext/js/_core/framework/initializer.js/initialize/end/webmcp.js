// Boot does not wait for the tools, and a browser without WebMCP never fetches them.
export default function startWebMcp() {
  if (!document.modelContext) return;
  import("/mod/_core/webmcp/register.js").catch((error) => {
    space.report(
      { severity: "error", file: "/mod/_core/webmcp/register.js", message: `did not load (${error.message}).` },
      error,
    );
  });
}
