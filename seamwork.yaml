use:
  - router
  - onscreen_menu
  - dashboard
  - onscreen_agent
  - webmcp
  - skillset
  - memory
  - spaces
  - time_travel
  - skills
  - web_browsing
  - documentation
services: [files, model, mcp, skills_api, a2a]
skills:
  publish: true
