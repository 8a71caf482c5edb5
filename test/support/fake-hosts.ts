/** The `Hosts` port with plain functions in place of streams. A callback waits until its offer is attached. */
export class FakeHosts {
  #offers = new Map();
  #waiting = new Map();
  #onAttach = [];

  /** `kind` is `executor`, `handler` or `resource`. `methods` has the port's methods that the offer answers. */
  attach(kind, name, methods) {
    this.#offers.set(`${kind}:${name}`, methods);
    for (const { deliver } of [...this.#waiting.values()]) deliver();
    for (const listener of this.#onAttach) listener();
  }

  detach(kind, name) {
    this.#offers.delete(`${kind}:${name}`);
  }

  capacity({ kind, name }) {
    return this.#offers.has(`${kind}:${name}`) ? 64 : 0;
  }

  isOffered(offer) {
    return this.capacity(offer) > 0;
  }

  onAttach(listener) {
    this.#onAttach.push(listener);
  }

  onEarlyAnswer() {}

  delivery(callId) {
    return this.#waiting.get(callId);
  }

  execute = (request, call) => this.#call("executor", request.actionType, "execute", [request], call);
  handleError = (request, call) => this.#call("handler", request.handler, "handleError", [request], call);
  describe = (ref, call) => this.#call("resource", ref, "describe", [ref], call);
  sign = (request, call) => this.#call("resource", request.ref, "sign", [request], call);
  resolve = (purpose, ref, call) => this.#call("resource", ref, "resolve", [purpose, ref], call);

  #call(kind, name, method, args, { id, signal }) {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener("abort", () => {
        this.#waiting.delete(id);
        reject(signal.reason);
      });
      const deliver = () => {
        const methods = this.#offers.get(`${kind}:${name}`);
        if (!methods) return;
        this.#waiting.delete(id);
        resolve((async () => methods[method](...args))());
      };
      this.#waiting.set(id, { offer: { kind, name }, deliver });
      deliver();
    });
  }
}
