// Boot does not wait for the tools, and a browser without WebMCP never fetches them.
export default function startWebMcp() {
  if (!document.modelContext) return;
  import("/mod/_core/webmcp/register.js")
    .then(({ offerSkillTools }) => offerSkillTools())
    .catch((error) => {
      const message = `did not load (${error.message}).`;
      space.report({ severity: "error", file: "/mod/_core/webmcp/register.js", message }, error);
    });
}
