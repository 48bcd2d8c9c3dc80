description: The first-party skills, with downloads, PDF reports and screenshots.
borrows:
  vendor/html2canvas.min.js: html2canvas/dist/html2canvas.min.js
only_with:
  ext/skills/browser-control: web_browsing
  ext/skills/browser-manager: web_browsing
  ext/skills/documentation: documentation
  ext/skills/memory: memory
  ext/skills/space-widgets: spaces
  ext/skills/spaces: spaces
