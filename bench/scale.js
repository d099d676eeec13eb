// `node bench/scale.js` checks that a run of 100,000 items fits in memory, and costs no more an item than one of 10,000.
import { stop } from "../scripts/shell.js";
import { buildOptimised, demur, describeMachine, measure, startServer } from "./measure.js";

const SIZES = [10_000, 100_000];
const REFUSE_EVERY = 4;
const TARGET_MEGABYTES = 500;

buildOptimised();
const server = await startServer({ latencyMs: 0, refuseEvery: REFUSE_EVERY });
const results = [];
for (const items of SIZES) {
  const { requests, seconds, cpuSeconds, megabytes } = await measure(demur, server.address, items);
  const expected = items + items / REFUSE_EVERY;
  if (requests !== expected) stop(`the server saw ${requests} requests for ${items} items, not ${expected}.`);
  results.push({ items, requests, wall: seconds / items, cpu: cpuSeconds / items, megabytes });
}
server.close();

console.log(describeMachine());
for (const { items, requests, wall, cpu, megabytes } of results) {
  const cost = `${(wall * 1e6).toFixed(0)} µs wall and ${(cpu * 1e6).toFixed(0)} µs CPU an item`;
  console.log(
    `${String(items).padStart(6)} items  ${String(requests).padStart(6)} requests  ${cost}  ${megabytes.toFixed(0)} MB`,
  );
}
const [small, large] = results;
if (large.megabytes >= TARGET_MEGABYTES) stop(`the large run needs ${TARGET_MEGABYTES} MB or more.`);
if (large.cpu > small.cpu) stop("an item costs more CPU time in the large run than in the small one.");
