import type { VNode } from "preact";
import type { Hello } from "../../gen/ts/sideflow/v1/host_pb.js";
import { api } from "./data/api.js";
import { digits } from "./data/format.js";
import { usePaged } from "./data/live.js";
import { HostNeeds } from "./host-needs.js";
import { Card, Empty, Loaded, Pager, Table, Title } from "./parts/layout.js";
import { Facts, Id, Time } from "./parts/text.js";

export function HostsScreen(): VNode {
  const page = usePaged(
    "hosts",
    async (pageToken, signal) => {
      const { hosts, nextPageToken } = await api.hosts.listHosts({ pageToken }, { signal });
      return { items: hosts, nextPageToken };
    },
    "page",
  );
  return (
    <>
      <Title>Hosts</Title>
      <HostNeeds />
      <Card title="Attached">
        <Loaded live={page}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty title="No host is attached">
                A host is your application. Runs that need its actions or signatures wait until it attaches.
              </Empty>
            ) : (
              <Table
                rows={items}
                keyOf={({ id }) => id}
                columns={{
                  Host: ({ id, hello }) => (
                    <>
                      <strong class="line">{hello?.name || "Unnamed"}</strong>
                      <Id>{id}</Id>
                    </>
                  ),
                  Offers: ({ hello }) => hello && <Offers hello={hello} />,
                  Callbacks: ({ unanswered, hello }) =>
                    `${digits(unanswered)}${hello?.maxConcurrent ? ` of ${digits(hello.maxConcurrent)}` : ""} open`,
                  Attached: ({ attachedAt }) => <Time at={attachedAt} />,
                }}
              />
            )
          }
        </Loaded>
        <Pager {...page} />
      </Card>
    </>
  );
}

function Offers({ hello }: { hello: Hello }): VNode {
  const chips = (names: readonly string[]): VNode[] | false =>
    names.length > 0 &&
    names.map((name) => (
      <code key={name} class="chip">
        {name}
      </code>
    ));
  const roles = [
    hello.executorProvider && "executor provider",
    hello.listener && "listener",
    hello.chainProvider && "chain provider",
  ];
  return (
    <Facts
      of={[
        ["Actions", chips(hello.actionTypes)],
        ["Error handlers", chips(hello.errorHandlers)],
        ["Signs or resolves", chips(hello.resourceRefs)],
        ["Serves as", roles.filter(Boolean).join(", ")],
      ]}
    />
  );
}
