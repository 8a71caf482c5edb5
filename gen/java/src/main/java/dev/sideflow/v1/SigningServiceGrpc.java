package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Signing with a key that no host has, such as one on a hardware wallet. Each call names a run: an execution, a payout,
 * a queued payment, or an ancestor of one.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class SigningServiceGrpc {

  private SigningServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.SigningService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ListWaitingBodiesRequest,
      dev.sideflow.v1.ListWaitingBodiesResponse> getListWaitingBodiesMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListWaitingBodies",
      requestType = dev.sideflow.v1.ListWaitingBodiesRequest.class,
      responseType = dev.sideflow.v1.ListWaitingBodiesResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ListWaitingBodiesRequest,
      dev.sideflow.v1.ListWaitingBodiesResponse> getListWaitingBodiesMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ListWaitingBodiesRequest, dev.sideflow.v1.ListWaitingBodiesResponse> getListWaitingBodiesMethod;
    if ((getListWaitingBodiesMethod = SigningServiceGrpc.getListWaitingBodiesMethod) == null) {
      synchronized (SigningServiceGrpc.class) {
        if ((getListWaitingBodiesMethod = SigningServiceGrpc.getListWaitingBodiesMethod) == null) {
          SigningServiceGrpc.getListWaitingBodiesMethod = getListWaitingBodiesMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ListWaitingBodiesRequest, dev.sideflow.v1.ListWaitingBodiesResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListWaitingBodies"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListWaitingBodiesRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListWaitingBodiesResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getListWaitingBodiesMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.AddWitnessRequest,
      dev.sideflow.v1.AddWitnessResponse> getAddWitnessMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "AddWitness",
      requestType = dev.sideflow.v1.AddWitnessRequest.class,
      responseType = dev.sideflow.v1.AddWitnessResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.AddWitnessRequest,
      dev.sideflow.v1.AddWitnessResponse> getAddWitnessMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.AddWitnessRequest, dev.sideflow.v1.AddWitnessResponse> getAddWitnessMethod;
    if ((getAddWitnessMethod = SigningServiceGrpc.getAddWitnessMethod) == null) {
      synchronized (SigningServiceGrpc.class) {
        if ((getAddWitnessMethod = SigningServiceGrpc.getAddWitnessMethod) == null) {
          SigningServiceGrpc.getAddWitnessMethod = getAddWitnessMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.AddWitnessRequest, dev.sideflow.v1.AddWitnessResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "AddWitness"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AddWitnessRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AddWitnessResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getAddWitnessMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static SigningServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SigningServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SigningServiceStub>() {
        @java.lang.Override
        public SigningServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SigningServiceStub(channel, callOptions);
        }
      };
    return SigningServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static SigningServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SigningServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SigningServiceBlockingV2Stub>() {
        @java.lang.Override
        public SigningServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SigningServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return SigningServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static SigningServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SigningServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SigningServiceBlockingStub>() {
        @java.lang.Override
        public SigningServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SigningServiceBlockingStub(channel, callOptions);
        }
      };
    return SigningServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static SigningServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<SigningServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<SigningServiceFutureStub>() {
        @java.lang.Override
        public SigningServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new SigningServiceFutureStub(channel, callOptions);
        }
      };
    return SigningServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Signing with a key that no host has, such as one on a hardware wallet. Each call names a run: an execution, a payout,
   * a queued payment, or an ancestor of one.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Lists the bodies that are waiting for signatures and have not expired, in the order in which their runs began.
     * </pre>
     */
    default void listWaitingBodies(dev.sideflow.v1.ListWaitingBodiesRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListWaitingBodiesResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListWaitingBodiesMethod(), responseObserver);
    }

    /**
     * <pre>
     * Finds the body that a witness signs, and stores the witness. If that makes enough, the transaction is sent.
     * It is refused with `WITNESS_INVALID` if it signs none of the run's bodies, with `WITNESS_KEY_UNKNOWN` if the body has
     * no use for its key, and with `WITNESS_NOT_AWAITED` if the body has expired or its execution has stopped.
     * </pre>
     */
    default void addWitness(dev.sideflow.v1.AddWitnessRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AddWitnessResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getAddWitnessMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service SigningService.
   * <pre>
   * Signing with a key that no host has, such as one on a hardware wallet. Each call names a run: an execution, a payout,
   * a queued payment, or an ancestor of one.
   * </pre>
   */
  public static abstract class SigningServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return SigningServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service SigningService.
   * <pre>
   * Signing with a key that no host has, such as one on a hardware wallet. Each call names a run: an execution, a payout,
   * a queued payment, or an ancestor of one.
   * </pre>
   */
  public static final class SigningServiceStub
      extends io.grpc.stub.AbstractAsyncStub<SigningServiceStub> {
    private SigningServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SigningServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SigningServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists the bodies that are waiting for signatures and have not expired, in the order in which their runs began.
     * </pre>
     */
    public void listWaitingBodies(dev.sideflow.v1.ListWaitingBodiesRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListWaitingBodiesResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListWaitingBodiesMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Finds the body that a witness signs, and stores the witness. If that makes enough, the transaction is sent.
     * It is refused with `WITNESS_INVALID` if it signs none of the run's bodies, with `WITNESS_KEY_UNKNOWN` if the body has
     * no use for its key, and with `WITNESS_NOT_AWAITED` if the body has expired or its execution has stopped.
     * </pre>
     */
    public void addWitness(dev.sideflow.v1.AddWitnessRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AddWitnessResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getAddWitnessMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service SigningService.
   * <pre>
   * Signing with a key that no host has, such as one on a hardware wallet. Each call names a run: an execution, a payout,
   * a queued payment, or an ancestor of one.
   * </pre>
   */
  public static final class SigningServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<SigningServiceBlockingV2Stub> {
    private SigningServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SigningServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SigningServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists the bodies that are waiting for signatures and have not expired, in the order in which their runs began.
     * </pre>
     */
    public dev.sideflow.v1.ListWaitingBodiesResponse listWaitingBodies(dev.sideflow.v1.ListWaitingBodiesRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListWaitingBodiesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Finds the body that a witness signs, and stores the witness. If that makes enough, the transaction is sent.
     * It is refused with `WITNESS_INVALID` if it signs none of the run's bodies, with `WITNESS_KEY_UNKNOWN` if the body has
     * no use for its key, and with `WITNESS_NOT_AWAITED` if the body has expired or its execution has stopped.
     * </pre>
     */
    public dev.sideflow.v1.AddWitnessResponse addWitness(dev.sideflow.v1.AddWitnessRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getAddWitnessMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service SigningService.
   * <pre>
   * Signing with a key that no host has, such as one on a hardware wallet. Each call names a run: an execution, a payout,
   * a queued payment, or an ancestor of one.
   * </pre>
   */
  public static final class SigningServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<SigningServiceBlockingStub> {
    private SigningServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SigningServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SigningServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists the bodies that are waiting for signatures and have not expired, in the order in which their runs began.
     * </pre>
     */
    public dev.sideflow.v1.ListWaitingBodiesResponse listWaitingBodies(dev.sideflow.v1.ListWaitingBodiesRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListWaitingBodiesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Finds the body that a witness signs, and stores the witness. If that makes enough, the transaction is sent.
     * It is refused with `WITNESS_INVALID` if it signs none of the run's bodies, with `WITNESS_KEY_UNKNOWN` if the body has
     * no use for its key, and with `WITNESS_NOT_AWAITED` if the body has expired or its execution has stopped.
     * </pre>
     */
    public dev.sideflow.v1.AddWitnessResponse addWitness(dev.sideflow.v1.AddWitnessRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getAddWitnessMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service SigningService.
   * <pre>
   * Signing with a key that no host has, such as one on a hardware wallet. Each call names a run: an execution, a payout,
   * a queued payment, or an ancestor of one.
   * </pre>
   */
  public static final class SigningServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<SigningServiceFutureStub> {
    private SigningServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected SigningServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new SigningServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists the bodies that are waiting for signatures and have not expired, in the order in which their runs began.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ListWaitingBodiesResponse> listWaitingBodies(
        dev.sideflow.v1.ListWaitingBodiesRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListWaitingBodiesMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Finds the body that a witness signs, and stores the witness. If that makes enough, the transaction is sent.
     * It is refused with `WITNESS_INVALID` if it signs none of the run's bodies, with `WITNESS_KEY_UNKNOWN` if the body has
     * no use for its key, and with `WITNESS_NOT_AWAITED` if the body has expired or its execution has stopped.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.AddWitnessResponse> addWitness(
        dev.sideflow.v1.AddWitnessRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getAddWitnessMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_LIST_WAITING_BODIES = 0;
  private static final int METHODID_ADD_WITNESS = 1;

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
        case METHODID_LIST_WAITING_BODIES:
          serviceImpl.listWaitingBodies((dev.sideflow.v1.ListWaitingBodiesRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ListWaitingBodiesResponse>) responseObserver);
          break;
        case METHODID_ADD_WITNESS:
          serviceImpl.addWitness((dev.sideflow.v1.AddWitnessRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.AddWitnessResponse>) responseObserver);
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
          getListWaitingBodiesMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ListWaitingBodiesRequest,
              dev.sideflow.v1.ListWaitingBodiesResponse>(
                service, METHODID_LIST_WAITING_BODIES)))
        .addMethod(
          getAddWitnessMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.AddWitnessRequest,
              dev.sideflow.v1.AddWitnessResponse>(
                service, METHODID_ADD_WITNESS)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (SigningServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getListWaitingBodiesMethod())
              .addMethod(getAddWitnessMethod())
              .build();
        }
      }
    }
    return result;
  }
}
