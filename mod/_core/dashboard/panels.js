function report(file, severity, message) {
  space.report({ severity, file: file.path, message });
}

function toPanel(file) {
  const { name, path, description, icon, color } = file.data ?? {};
  if (typeof path !== "string" || !path.trim()) {
    report(file, "error", 'gets no card: it needs a "path", such as "acme/notes".');
    return [];
  }

  const isColor = color == null ? color === undefined : CSS.supports("color", color);
  if (!isColor)
    report(
      file,
      "warning",
      'gets the default colour: its "color" is empty or not a CSS colour. A hex colour needs quotes, as in "#0b6b5f".',
    );
  return {
    key: file.path,
    href: /^https?:\/\//.test(path) ? path : space.router.createHref(path.trim()),
    name: String(name ?? path),
    description: String(description ?? ""),
    icon: String(icon ?? "widgets"),
    color: isColor && color ? color : "",
  };
}

async function loadPanels() {
  const patterns = ["panels/*.yaml", "panels/*.yml"];
  const files = await Promise.all(patterns.map((pattern) => space.extensions.list(pattern)));
  return files.flat().flatMap(toPanel);
}

Alpine.data("dashboardPanels", () => ({
  panels: [],
  status: "loading",
  filter: "",

  async init() {
    this.status = "loading";
    try {
      this.panels = await loadPanels();
      this.status = "ready";
    } catch (error) {
      this.status = "failed";
      report({ path: "/mod/_core/dashboard/panels.js" }, "error", `could not list the panels: ${error.message}`);
    }
  },

  get matchingPanels() {
    const wanted = this.filter.trim().toLowerCase();
    return this.panels.filter((panel) => `${panel.name} ${panel.description}`.toLowerCase().includes(wanted));
  },
}));
