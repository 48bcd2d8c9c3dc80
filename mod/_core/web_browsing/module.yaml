description: Floating browser windows, which the person uses and the agent reads and works by ref.
needs: [router, visual, skillset]
