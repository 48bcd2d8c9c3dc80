description: The home page, with a card for each panel.
needs: [router, onscreen_menu, visual]
