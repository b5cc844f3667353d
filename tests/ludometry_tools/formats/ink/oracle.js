// Compiles each story on standard input with inkjs, plays it at random, and prints all that it saw.
const ink = require(require("path").join(process.argv[2], "dist", "ink-full.js"));
const { sources, walks, steps, names } = JSON.parse(require("fs").readFileSync(0, "utf-8"));

function play(json, x) {
  const story = new ink.Story(json);
  const walk = { scenes: [], picks: [], error: false, ending: null };
  story.onError = (_, kind) => (walk.error ||= kind === 2);
  for (;;) {
    let text = "";
    while (story.canContinue && !walk.error) {
      text += story.Continue();
      for (const tag of story.currentTags) if (tag.startsWith("ending: ")) walk.ending = tag.slice(8);
    }
    const menu = walk.error ? [] : story.currentChoices.map((choice) => choice.text);
    const values = names.map((name) => story.variablesState[name]);
    walk.scenes.push([text, menu, values.map((v) => (typeof v === "object" ? `(${v})` : v))]);
    if (!menu.length || walk.picks.length === steps) return walk;
    x = (x * 48271) % 2147483647;
    walk.picks.push(x % menu.length);
    story.ChooseChoiceIndex(x % menu.length);
  }
}

const options = new ink.CompilerOptions(null, [], false, (message) => console.error(message));
const played = sources.map((source) => {
  const json = new ink.Compiler(source, options).Compile().ToJson();
  return { json, walks: Array.from({ length: walks }, (_, n) => play(json, 1000 * n + 7)) };
});
console.log(JSON.stringify(played));
