import { restoreChoices } from "/mod/_core/onscreen_agent/choices.js";
import { overlay } from "/mod/_core/onscreen_agent/overlay.js";

export default function installAgent() {
  restoreChoices();
  space.onscreenAgent = {
    show: () => overlay.toggle(true),
    hide: () => overlay.toggle(false),

    async submitPrompt(text) {
      overlay.toggle(true);
      const { send } = await import("/mod/_core/onscreen_agent/chat.js");
      return send(text);
    },
  };
}
