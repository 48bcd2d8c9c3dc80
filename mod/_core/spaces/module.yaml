description: Spaces, which are grids of widgets kept as files in the person's home.
needs: [router, onscreen_menu, dashboard, visual, skillset]
