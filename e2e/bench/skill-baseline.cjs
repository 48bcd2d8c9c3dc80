// The obvious way to list skills: read every file with gray-matter and the yaml package.
const fs = require("node:fs");
const path = require("node:path");
const matter = require("gray-matter");
const { parse } = require("yaml");

const skills = process.argv.slice(2).flatMap((folder) =>
  fs.readdirSync(folder).map((id) => {
    const { data } = matter(fs.readFileSync(path.join(folder, id, "SKILL.md"), "utf8"), { engines: { yaml: parse } });
    return { id, name: data.name, description: data.description };
  }),
);
console.log(JSON.stringify({ skills }));
