declare namespace Seamwork {
  interface Space {
    onscreenAgent: {
      show(): void;
      hide(): void;
      /** Sends a message as if the person had typed it, and resolves when the run has ended. */
      submitPrompt(text: string): Promise<{ state: "done" | "stopped" | "failed"; kind?: string; message?: string }>;
    };
  }
}
