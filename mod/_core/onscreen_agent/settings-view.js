import { completionsUrl } from "seamwork/agent";
import { chooseAgent, currentAgent, listAgents } from "./agents.js";
import { ownModel } from "./api.js";
import { switchChoice } from "./choices.js";

const NO_MODEL = { url: "", model: "", key: "" };

function choiceGroups() {
  const { domains, majorModes, minorModes } = space.context.choices();
  const groups = [
    { title: "Domains", tags: domains },
    { title: "Mode, one at a time", tags: majorModes },
    { title: "Minor modes", tags: minorModes },
  ];
  return groups.filter(({ tags }) => tags.length > 0);
}

Alpine.data("onscreenAgentSettings", () => ({
  groups: choiceGroups(),
  agents: [],
  agentId: "",
  model: { ...NO_MODEL, ...ownModel.get() },
  problem: "",
  switchChoice,
  chooseAgent,

  async init() {
    this.agentId = (await currentAgent().catch(() => undefined))?.id;
    this.agents = await listAgents();
  },

  async save() {
    try {
      completionsUrl(this.model.url);
    } catch (error) {
      this.problem = `The endpoint is not valid. ${error.message}`;
      return;
    }
    ownModel.set({ ...this.model });
    await this.sync();
    this.view = "chat";
  },

  async forget() {
    this.model = { ...NO_MODEL };
    ownModel.set(NO_MODEL);
    await this.sync();
  },
}));
