export interface Share {
  /** Resolves when it is granted. It is absent if that was at once. */
  readonly granted?: Promise<void>;
  /** Gives the share back, or gives up waiting for it. A repeat does nothing. */
  release(): void;
}

interface Request {
  readonly amount: number;
  grant?(): void;
}

interface Group {
  readonly holders: Set<Request>;
  readonly waiters: Set<Request>;
}

/**
 * Shares out something of which there is only so much, in the order of asking within each group. A group that has
 * nothing always gets its next share, so no group can stop another and no share is too large. With a total of 0, each
 * group has one share at a time.
 */
export class Allowance {
  readonly #groups = new Map<string, Group>();
  #left: number;

  constructor(total: number) {
    this.#left = total;
  }

  ask(groupName: string, amount: number): Share {
    const group = this.#groups.get(groupName) ?? { holders: new Set(), waiters: new Set() };
    this.#groups.set(groupName, group);
    const request: Request = { amount };
    group.waiters.add(request);
    this.#serve(group);
    const release = (): void => {
      if (group.holders.delete(request)) this.#left += amount;
      else if (!group.waiters.delete(request)) return;
      for (const each of this.#groups.values()) this.#serve(each);
      if (group.holders.size === 0) this.#groups.delete(groupName);
    };
    if (group.holders.has(request)) return { release };
    const granted = new Promise<void>((resolve) => {
      request.grant = resolve;
    });
    return { granted, release };
  }

  #serve({ holders, waiters }: Group): void {
    for (const request of waiters) {
      if (holders.size > 0 && request.amount > this.#left) return;
      this.#left -= request.amount;
      waiters.delete(request);
      holders.add(request);
      request.grant?.();
    }
  }
}
