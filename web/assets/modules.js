// Loads a module on demand. It is compiled once, for the page and all its workers.

/** @typedef {{ call(name: string, bytes: Uint8Array): Uint8Array, spawn(): Worker }} Loaded */

/** @type {Map<string, Promise<Loaded>>} */
const modules = new Map();
let failures = 0;

/** @param {string} file */
const beside = (file) => new URL(file, import.meta.url).href;

/** @param {string} name @returns {Promise<Loaded>} */
export function loadModule(name) {
  const loading = modules.get(name) ?? load(name).catch((error) => forget(name, error));
  modules.set(name, loading);
  return loading;
}

/** A module that failed is loaded afresh next time. @param {string} name @param {unknown} error @returns {never} */
function forget(name, error) {
  modules.delete(name);
  failures += 1;
  throw error;
}

/** @param {string} name @returns {Promise<Loaded>} */
async function load(name) {
  const glue = beside(`${name}.js`);
  // A script holds one instance, and the browser one script for each address.
  const [exports, compiled] = await Promise.all([import(`${glue}#${failures}`), compile(name)]);
  await exports.default({ module_or_path: compiled });
  return {
    call(exported, bytes) {
      try {
        return exports[exported](bytes);
      } catch (error) {
        reportError(error);
        return forget(name, error);
      }
    },
    spawn() {
      const worker = new Worker(beside("worker.js"), { type: "module" });
      worker.postMessage({ glue, compiled });
      return worker;
    },
  };
}

/** Not streamed, since that fails on hosts that send the wrong media type. @param {string} name */
async function compile(name) {
  const response = await fetch(beside(`${name}_bg.wasm`));
  if (response.status === 404) await followRelease();
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Reloads if the host has replaced this release. The inputs are in the address. */
async function followRelease() {
  const page = await fetch(beside(".."), { cache: "no-store" });
  const release = (await page.text()).match(/assets-\w+\//)?.[0];
  if (release && !import.meta.url.includes(release)) location.reload();
}
