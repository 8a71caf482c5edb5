package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * What a wallet holds, what has moved through it, and where a payment is.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class BooksServiceGrpc {

  private BooksServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.BooksService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetBalanceRequest,
      dev.sideflow.v1.GetBalanceResponse> getGetBalanceMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetBalance",
      requestType = dev.sideflow.v1.GetBalanceRequest.class,
      responseType = dev.sideflow.v1.GetBalanceResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetBalanceRequest,
      dev.sideflow.v1.GetBalanceResponse> getGetBalanceMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetBalanceRequest, dev.sideflow.v1.GetBalanceResponse> getGetBalanceMethod;
    if ((getGetBalanceMethod = BooksServiceGrpc.getGetBalanceMethod) == null) {
      synchronized (BooksServiceGrpc.class) {
        if ((getGetBalanceMethod = BooksServiceGrpc.getGetBalanceMethod) == null) {
          BooksServiceGrpc.getGetBalanceMethod = getGetBalanceMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetBalanceRequest, dev.sideflow.v1.GetBalanceResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetBalance"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetBalanceRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetBalanceResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetBalanceMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.StreamStatementRequest,
      dev.sideflow.v1.StreamStatementResponse> getStreamStatementMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "StreamStatement",
      requestType = dev.sideflow.v1.StreamStatementRequest.class,
      responseType = dev.sideflow.v1.StreamStatementResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.StreamStatementRequest,
      dev.sideflow.v1.StreamStatementResponse> getStreamStatementMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.StreamStatementRequest, dev.sideflow.v1.StreamStatementResponse> getStreamStatementMethod;
    if ((getStreamStatementMethod = BooksServiceGrpc.getStreamStatementMethod) == null) {
      synchronized (BooksServiceGrpc.class) {
        if ((getStreamStatementMethod = BooksServiceGrpc.getStreamStatementMethod) == null) {
          BooksServiceGrpc.getStreamStatementMethod = getStreamStatementMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.StreamStatementRequest, dev.sideflow.v1.StreamStatementResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "StreamStatement"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StreamStatementRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StreamStatementResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getStreamStatementMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.FindPaymentsRequest,
      dev.sideflow.v1.FindPaymentsResponse> getFindPaymentsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "FindPayments",
      requestType = dev.sideflow.v1.FindPaymentsRequest.class,
      responseType = dev.sideflow.v1.FindPaymentsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.FindPaymentsRequest,
      dev.sideflow.v1.FindPaymentsResponse> getFindPaymentsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.FindPaymentsRequest, dev.sideflow.v1.FindPaymentsResponse> getFindPaymentsMethod;
    if ((getFindPaymentsMethod = BooksServiceGrpc.getFindPaymentsMethod) == null) {
      synchronized (BooksServiceGrpc.class) {
        if ((getFindPaymentsMethod = BooksServiceGrpc.getFindPaymentsMethod) == null) {
          BooksServiceGrpc.getFindPaymentsMethod = getFindPaymentsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.FindPaymentsRequest, dev.sideflow.v1.FindPaymentsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "FindPayments"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.FindPaymentsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.FindPaymentsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getFindPaymentsMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static BooksServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<BooksServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<BooksServiceStub>() {
        @java.lang.Override
        public BooksServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new BooksServiceStub(channel, callOptions);
        }
      };
    return BooksServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static BooksServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<BooksServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<BooksServiceBlockingV2Stub>() {
        @java.lang.Override
        public BooksServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new BooksServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return BooksServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static BooksServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<BooksServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<BooksServiceBlockingStub>() {
        @java.lang.Override
        public BooksServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new BooksServiceBlockingStub(channel, callOptions);
        }
      };
    return BooksServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static BooksServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<BooksServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<BooksServiceFutureStub>() {
        @java.lang.Override
        public BooksServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new BooksServiceFutureStub(channel, callOptions);
        }
      };
    return BooksServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * What a wallet holds, what has moved through it, and where a payment is.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Gives what a wallet holds at the backend's tip, and what Sideflow's own payments mean for that.
     * </pre>
     */
    default void getBalance(dev.sideflow.v1.GetBalanceRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetBalanceResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetBalanceMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives every movement of a wallet in a period, oldest first, whoever made it. The amounts, less the fees, add up to the
     * change in its balance. A stream that ends in an error is incomplete.
     * </pre>
     */
    default void streamStatement(dev.sideflow.v1.StreamStatementRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamStatementResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getStreamStatementMethod(), responseObserver);
    }

    /**
     * <pre>
     * Finds payments by an item's id, a recipient's address or a transaction's hash, newest first. It does not ask the chain.
     * </pre>
     */
    default void findPayments(dev.sideflow.v1.FindPaymentsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.FindPaymentsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getFindPaymentsMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service BooksService.
   * <pre>
   * What a wallet holds, what has moved through it, and where a payment is.
   * </pre>
   */
  public static abstract class BooksServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return BooksServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service BooksService.
   * <pre>
   * What a wallet holds, what has moved through it, and where a payment is.
   * </pre>
   */
  public static final class BooksServiceStub
      extends io.grpc.stub.AbstractAsyncStub<BooksServiceStub> {
    private BooksServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected BooksServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new BooksServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Gives what a wallet holds at the backend's tip, and what Sideflow's own payments mean for that.
     * </pre>
     */
    public void getBalance(dev.sideflow.v1.GetBalanceRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetBalanceResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetBalanceMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives every movement of a wallet in a period, oldest first, whoever made it. The amounts, less the fees, add up to the
     * change in its balance. A stream that ends in an error is incomplete.
     * </pre>
     */
    public void streamStatement(dev.sideflow.v1.StreamStatementRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamStatementResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncServerStreamingCall(
          getChannel().newCall(getStreamStatementMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Finds payments by an item's id, a recipient's address or a transaction's hash, newest first. It does not ask the chain.
     * </pre>
     */
    public void findPayments(dev.sideflow.v1.FindPaymentsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.FindPaymentsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getFindPaymentsMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service BooksService.
   * <pre>
   * What a wallet holds, what has moved through it, and where a payment is.
   * </pre>
   */
  public static final class BooksServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<BooksServiceBlockingV2Stub> {
    private BooksServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected BooksServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new BooksServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Gives what a wallet holds at the backend's tip, and what Sideflow's own payments mean for that.
     * </pre>
     */
    public dev.sideflow.v1.GetBalanceResponse getBalance(dev.sideflow.v1.GetBalanceRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetBalanceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives every movement of a wallet in a period, oldest first, whoever made it. The amounts, less the fees, add up to the
     * change in its balance. A stream that ends in an error is incomplete.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<?, dev.sideflow.v1.StreamStatementResponse>
        streamStatement(dev.sideflow.v1.StreamStatementRequest request) {
      return io.grpc.stub.ClientCalls.blockingV2ServerStreamingCall(
          getChannel(), getStreamStatementMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Finds payments by an item's id, a recipient's address or a transaction's hash, newest first. It does not ask the chain.
     * </pre>
     */
    public dev.sideflow.v1.FindPaymentsResponse findPayments(dev.sideflow.v1.FindPaymentsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getFindPaymentsMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service BooksService.
   * <pre>
   * What a wallet holds, what has moved through it, and where a payment is.
   * </pre>
   */
  public static final class BooksServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<BooksServiceBlockingStub> {
    private BooksServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected BooksServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new BooksServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Gives what a wallet holds at the backend's tip, and what Sideflow's own payments mean for that.
     * </pre>
     */
    public dev.sideflow.v1.GetBalanceResponse getBalance(dev.sideflow.v1.GetBalanceRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetBalanceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives every movement of a wallet in a period, oldest first, whoever made it. The amounts, less the fees, add up to the
     * change in its balance. A stream that ends in an error is incomplete.
     * </pre>
     */
    public java.util.Iterator<dev.sideflow.v1.StreamStatementResponse> streamStatement(
        dev.sideflow.v1.StreamStatementRequest request) {
      return io.grpc.stub.ClientCalls.blockingServerStreamingCall(
          getChannel(), getStreamStatementMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Finds payments by an item's id, a recipient's address or a transaction's hash, newest first. It does not ask the chain.
     * </pre>
     */
    public dev.sideflow.v1.FindPaymentsResponse findPayments(dev.sideflow.v1.FindPaymentsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getFindPaymentsMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service BooksService.
   * <pre>
   * What a wallet holds, what has moved through it, and where a payment is.
   * </pre>
   */
  public static final class BooksServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<BooksServiceFutureStub> {
    private BooksServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected BooksServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new BooksServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Gives what a wallet holds at the backend's tip, and what Sideflow's own payments mean for that.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetBalanceResponse> getBalance(
        dev.sideflow.v1.GetBalanceRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetBalanceMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Finds payments by an item's id, a recipient's address or a transaction's hash, newest first. It does not ask the chain.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.FindPaymentsResponse> findPayments(
        dev.sideflow.v1.FindPaymentsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getFindPaymentsMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_GET_BALANCE = 0;
  private static final int METHODID_STREAM_STATEMENT = 1;
  private static final int METHODID_FIND_PAYMENTS = 2;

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
        case METHODID_GET_BALANCE:
          serviceImpl.getBalance((dev.sideflow.v1.GetBalanceRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetBalanceResponse>) responseObserver);
          break;
        case METHODID_STREAM_STATEMENT:
          serviceImpl.streamStatement((dev.sideflow.v1.StreamStatementRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamStatementResponse>) responseObserver);
          break;
        case METHODID_FIND_PAYMENTS:
          serviceImpl.findPayments((dev.sideflow.v1.FindPaymentsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.FindPaymentsResponse>) responseObserver);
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
          getGetBalanceMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetBalanceRequest,
              dev.sideflow.v1.GetBalanceResponse>(
                service, METHODID_GET_BALANCE)))
        .addMethod(
          getStreamStatementMethod(),
          io.grpc.stub.ServerCalls.asyncServerStreamingCall(
            new MethodHandlers<
              dev.sideflow.v1.StreamStatementRequest,
              dev.sideflow.v1.StreamStatementResponse>(
                service, METHODID_STREAM_STATEMENT)))
        .addMethod(
          getFindPaymentsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.FindPaymentsRequest,
              dev.sideflow.v1.FindPaymentsResponse>(
                service, METHODID_FIND_PAYMENTS)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (BooksServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getGetBalanceMethod())
              .addMethod(getStreamStatementMethod())
              .addMethod(getFindPaymentsMethod())
              .build();
        }
      }
    }
    return result;
  }
}
