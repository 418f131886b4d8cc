// node iss.mjs CLONE NAME... prints each example's count of solutions, up to 2, and its best warm time in seconds.
import { pathToFileURL } from "node:url";

const [clone, ...names] = process.argv.slice(2);
Object.assign(globalThis, { self: globalThis, VERSION_PARAM: "" });
const from = (path) => import(pathToFileURL(`${clone}/${path}`));
const collections = await from("data/collections.js");
const { resolvePuzzleConfig } = await from("data/example_puzzles.js");
const { SudokuParser } = await from("js/sudoku_parser.js");
const { SudokuBuilder } = await from("js/solver/sudoku_builder.js");

const results = names.map(() => [0, Infinity]);
for (let round = 0; round < 3; round++) {
  names.forEach((name, at) => {
    const [, collection, index] = name.match(/^([A-Z_]+)#(\d+)$/) ?? [];
    const { input } = resolvePuzzleConfig(collection ? [...collections[collection]][index] : name);
    const constraint = SudokuParser.parseText(input);
    const started = performance.now();
    const count = SudokuBuilder.build(constraint).countSolutions(2);
    results[at] = [count, Math.min(results[at][1], (performance.now() - started) / 1000)];
  });
}
console.log(JSON.stringify(results));
