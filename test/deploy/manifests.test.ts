import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Deployment } from "kubernetes-models/apps/v1/Deployment";
import { StatefulSet } from "kubernetes-models/apps/v1/StatefulSet";
import { Service } from "kubernetes-models/v1/Service";
import { expect, it } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { unknownVariables } from "../../src/cli/settings/load.js";
import { begin, inFolder, sideflow } from "../cli/support.js";
import { ROOT } from "../support/process.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const [service, statefulSet] = parseAllDocuments(read("deploy/statefulset.yaml")).map((document) => document.toJS());
const deployment = parse(read("deploy/deployment.yaml"));

function* fieldsOf(value) {
  if (typeof value !== "object") return;
  for (const key of Object.keys(value)) {
    yield [value, key];
    yield* fieldsOf(value[key]);
  }
}

it.each([
  [Service, service],
  [StatefulSet, statefulSet],
  [Deployment, deployment],
])("agrees with the Kubernetes schema, in which every field of document %# is known", (Model, manifest) => {
  const validate = () => new Model(manifest).validate();
  validate();
  // The schema passes over a misspelt field, so each must be one for which it refuses a value of no type at all.
  for (const [owner, key] of fieldsOf(manifest)) {
    const value = owner[key];
    owner[key] = Symbol(key);
    expect(validate, key).toThrow();
    owner[key] = value;
  }
});

it("gives the Deployment's pods all that the StatefulSet's have, but for the store", () => {
  const [withDisk, withDatabase] = [statefulSet, deployment].map(({ spec }) => {
    const {
      initContainers: [{ env, volumeMounts, ...sidecar }],
      containers,
      volumes,
    } = spec.template.spec;
    const others = [...env, ...volumeMounts].filter(({ name }) => !/store/i.test(name));
    return { sidecar, others, containers, volumes };
  });
  expect(withDatabase).toEqual(withDisk);
});

it("starts a sidecar that answers its probes and its application, with the manual's secrets", async () => {
  const folder = inFolder();
  const { initContainers, containers } = statefulSet.spec.template.spec;
  const [{ env, args, volumeMounts, startupProbe, readinessProbe, livenessProbe }] = initContainers;
  for (const { mountPath } of volumeMounts) mkdirSync(join(folder, mountPath), { recursive: true });
  execSync(/```sh\n(umask[^`]+?)\nkubectl/.exec(read("docs/deploy.md"))[1], { cwd: "etc/sideflow" });
  const inScratch = (list) =>
    Object.fromEntries(
      list.map(({ name, value = "" }) => [name, value.replace("/", "./").replace(/^0\.0\.0\.0:.*/, "127.0.0.1:0")]),
    );
  expect(unknownVariables(inScratch(env))).toEqual([]);

  const [, http] = await begin(`${args} --log-level error`, inScratch(env)).waitFor(/http=(\S+)\n/);
  for (const { httpGet } of [startupProbe, readinessProbe, livenessProbe]) {
    expect(env).toContainEqual({ name: "SIDEFLOW_HTTP", value: `0.0.0.0:${httpGet.port}` });
    expect((await fetch(`http://${http}${httpGet.path}`)).status).toBe(200);
  }
  expect(statSync("run/sideflow/grpc.sock").mode & 0o777).toBe(0o660);
  const asApp = { ...inScratch(containers[0].env), SIDEFLOW_TOKEN: readFileSync("etc/sideflow/app-token", "utf8") };
  expect(await sideflow("list", asApp)).toMatchObject({ status: 0 });
  expect((await sideflow("backup a.db", asApp)).stderr).toContain("ROLE_REQUIRED");
  expect(await sideflow("backup a.db", inScratch(env))).toMatchObject({ status: 0 });
});
