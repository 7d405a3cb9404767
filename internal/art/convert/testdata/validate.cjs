// Prints, as JSON, the errors and warnings that Khronos's validator finds in each file of a folder.
const fs = require("node:fs");
const path = require("node:path");
const process = require("node:process");

async function main(validator, dir) {
  const warning = 1;
  const faults = {};
  for (const name of fs.readdirSync(dir)) {
    const report = await require(validator).validateBytes(new Uint8Array(fs.readFileSync(path.join(dir, name))), { maxIssues: 0 });
    faults[name] = report.issues.messages.filter((m) => m.severity <= warning).map((m) => `${m.code} at ${m.pointer}`);
  }
  console.log(JSON.stringify(faults));
}

main(process.argv[2], process.argv[3]);
