// Runs the library's compile.js for each line of standard input, in one process that keeps inkjs
// loaded: node compiler.js SCRIPT INKJS_FOLDER. A line has a folder and the script's arguments.
const [script, inkjs] = process.argv.slice(2);
const text = require("fs").readFileSync(script, "utf-8");
const compile = new Function("require", "process", "console", text);

// The script defines this property, and could not otherwise do so twice.
const { InkParser } = require(require("path").join(inkjs, "dist", "ink-full.js"));
Object.defineProperty(InkParser.prototype, "ParseFloat", { configurable: true });

const requests = require("readline").createInterface({ input: process.stdin });
requests.on("line", (line) => {
  const [folder, argv] = JSON.parse(line);
  let [status, said] = [0, ""];
  process.chdir(folder);
  compile(require, { argv, exit: (n) => (status = n) }, { error: (words) => (said += `${words}\n`) });
  process.chdir(__dirname); // or Windows could not delete the folder
  console.log(JSON.stringify([status, said]));
});
