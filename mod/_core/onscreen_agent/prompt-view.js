import { toMessages } from "seamwork/agent";
import { currentAgent } from "./agents.js";
import { chat } from "./chat.js";
import { buildPrompt } from "./llm.js";
import { skillsFor } from "./skills.js";

const LABEL_CHARACTERS = 32;

function labelOf(section) {
  const skill = /^<skill name="(.*)">/.exec(section)?.[1];
  if (skill) return `Skill ${skill}`;
  const line = section.split("\n", 1)[0].replace(/^#+ /, "");
  return line.length > LABEL_CHARACTERS ? `${line.slice(0, LABEL_CHARACTERS).replace(/ \S*$/, "")}…` : line;
}

/** In the order in which a model reads them. */
function groupsOf({ tools, parts }) {
  const system = parts.system.map((section) => section.trim()).filter(Boolean);
  const toolText = ({ description, inputSchema }) => `${description}\n\n${JSON.stringify(inputSchema)}`;
  const messageText = ({ content }) => (typeof content === "string" ? content : JSON.stringify(content, null, 2));
  return [
    { title: "Tools", parts: tools.map((tool) => ({ label: tool.name, text: toolText(tool) })) },
    { title: "System", parts: system.map((text) => ({ label: labelOf(text), text })) },
    {
      title: "History",
      parts: toMessages(chat.entries).map((message) => ({ label: message.role, text: messageText(message) })),
    },
    { title: "Transient", parts: parts.transient },
  ];
}

Alpine.data("onscreenAgentPrompt", () => {
  let updates = 0;
  return {
    groups: [],
    skills: [],
    problem: "",

    get total() {
      return this.groups.flatMap(({ parts }) => parts).reduce((sum, { text }) => sum + text.length, 0);
    },

    sizeOf: (length) => `${length.toLocaleString("en")} characters`,

    async update() {
      const own = ++updates;
      try {
        const agent = await currentAgent();
        const prompt = await buildPrompt(agent);
        const { skills } = await skillsFor(agent).catalog();
        if (own === updates) Object.assign(this, { groups: groupsOf(prompt), skills, problem: "" });
      } catch (error) {
        if (own === updates) this.problem = error.message;
      }
    },
  };
});
