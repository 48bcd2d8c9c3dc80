description: The header bar and its menu.
needs: [router, visual]
