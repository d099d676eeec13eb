// A hub on loopback with one dataset, in the layout of the hub's Parquet copies. Files come from a second origin.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { root } from "./command.js";

export const COMMIT = "0123456789abcdef0123456789abcdef01234567";
const FILES = {
  "main/test/0000.parquet": "types",
  "main/test/0001.parquet": "types",
  "main/train/0000.parquet": "cases",
  "other/partial-train/0000.parquet": "cases",
};

export async function startDatasetHub(t) {
  const seen = [];
  async function listen(respond) {
    const server = createServer((request, response) => {
      seen.push({ url: request.url, token: request.headers.authorization });
      response.setHeader("access-control-allow-origin", "*");
      respond(request.url, response);
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    t.after(() => server.close().closeAllConnections());
    return { server, url: `http://127.0.0.1:${server.address().port}` };
  }
  const content = await listen((url, response) =>
    response.end(readFileSync(join(root, `tests/e2e/fixtures/tables${url}.parquet`))),
  );
  const hub = await listen((url, response) => {
    const file = FILES[url.replace(`/datasets/some/quiz/resolve/${COMMIT}/`, "")];
    if (file) return response.writeHead(302, { location: `${content.url}/${file}` }).end();
    if (!["refs%2Fconvert%2Fparquet", COMMIT].includes(url.replace("/api/datasets/some/quiz/revision/", "")))
      return response.writeHead(url.includes("some/quiz") ? 404 : 401).end();
    response.end(
      JSON.stringify({
        sha: COMMIT,
        siblings: [".gitattributes", ...Object.keys(FILES)].map((rfilename) => ({ rfilename })),
      }),
    );
  });
  return { ...hub, seen };
}
