import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const srd = readFileSync(new URL("../../data/fifth/srd-5.1.txt", import.meta.url), "utf8").split(/^@.*\n/m).slice(1);
const [queen] = JSON.parse(readFileSync(new URL("../../tests/fifth/files/bog-queen-5e-bits.json", import.meta.url), "utf8"));

const text = (count) => Array.from({ length: count }, (_, index) => srd[index % srd.length]).join("\n");
const json = (count) => JSON.stringify(Array.from({ length: count }, (_, index) => ({ ...queen, name: `Queen ${index}` })), null, 2);

// Real files, because Playwright decodes a buffer on the page's thread, which would count as a freeze.
const folder = mkdtempSync(join(tmpdir(), "oddsmith-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function importing(name, source, yards) {
  const path = join(folder, name);
  writeFileSync(path, source);
  const act = (page) => page.getByLabel("Or open a file", { exact: true }).setInputFiles(path);
  return { name: `import ${name}`, link: "#fight?fights=100", yards, act };
}

export default [
  importing("200 monsters as text", text(200)),
  importing("2,000 monsters as text", text(2000), 4),
  importing("2,000 monsters as JSON", json(2000), 4),
  { name: "what an ogre is worth", link: "#fight?foe=1,ogre&worth=1" },
  { name: "what an adult dragon is worth", link: "#fight?foe=1,adult-red-dragon&worth=1" },
].map((one) => ({ view: "fight", ...one }));
