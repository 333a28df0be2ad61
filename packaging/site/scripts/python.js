/** Starting Python with Upcard in it, for a tab or for a long job. */
import { DataFile } from "./data-file.js";
import { loadPyodide } from "./pyodide.mjs";

export const SITE = new URL("../..", import.meta.url);
const LIBRARY = "/library";
const HOME = "/upcard";

const here = (name) => new URL(name, import.meta.url).href;
// By way of a blob, the browser gathers it while this thread is busy.
const bytesOf = async (response) => new Uint8Array(await (await response.blob()).arrayBuffer());

/** A bundle is a line of JSON with its files' names and sizes, and then the files. */
function unpack(FS, bundle) {
  let at = bundle.indexOf(10) + 1;
  for (const [folder, files] of Object.entries(JSON.parse(new TextDecoder().decode(bundle.subarray(0, at))))) {
    FS.mkdirTree(`${LIBRARY}/${folder}`);
    for (const [name, size] of files) {
      FS.writeFile(`${LIBRARY}/${folder}/${name}`, bundle.subarray(at, at + size), { canOwn: true });
      at += size;
    }
  }
}

/** The readers of PDFs and workbooks, and all of the standard library that a fight does not need. */
export async function addTheRest(starting) {
  const { body } = await fetch(here("rest.bundle"));
  const bundle = await bytesOf(new Response(body.pipeThrough(new DecompressionStream("gzip"))));
  const { python } = await starting;
  unpack(python.FS, bundle);
  python.pyimport("importlib").invalidate_caches();
}

export async function startPython() {
  const file = new DataFile(`upcard ${SITE.pathname}`);
  file.catchUp(); // a year of play is read while Python starts
  const bundle = fetch(here("first.bundle")).then(bytesOf);
  const python = await loadPyodide({
    indexURL: here("."),
    env: { PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1", UPCARD_HOME: HOME },
    fsInit: async (FS) => unpack(FS, await bundle),
  });
  python.FS.mkdir(HOME);
  file.mount(python, `${HOME}/upcard.db`);
  return { python, file };
}
