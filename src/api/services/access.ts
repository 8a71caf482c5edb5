import type { DescService } from "@bufbuild/protobuf";
import { AccessService } from "../../../gen/ts/sideflow/v1/access_pb.js";
import { isAtLeast, roleNeededFor } from "../roles.js";
import { type Service, service } from "../service.js";

/** `services` are all that are served. They are read at each call, so this one may be added to them. */
export function accessService(services: readonly Service[]): Service {
  const namesIn = ({ name, methods }: DescService): string[] => methods.map((method) => `${name}/${method.name}`);
  return service(AccessService, {
    async getAccess(_, { tokenName, role }) {
      const isAllowed = (methodName: string): boolean =>
        role === undefined || isAtLeast(role, roleNeededFor(methodName));
      const all = services.flatMap(({ descriptor }) => namesIn(descriptor));
      return { tokenName, role, allowedMethods: all.filter(isAllowed) };
    },
  });
}
