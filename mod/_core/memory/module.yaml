description: Puts the person's *.system.include.md and *.transient.include.md files into the agent's prompt.
needs: [skillset]
