use: [router, onscreen_menu, dashboard]
