description: A small feature that is open to extension. See example/tasks for the other half.
needs: [router, onscreen_menu, visual]
