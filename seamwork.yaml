use: [router, onscreen_menu, dashboard, onscreen_agent, webmcp]
services: [model, mcp]
skills:
  publish: true
