/** The API reference, from the comments in the protos. */
import {
  createFileRegistry,
  type DescEnum,
  type DescField,
  type DescFile,
  type DescMessage,
  type DescMethod,
  type DescService,
  fromBinary,
  ScalarType,
} from "@bufbuild/protobuf";
import { FileDescriptorSetSchema, MethodOptions_IdempotencyLevel } from "@bufbuild/protobuf/wkt";
import { getComments, getSyntaxComments } from "@bufbuild/protoplugin";

const PACKAGE = "sideflow.v1";
const INTRODUCTION = `# API reference

\`npm run generate\` writes this page from the comments in [the protos](../proto/sideflow/v1). Edit those, and not this page.

The gRPC port serves the package \`${PACKAGE}\`, with reflection and \`grpc.health.v1\`. The HTTP port serves the same calls in the
[Connect protocol](https://connectrpc.com/docs/protocol): \`POST /${PACKAGE}.SERVICE/METHOD\` with a JSON body, whose fields are in camel case.
\`Attach\` and \`StreamCalls\` need gRPC.`;

type Commented = Parameters<typeof getComments>[0];

/** `descriptors` is a `FileDescriptorSet` with source information, as `buf build` writes it. */
export function apiPage(descriptors: Uint8Array): string {
  const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, descriptors));
  const files = [...registry.files].filter(({ proto }) => proto.package === PACKAGE);
  const types = [...registry].filter(({ file }) => files.includes(file)).sort((a, b) => (a.name < b.name ? -1 : 1));
  const services = types.filter((type) => type.kind === "service");
  const blocks = [
    INTRODUCTION,
    table(
      ["Service", "Holds"],
      services.map((service) => [link(service), firstSentence(service)]),
    ),
    ...files.map(fileComment),
    ...services.flatMap(serviceBlocks),
    "## Messages",
    ...types.filter((type) => type.kind === "message").flatMap(messageBlocks),
    "## Enums",
    ...types.filter((type) => type.kind === "enum").flatMap(enumBlocks),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function serviceBlocks(service: DescService): string[] {
  const methods = service.methods.flatMap((method) => [
    `### ${service.name}.${method.name}`,
    signature(method),
    comment(method),
  ]);
  return [`## ${service.name}`, comment(service), ...methods];
}

function signature({ input, output, methodKind, idempotency }: DescMethod): string {
  const takes = methodKind === "bidi_streaming" || methodKind === "client_streaming" ? "a stream of " : "";
  const gives = methodKind === "bidi_streaming" || methodKind === "server_streaming" ? "a stream of " : "";
  const onlyReads = idempotency === MethodOptions_IdempotencyLevel.NO_SIDE_EFFECTS ? " It changes nothing." : "";
  return `Takes ${takes}${link(input)} and gives ${gives}${link(output)}.${onlyReads}`;
}

function messageBlocks(message: DescMessage): string[] {
  const rows = message.fields.map((field) => [`\`${field.name}\``, fieldType(field), comment(field)]);
  const choices = message.oneofs.map((oneof) => {
    const members = oneof.fields.map(({ name }) => `\`${name}\``).join(", ");
    return `\`${oneof.name}\` is one of ${members}. ${comment(oneof)}`.trim();
  });
  return [`### ${message.name}`, comment(message), table(["Field", "Type", "Meaning"], rows), ...choices];
}

function enumBlocks(type: DescEnum): string[] {
  const rows = type.values.map((value) => [`\`${value.name}\``, String(value.number), comment(value)]);
  return [`### ${type.name}`, comment(type), table(["Name", "Number", "Meaning"], rows)];
}

function fieldType(field: DescField): string {
  const type = field.message ?? field.enum;
  const name = type ? link(type) : scalarName(field.scalar);
  if (field.fieldKind === "map") return `map from ${scalarName(field.mapKey)} to ${name}`;
  if (field.fieldKind === "list") return `list of ${name}`;
  return field.proto.proto3Optional ? `optional ${name}` : name;
}

function scalarName(scalar: ScalarType = ScalarType.STRING): string {
  return ScalarType[scalar].toLowerCase();
}

function link({ name, typeName }: DescService | DescMessage | DescEnum): string {
  return typeName.startsWith(PACKAGE) ? `[${name}](#${name.toLowerCase()})` : name;
}

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replace(/\s*\n\s*/g, " ").replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length === 0 ? "" : [line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line)].join("\n");
}

function firstSentence(described: Commented): string {
  return comment(described).split(/(?<=\.)\s/)[0] ?? "";
}

function comment(described: Commented): string {
  return unindented(getComments(described).leading);
}

function fileComment(file: DescFile): string {
  return unindented(getSyntaxComments(file).leading);
}

function unindented(lines = ""): string {
  return lines.replace(/^ /gm, "").trim();
}
