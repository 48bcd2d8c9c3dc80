description: A chat panel with an agent that sees the active skills, and acts by running code in the page.
needs: [router, visual]
