// The agent files of Distri's documentation, as it writes them.
export const ALL_SKILLS = `---
name = "my_agent"
description = "Agent with access to all skills"

[tools]
builtin = ["final", "start_shell", "execute_shell", "stop_shell"]

[[available_skills]]
id = "*"
name = "*"
---
`;

export const SPECIFIC_SKILLS = `---
name = "my_agent"
description = "Agent with specific skills"

[tools]
builtin = ["final", "search"]

[[available_skills]]
id = "web_search"
name = "Web Search"

[[available_skills]]
id = "execute_code"
name = "Code Execution"
---
`;

export const CARD_SKILL = `[[skills]]
id = "web_search"
name = "Web Search"
description = "Search the web for current information on any topic"
tags = ["search", "research"]
examples = ["Find the latest news about AI regulations"]
`;
