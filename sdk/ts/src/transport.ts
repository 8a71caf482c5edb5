import type {
  DescMessage,
  DescMethod,
  DescMethodStreaming,
  DescMethodUnary,
  MessageInitShape,
  MessageShape,
} from "@bufbuild/protobuf";
import { Code, ConnectError, type StreamResponse, type Transport, type UnaryResponse } from "@connectrpc/connect";
import type { Http2SessionManager } from "@connectrpc/connect-node";
import { decodeMessage } from "../../../wire/decode.js";
import { encodeMessage } from "../../../wire/encode.js";
import { CallStream, MAX_SHARED_REQUEST_BYTES } from "./call-stream.js";
import { checkSize, type Fields, GrpcCall, pathOf } from "./grpc-call.js";
import { Patience } from "./patience.js";
import * as v1 from "./v1.js";

type HeadersInit = Parameters<Transport["unary"]>[3];

interface Reply {
  readonly response: Uint8Array;
  /** A call that shared a stream has no headers or trailers of its own. */
  readonly call?: GrpcCall;
}

/** What the kit's clients call through. Unary calls share a stream wherever they can. */
export class SidecarTransport implements Transport {
  /** Those that are closing still have results to give. */
  readonly #streams = new Set<CallStream>();
  #newest?: CallStream;

  constructor(
    private readonly sessions: Http2SessionManager,
    /** Sent with every call. */
    private readonly fields: Fields,
  ) {}

  async unary<Input extends DescMessage, Output extends DescMessage>(
    method: DescMethodUnary<Input, Output>,
    signal: AbortSignal | undefined,
    timeoutMs: number | undefined,
    header: HeadersInit,
    input: MessageInitShape<Input>,
  ): Promise<UnaryResponse<Input, Output>> {
    const patience = new Patience(signal, timeoutMs);
    patience.throwIfAborted();
    const request = encodeMessage(method.input, input);
    const reply = await this.#call(method, request, hasKey(method, input), patience, header && fieldsOf(header));
    return new UnaryReply(method, reply);
  }

  async stream<Input extends DescMessage, Output extends DescMessage>(
    method: DescMethodStreaming<Input, Output>,
    signal: AbortSignal | undefined,
    timeoutMs: number | undefined,
    header: HeadersInit,
    input: AsyncIterable<MessageInitShape<Input>>,
  ): Promise<StreamResponse<Input, Output>> {
    const call = await this.#open(method, new Patience(signal, timeoutMs), header && fieldsOf(header));
    sendAll(call, method.input, input).catch((error) => call.cancel(ConnectError.from(error, Code.Internal)));
    await call.responded;
    const message = responsesOf(call, method.output);
    return { stream: true, service: method.parent, method, header: call.header, trailer: call.trailer, message };
  }

  /** Fails the calls that are under way. */
  close(): void {
    const error = new ConnectError("connection aborted", Code.Canceled);
    for (const stream of this.#streams) stream.cancel(error);
    this.sessions.abort(error);
  }

  async #call(method: DescMethod, request: Buffer, isKeyed: boolean, patience: Patience, own?: Fields): Promise<Reply> {
    const hasOtherFields = own !== undefined && Object.keys(own).some((name) => name !== "traceparent");
    if (hasOtherFields || request.length > MAX_SHARED_REQUEST_BYTES)
      return this.#callAlone(method, request, patience, own);
    const fate = await this.#sharedStream().call(pathOf(method), request, patience, own?.traceparent);
    if (fate.kind === "answered") return fate;
    if (fate.kind === "untaken") return this.#callAlone(method, request, patience, own);
    if (!isKeyed) throw fate.error;
    return this.#callAlone(method, request, patience, own).catch((error: ConnectError) => {
      // A refusal would say that nothing was changed, but the first try may have taken effect.
      throw error.code === Code.Canceled || error.code === Code.DeadlineExceeded ? error : fate.error;
    });
  }

  async #callAlone(method: DescMethod, request: Buffer, patience: Patience, own?: Fields): Promise<Reply> {
    checkSize("request", request.length);
    const call = await this.#open(method, patience, own);
    void call.send(request);
    call.endRequests();
    const response = await call.next();
    if (response && !(await call.next())) return { response, call };
    const error = new ConnectError("A unary call must have exactly one response", Code.Unimplemented);
    call.cancel(error);
    throw error;
  }

  #sharedStream(): CallStream {
    if (this.#newest?.takesCalls) return this.#newest;
    const stream = new CallStream(this.#open(v1.CallService.method.streamCalls));
    this.#streams.add(stream);
    void stream.ended.then(() => this.#streams.delete(stream));
    this.#newest = stream;
    return stream;
  }

  #open(method: DescMethod, patience?: Patience, own?: Fields): Promise<GrpcCall> {
    return GrpcCall.open(this.sessions, method, { ...own, ...this.fields }, patience);
  }
}

/** Making headers is costly, and few callers ask for them. */
class UnaryReply<Input extends DescMessage, Output extends DescMessage> implements UnaryResponse<Input, Output> {
  readonly stream = false;
  readonly message: MessageShape<Output>;

  constructor(
    readonly method: DescMethodUnary<Input, Output>,
    private readonly reply: Reply,
  ) {
    this.message = decodeMessage(method.output, reply.response);
  }

  get service(): DescMethod["parent"] {
    return this.method.parent;
  }

  get header(): Headers {
    return this.reply.call?.header ?? new Headers();
  }

  get trailer(): Headers {
    return this.reply.call?.trailer ?? new Headers();
  }
}

/** Whether a repeat of the request finds what the first try did, if it did anything. */
function hasKey(method: DescMethod, input: object): boolean {
  const { key, runId, executionId } = input as Partial<Record<"key" | "runId" | "executionId", string>>;
  if (method === v1.WorkflowService.method.startWorkflow) return Boolean(key || runId);
  if (method === v1.TxFlowService.method.startTxFlow) return Boolean(key || executionId);
  return method === v1.PaymentService.method.sendPayment;
}

function fieldsOf(header: HeadersInit): Fields {
  return Object.fromEntries(new Headers(header));
}

async function sendAll<Schema extends DescMessage>(
  call: GrpcCall,
  schema: Schema,
  requests: AsyncIterable<MessageInitShape<Schema>>,
): Promise<void> {
  for await (const request of requests) {
    const drained = call.send(encodeMessage(schema, request));
    if (drained) await drained;
    if (!call.takesRequests) return;
  }
  call.endRequests();
}

async function* responsesOf<Schema extends DescMessage>(
  call: GrpcCall,
  schema: Schema,
): AsyncGenerator<MessageShape<Schema>> {
  try {
    for (let message = await call.next(); message; message = await call.next()) yield decodeMessage(schema, message);
  } catch (thrown) {
    const error = ConnectError.from(thrown, Code.Internal);
    call.cancel(error);
    throw error;
  }
}
