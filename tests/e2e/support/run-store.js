// The page's IndexedDB database, read and written without the page's own code.

/** Every stored run, as `{row, chunks}` with the chunks as text. */
export const storedRuns = (page) =>
  page.evaluate(async () => {
    const resultOf = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open("demur"));
    const transaction = database.transaction(["runs", "chunks"]);
    const chunks = transaction.objectStore("chunks");
    const [rows, keys, parts] = await Promise.all(
      [transaction.objectStore("runs").getAll(), chunks.getAllKeys(), chunks.getAll()].map(resultOf),
    );
    database.close();
    const ids = new Set([...rows.map((row) => row.id), ...keys.map(([id]) => id)]);
    return [...ids].map((id) => ({
      row: rows.find((row) => row.id === id),
      chunks: parts.filter((_, i) => keys[i][0] === id).map((part) => new TextDecoder().decode(part)),
    }));
  });

/** Replaces the database with one of version 1 that holds `runs`. */
export const writeVersion1 = (page, runs) =>
  page.evaluate(async (runs) => {
    indexedDB.deleteDatabase("demur");
    const request = indexedDB.open("demur", 1);
    request.onupgradeneeded = () => {
      const rows = request.result.createObjectStore("runs", { keyPath: "id" });
      const parts = request.result.createObjectStore("chunks");
      for (const { row, chunks } of runs) {
        rows.put(row);
        chunks.forEach((text, i) => parts.put(new TextEncoder().encode(text), [row.id, i]));
      }
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }, runs);
