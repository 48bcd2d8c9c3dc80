description: The first-party skills, with downloads, PDF reports and screenshots.
borrows:
  vendor/html2canvas.min.js: html2canvas/dist/html2canvas.min.js
  vendor/jspdf.umd.min.js: jspdf/dist/jspdf.umd.min.js
  vendor/DejaVuSans.ttf: dejavu-fonts-ttf/ttf/DejaVuSans.ttf
  vendor/DejaVuSans-Bold.ttf: dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf
  vendor/DejaVuSansMono.ttf: dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf
  vendor/DejaVu-LICENSE.txt: dejavu-fonts-ttf/LICENSE
only_with:
  ext/skills/browser-control: web_browsing
  ext/skills/browser-manager: web_browsing
  ext/skills/documentation: documentation
  ext/skills/memory: memory
  ext/skills/space-widgets: spaces
  ext/skills/spaces: spaces
  ext/skills/time-travel: time_travel
