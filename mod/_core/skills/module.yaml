description: The page that lists, edits and runs skills.
needs: [router, onscreen_menu, visual]
