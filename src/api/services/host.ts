import { HostService } from "../../../gen/ts/sideflow/v1/host_pb.js";
import type { HostHub } from "../../host/hub.js";
import { type Service, service } from "../service.js";
import { timestampMessage } from "../wire/common.js";
import { readPageSize, readPageToken } from "../wire/requests.js";

export function hostService(hub: HostHub): Service {
  return service(HostService, {
    attach: (requests, { signal }) => hub.attach(requests, signal),

    async listHosts({ pageSize, pageToken }) {
      const attached = await hub.allHosts();
      const from = readPageToken(pageToken, 0);
      const end = from + readPageSize(pageSize);
      return {
        hosts: attached.slice(from, end).map(({ id, hello, attachedMs, unanswered }) => ({
          id,
          hello,
          attachedAt: timestampMessage(attachedMs),
          unanswered,
        })),
        nextPageToken: end < attached.length ? String(end) : "",
      };
    },
  });
}
