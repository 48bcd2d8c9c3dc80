description: The history of the person's files, with diffs and undo.
needs: [router, onscreen_menu, visual, skillset]
