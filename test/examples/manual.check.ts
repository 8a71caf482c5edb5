/** Follows the tutorial and the guides, with the files and commands that their pages give. */
import { it } from "vitest";
import { blocksOf, PageReader } from "../support/page-reader.js";

const TUTORIAL = blocksOf("docs/tutorial.md");
/** The guides begin in the tutorial's folder: its install, which is its first block, and its files. */
const TUTORIAL_FOLDER = TUTORIAL.filter(({ title }, index) => index === 0 || title);

it("leads a reader of the tutorial to an approved payment", () => new PageReader().follow(TUTORIAL));

it.each(["going-live", "treasury", "sagas", "incident"])("prints what the guide %s shows", (name) =>
  new PageReader().follow([...TUTORIAL_FOLDER, ...blocksOf(`docs/guides/${name}.md`)]),
);

it("pays with the README's workflow and host", () => {
  const files = blocksOf("README.md").filter(({ title }) => title);
  const text = `$ npx sideflow dev
…
$ npx tsx host.ts
Attached as …
$ npx sideflow start refund.yaml --id refund-1 --input '{"orderId": "1"}'
…
$ npx sideflow tasks
…
refund-1 … approve …
$ npx sideflow complete refund-1 approve --output '{"approved": true}'
…
$ npx sideflow watch refund-1
…
… NODE_COMPLETED pay
…
… WORKFLOW_COMPLETED
`;
  return new PageReader().follow([TUTORIAL[0], ...files, { language: "console", text }]);
});
