package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Lets many unary calls share one stream, which costs both sides far less than a call of its own for each. The kits use
 * it underneath their clients. It is served on the gRPC port.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class CallServiceGrpc {

  private CallServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.CallService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.StreamCallsRequest,
      dev.sideflow.v1.StreamCallsResponse> getStreamCallsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "StreamCalls",
      requestType = dev.sideflow.v1.StreamCallsRequest.class,
      responseType = dev.sideflow.v1.StreamCallsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.BIDI_STREAMING)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.StreamCallsRequest,
      dev.sideflow.v1.StreamCallsResponse> getStreamCallsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.StreamCallsRequest, dev.sideflow.v1.StreamCallsResponse> getStreamCallsMethod;
    if ((getStreamCallsMethod = CallServiceGrpc.getStreamCallsMethod) == null) {
      synchronized (CallServiceGrpc.class) {
        if ((getStreamCallsMethod = CallServiceGrpc.getStreamCallsMethod) == null) {
          CallServiceGrpc.getStreamCallsMethod = getStreamCallsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.StreamCallsRequest, dev.sideflow.v1.StreamCallsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.BIDI_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "StreamCalls"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StreamCallsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StreamCallsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getStreamCallsMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static CallServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<CallServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<CallServiceStub>() {
        @java.lang.Override
        public CallServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new CallServiceStub(channel, callOptions);
        }
      };
    return CallServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static CallServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<CallServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<CallServiceBlockingV2Stub>() {
        @java.lang.Override
        public CallServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new CallServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return CallServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static CallServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<CallServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<CallServiceBlockingStub>() {
        @java.lang.Override
        public CallServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new CallServiceBlockingStub(channel, callOptions);
        }
      };
    return CallServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static CallServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<CallServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<CallServiceFutureStub>() {
        @java.lang.Override
        public CallServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new CallServiceFutureStub(channel, callOptions);
        }
      };
    return CallServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Lets many unary calls share one stream, which costs both sides far less than a call of its own for each. The kits use
   * it underneath their clients. It is served on the gRPC port.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Carries calls of any unary method of `sideflow.v1`, and gives each result as soon as it is ready, in any order. Each
     * call is authorised, limited, traced and answered just as if it had been made by itself.
     * Opening the stream needs a token of any role. A client may send calls at once, and must read while it writes: the
     * sidecar stops reading from a client that leaves its results unread. When the client ends its side, the calls under
     * way finish and the stream ends. When it cancels the stream, they are cancelled. A kit opens the stream at the first
     * call, ends its side within ten seconds of its last result, and lets no idle stream keep its process alive.
     * A kit makes a plain unary call in these cases, with the time that the call has left:
     * 1. The request is over 256 KiB, or the call has headers or options that `Call` has no field for.
     * 2. The sidecar did not take the call, so that even one with no key is safe to send. Either `closing` says so, or the
     * stream ended before its first response with `UNIMPLEMENTED`, `UNAUTHENTICATED`, `PERMISSION_DENIED` or the code
     * `OVERLOADED`.
     * 3. The stream ended in any other way before the call's result, and the request has a key: `StartWorkflow` with `key`
     * or `run_id`, `StartTxFlow` with `key` or `execution_id`, or `SendPayment`. The call is repeated once. If the repeat
     * fails, other than by the caller's own deadline or cancellation, the caller gets `UNAVAILABLE`, since the first try may
     * have taken effect.
     * Any other call that is left without a result fails with `UNAVAILABLE`, and may or may not have taken effect.
     * </pre>
     */
    default io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamCallsRequest> streamCalls(
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamCallsResponse> responseObserver) {
      return io.grpc.stub.ServerCalls.asyncUnimplementedStreamingCall(getStreamCallsMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service CallService.
   * <pre>
   * Lets many unary calls share one stream, which costs both sides far less than a call of its own for each. The kits use
   * it underneath their clients. It is served on the gRPC port.
   * </pre>
   */
  public static abstract class CallServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return CallServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service CallService.
   * <pre>
   * Lets many unary calls share one stream, which costs both sides far less than a call of its own for each. The kits use
   * it underneath their clients. It is served on the gRPC port.
   * </pre>
   */
  public static final class CallServiceStub
      extends io.grpc.stub.AbstractAsyncStub<CallServiceStub> {
    private CallServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected CallServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new CallServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Carries calls of any unary method of `sideflow.v1`, and gives each result as soon as it is ready, in any order. Each
     * call is authorised, limited, traced and answered just as if it had been made by itself.
     * Opening the stream needs a token of any role. A client may send calls at once, and must read while it writes: the
     * sidecar stops reading from a client that leaves its results unread. When the client ends its side, the calls under
     * way finish and the stream ends. When it cancels the stream, they are cancelled. A kit opens the stream at the first
     * call, ends its side within ten seconds of its last result, and lets no idle stream keep its process alive.
     * A kit makes a plain unary call in these cases, with the time that the call has left:
     * 1. The request is over 256 KiB, or the call has headers or options that `Call` has no field for.
     * 2. The sidecar did not take the call, so that even one with no key is safe to send. Either `closing` says so, or the
     * stream ended before its first response with `UNIMPLEMENTED`, `UNAUTHENTICATED`, `PERMISSION_DENIED` or the code
     * `OVERLOADED`.
     * 3. The stream ended in any other way before the call's result, and the request has a key: `StartWorkflow` with `key`
     * or `run_id`, `StartTxFlow` with `key` or `execution_id`, or `SendPayment`. The call is repeated once. If the repeat
     * fails, other than by the caller's own deadline or cancellation, the caller gets `UNAVAILABLE`, since the first try may
     * have taken effect.
     * Any other call that is left without a result fails with `UNAVAILABLE`, and may or may not have taken effect.
     * </pre>
     */
    public io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamCallsRequest> streamCalls(
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamCallsResponse> responseObserver) {
      return io.grpc.stub.ClientCalls.asyncBidiStreamingCall(
          getChannel().newCall(getStreamCallsMethod(), getCallOptions()), responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service CallService.
   * <pre>
   * Lets many unary calls share one stream, which costs both sides far less than a call of its own for each. The kits use
   * it underneath their clients. It is served on the gRPC port.
   * </pre>
   */
  public static final class CallServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<CallServiceBlockingV2Stub> {
    private CallServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected CallServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new CallServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Carries calls of any unary method of `sideflow.v1`, and gives each result as soon as it is ready, in any order. Each
     * call is authorised, limited, traced and answered just as if it had been made by itself.
     * Opening the stream needs a token of any role. A client may send calls at once, and must read while it writes: the
     * sidecar stops reading from a client that leaves its results unread. When the client ends its side, the calls under
     * way finish and the stream ends. When it cancels the stream, they are cancelled. A kit opens the stream at the first
     * call, ends its side within ten seconds of its last result, and lets no idle stream keep its process alive.
     * A kit makes a plain unary call in these cases, with the time that the call has left:
     * 1. The request is over 256 KiB, or the call has headers or options that `Call` has no field for.
     * 2. The sidecar did not take the call, so that even one with no key is safe to send. Either `closing` says so, or the
     * stream ended before its first response with `UNIMPLEMENTED`, `UNAUTHENTICATED`, `PERMISSION_DENIED` or the code
     * `OVERLOADED`.
     * 3. The stream ended in any other way before the call's result, and the request has a key: `StartWorkflow` with `key`
     * or `run_id`, `StartTxFlow` with `key` or `execution_id`, or `SendPayment`. The call is repeated once. If the repeat
     * fails, other than by the caller's own deadline or cancellation, the caller gets `UNAVAILABLE`, since the first try may
     * have taken effect.
     * Any other call that is left without a result fails with `UNAVAILABLE`, and may or may not have taken effect.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<dev.sideflow.v1.StreamCallsRequest, dev.sideflow.v1.StreamCallsResponse>
        streamCalls() {
      return io.grpc.stub.ClientCalls.blockingBidiStreamingCall(
          getChannel(), getStreamCallsMethod(), getCallOptions());
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service CallService.
   * <pre>
   * Lets many unary calls share one stream, which costs both sides far less than a call of its own for each. The kits use
   * it underneath their clients. It is served on the gRPC port.
   * </pre>
   */
  public static final class CallServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<CallServiceBlockingStub> {
    private CallServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected CallServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new CallServiceBlockingStub(channel, callOptions);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service CallService.
   * <pre>
   * Lets many unary calls share one stream, which costs both sides far less than a call of its own for each. The kits use
   * it underneath their clients. It is served on the gRPC port.
   * </pre>
   */
  public static final class CallServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<CallServiceFutureStub> {
    private CallServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected CallServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new CallServiceFutureStub(channel, callOptions);
    }
  }

  private static final int METHODID_STREAM_CALLS = 0;

  private static final class MethodHandlers<Req, Resp> implements
      io.grpc.stub.ServerCalls.UnaryMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ServerStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.ClientStreamingMethod<Req, Resp>,
      io.grpc.stub.ServerCalls.BidiStreamingMethod<Req, Resp> {
    private final AsyncService serviceImpl;
    private final int methodId;

    MethodHandlers(AsyncService serviceImpl, int methodId) {
      this.serviceImpl = serviceImpl;
      this.methodId = methodId;
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public void invoke(Req request, io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        default:
          throw new AssertionError();
      }
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public io.grpc.stub.StreamObserver<Req> invoke(
        io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        case METHODID_STREAM_CALLS:
          return (io.grpc.stub.StreamObserver<Req>) serviceImpl.streamCalls(
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamCallsResponse>) responseObserver);
        default:
          throw new AssertionError();
      }
    }
  }

  public static final io.grpc.ServerServiceDefinition bindService(AsyncService service) {
    return io.grpc.ServerServiceDefinition.builder(getServiceDescriptor())
        .addMethod(
          getStreamCallsMethod(),
          io.grpc.stub.ServerCalls.asyncBidiStreamingCall(
            new MethodHandlers<
              dev.sideflow.v1.StreamCallsRequest,
              dev.sideflow.v1.StreamCallsResponse>(
                service, METHODID_STREAM_CALLS)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (CallServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getStreamCallsMethod())
              .build();
        }
      }
    }
    return result;
  }
}
