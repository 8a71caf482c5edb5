package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * The time of a `dev` sidecar, for your own tests.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class ClockServiceGrpc {

  private ClockServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.ClockService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.AdvanceClockRequest,
      dev.sideflow.v1.AdvanceClockResponse> getAdvanceClockMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "AdvanceClock",
      requestType = dev.sideflow.v1.AdvanceClockRequest.class,
      responseType = dev.sideflow.v1.AdvanceClockResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.AdvanceClockRequest,
      dev.sideflow.v1.AdvanceClockResponse> getAdvanceClockMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.AdvanceClockRequest, dev.sideflow.v1.AdvanceClockResponse> getAdvanceClockMethod;
    if ((getAdvanceClockMethod = ClockServiceGrpc.getAdvanceClockMethod) == null) {
      synchronized (ClockServiceGrpc.class) {
        if ((getAdvanceClockMethod = ClockServiceGrpc.getAdvanceClockMethod) == null) {
          ClockServiceGrpc.getAdvanceClockMethod = getAdvanceClockMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.AdvanceClockRequest, dev.sideflow.v1.AdvanceClockResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "AdvanceClock"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AdvanceClockRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AdvanceClockResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getAdvanceClockMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static ClockServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ClockServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ClockServiceStub>() {
        @java.lang.Override
        public ClockServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ClockServiceStub(channel, callOptions);
        }
      };
    return ClockServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static ClockServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ClockServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ClockServiceBlockingV2Stub>() {
        @java.lang.Override
        public ClockServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ClockServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return ClockServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static ClockServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ClockServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ClockServiceBlockingStub>() {
        @java.lang.Override
        public ClockServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ClockServiceBlockingStub(channel, callOptions);
        }
      };
    return ClockServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static ClockServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ClockServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ClockServiceFutureStub>() {
        @java.lang.Override
        public ClockServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ClockServiceFutureStub(channel, callOptions);
        }
      };
    return ClockServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * The time of a `dev` sidecar, for your own tests.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Moves the sidecar and its devnet ahead in one jump, until the sidecar stops. The timers and schedules that have
     * come due fire just after the answer. Any other sidecar refuses it with `CLOCK_FIXED`.
     * </pre>
     */
    default void advanceClock(dev.sideflow.v1.AdvanceClockRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AdvanceClockResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getAdvanceClockMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service ClockService.
   * <pre>
   * The time of a `dev` sidecar, for your own tests.
   * </pre>
   */
  public static abstract class ClockServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return ClockServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service ClockService.
   * <pre>
   * The time of a `dev` sidecar, for your own tests.
   * </pre>
   */
  public static final class ClockServiceStub
      extends io.grpc.stub.AbstractAsyncStub<ClockServiceStub> {
    private ClockServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ClockServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ClockServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Moves the sidecar and its devnet ahead in one jump, until the sidecar stops. The timers and schedules that have
     * come due fire just after the answer. Any other sidecar refuses it with `CLOCK_FIXED`.
     * </pre>
     */
    public void advanceClock(dev.sideflow.v1.AdvanceClockRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AdvanceClockResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getAdvanceClockMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service ClockService.
   * <pre>
   * The time of a `dev` sidecar, for your own tests.
   * </pre>
   */
  public static final class ClockServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<ClockServiceBlockingV2Stub> {
    private ClockServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ClockServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ClockServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Moves the sidecar and its devnet ahead in one jump, until the sidecar stops. The timers and schedules that have
     * come due fire just after the answer. Any other sidecar refuses it with `CLOCK_FIXED`.
     * </pre>
     */
    public dev.sideflow.v1.AdvanceClockResponse advanceClock(dev.sideflow.v1.AdvanceClockRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getAdvanceClockMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service ClockService.
   * <pre>
   * The time of a `dev` sidecar, for your own tests.
   * </pre>
   */
  public static final class ClockServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<ClockServiceBlockingStub> {
    private ClockServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ClockServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ClockServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Moves the sidecar and its devnet ahead in one jump, until the sidecar stops. The timers and schedules that have
     * come due fire just after the answer. Any other sidecar refuses it with `CLOCK_FIXED`.
     * </pre>
     */
    public dev.sideflow.v1.AdvanceClockResponse advanceClock(dev.sideflow.v1.AdvanceClockRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getAdvanceClockMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service ClockService.
   * <pre>
   * The time of a `dev` sidecar, for your own tests.
   * </pre>
   */
  public static final class ClockServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<ClockServiceFutureStub> {
    private ClockServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ClockServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ClockServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Moves the sidecar and its devnet ahead in one jump, until the sidecar stops. The timers and schedules that have
     * come due fire just after the answer. Any other sidecar refuses it with `CLOCK_FIXED`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.AdvanceClockResponse> advanceClock(
        dev.sideflow.v1.AdvanceClockRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getAdvanceClockMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_ADVANCE_CLOCK = 0;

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
        case METHODID_ADVANCE_CLOCK:
          serviceImpl.advanceClock((dev.sideflow.v1.AdvanceClockRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.AdvanceClockResponse>) responseObserver);
          break;
        default:
          throw new AssertionError();
      }
    }

    @java.lang.Override
    @java.lang.SuppressWarnings("unchecked")
    public io.grpc.stub.StreamObserver<Req> invoke(
        io.grpc.stub.StreamObserver<Resp> responseObserver) {
      switch (methodId) {
        default:
          throw new AssertionError();
      }
    }
  }

  public static final io.grpc.ServerServiceDefinition bindService(AsyncService service) {
    return io.grpc.ServerServiceDefinition.builder(getServiceDescriptor())
        .addMethod(
          getAdvanceClockMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.AdvanceClockRequest,
              dev.sideflow.v1.AdvanceClockResponse>(
                service, METHODID_ADVANCE_CLOCK)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (ClockServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getAdvanceClockMethod())
              .build();
        }
      }
    }
    return result;
  }
}
