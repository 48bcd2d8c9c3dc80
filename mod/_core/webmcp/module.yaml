description: Offers the skill tools to the browser's own agent, where it has WebMCP.
