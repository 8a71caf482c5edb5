package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * TxFlows: ordered Cardano transactions that are built, signed by a host, submitted and confirmed.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class TxFlowServiceGrpc {

  private TxFlowServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.TxFlowService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.RegisterTxFlowRequest,
      dev.sideflow.v1.RegisterTxFlowResponse> getRegisterTxFlowMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "RegisterTxFlow",
      requestType = dev.sideflow.v1.RegisterTxFlowRequest.class,
      responseType = dev.sideflow.v1.RegisterTxFlowResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.RegisterTxFlowRequest,
      dev.sideflow.v1.RegisterTxFlowResponse> getRegisterTxFlowMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.RegisterTxFlowRequest, dev.sideflow.v1.RegisterTxFlowResponse> getRegisterTxFlowMethod;
    if ((getRegisterTxFlowMethod = TxFlowServiceGrpc.getRegisterTxFlowMethod) == null) {
      synchronized (TxFlowServiceGrpc.class) {
        if ((getRegisterTxFlowMethod = TxFlowServiceGrpc.getRegisterTxFlowMethod) == null) {
          TxFlowServiceGrpc.getRegisterTxFlowMethod = getRegisterTxFlowMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.RegisterTxFlowRequest, dev.sideflow.v1.RegisterTxFlowResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "RegisterTxFlow"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RegisterTxFlowRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RegisterTxFlowResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getRegisterTxFlowMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ParseTxFlowRequest,
      dev.sideflow.v1.ParseTxFlowResponse> getParseTxFlowMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ParseTxFlow",
      requestType = dev.sideflow.v1.ParseTxFlowRequest.class,
      responseType = dev.sideflow.v1.ParseTxFlowResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ParseTxFlowRequest,
      dev.sideflow.v1.ParseTxFlowResponse> getParseTxFlowMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ParseTxFlowRequest, dev.sideflow.v1.ParseTxFlowResponse> getParseTxFlowMethod;
    if ((getParseTxFlowMethod = TxFlowServiceGrpc.getParseTxFlowMethod) == null) {
      synchronized (TxFlowServiceGrpc.class) {
        if ((getParseTxFlowMethod = TxFlowServiceGrpc.getParseTxFlowMethod) == null) {
          TxFlowServiceGrpc.getParseTxFlowMethod = getParseTxFlowMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ParseTxFlowRequest, dev.sideflow.v1.ParseTxFlowResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ParseTxFlow"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ParseTxFlowRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ParseTxFlowResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getParseTxFlowMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.PreflightTxFlowRequest,
      dev.sideflow.v1.PreflightTxFlowResponse> getPreflightTxFlowMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "PreflightTxFlow",
      requestType = dev.sideflow.v1.PreflightTxFlowRequest.class,
      responseType = dev.sideflow.v1.PreflightTxFlowResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.PreflightTxFlowRequest,
      dev.sideflow.v1.PreflightTxFlowResponse> getPreflightTxFlowMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.PreflightTxFlowRequest, dev.sideflow.v1.PreflightTxFlowResponse> getPreflightTxFlowMethod;
    if ((getPreflightTxFlowMethod = TxFlowServiceGrpc.getPreflightTxFlowMethod) == null) {
      synchronized (TxFlowServiceGrpc.class) {
        if ((getPreflightTxFlowMethod = TxFlowServiceGrpc.getPreflightTxFlowMethod) == null) {
          TxFlowServiceGrpc.getPreflightTxFlowMethod = getPreflightTxFlowMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.PreflightTxFlowRequest, dev.sideflow.v1.PreflightTxFlowResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "PreflightTxFlow"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.PreflightTxFlowRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.PreflightTxFlowResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getPreflightTxFlowMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.StartTxFlowRequest,
      dev.sideflow.v1.StartTxFlowResponse> getStartTxFlowMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "StartTxFlow",
      requestType = dev.sideflow.v1.StartTxFlowRequest.class,
      responseType = dev.sideflow.v1.StartTxFlowResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.StartTxFlowRequest,
      dev.sideflow.v1.StartTxFlowResponse> getStartTxFlowMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.StartTxFlowRequest, dev.sideflow.v1.StartTxFlowResponse> getStartTxFlowMethod;
    if ((getStartTxFlowMethod = TxFlowServiceGrpc.getStartTxFlowMethod) == null) {
      synchronized (TxFlowServiceGrpc.class) {
        if ((getStartTxFlowMethod = TxFlowServiceGrpc.getStartTxFlowMethod) == null) {
          TxFlowServiceGrpc.getStartTxFlowMethod = getStartTxFlowMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.StartTxFlowRequest, dev.sideflow.v1.StartTxFlowResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "StartTxFlow"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StartTxFlowRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StartTxFlowResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getStartTxFlowMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetExecutionRequest,
      dev.sideflow.v1.GetExecutionResponse> getGetExecutionMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetExecution",
      requestType = dev.sideflow.v1.GetExecutionRequest.class,
      responseType = dev.sideflow.v1.GetExecutionResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetExecutionRequest,
      dev.sideflow.v1.GetExecutionResponse> getGetExecutionMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetExecutionRequest, dev.sideflow.v1.GetExecutionResponse> getGetExecutionMethod;
    if ((getGetExecutionMethod = TxFlowServiceGrpc.getGetExecutionMethod) == null) {
      synchronized (TxFlowServiceGrpc.class) {
        if ((getGetExecutionMethod = TxFlowServiceGrpc.getGetExecutionMethod) == null) {
          TxFlowServiceGrpc.getGetExecutionMethod = getGetExecutionMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetExecutionRequest, dev.sideflow.v1.GetExecutionResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetExecution"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetExecutionRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetExecutionResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetExecutionMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetChainTipRequest,
      dev.sideflow.v1.GetChainTipResponse> getGetChainTipMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetChainTip",
      requestType = dev.sideflow.v1.GetChainTipRequest.class,
      responseType = dev.sideflow.v1.GetChainTipResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetChainTipRequest,
      dev.sideflow.v1.GetChainTipResponse> getGetChainTipMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetChainTipRequest, dev.sideflow.v1.GetChainTipResponse> getGetChainTipMethod;
    if ((getGetChainTipMethod = TxFlowServiceGrpc.getGetChainTipMethod) == null) {
      synchronized (TxFlowServiceGrpc.class) {
        if ((getGetChainTipMethod = TxFlowServiceGrpc.getGetChainTipMethod) == null) {
          TxFlowServiceGrpc.getGetChainTipMethod = getGetChainTipMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetChainTipRequest, dev.sideflow.v1.GetChainTipResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetChainTip"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetChainTipRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetChainTipResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetChainTipMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetWalletRequest,
      dev.sideflow.v1.GetWalletResponse> getGetWalletMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetWallet",
      requestType = dev.sideflow.v1.GetWalletRequest.class,
      responseType = dev.sideflow.v1.GetWalletResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetWalletRequest,
      dev.sideflow.v1.GetWalletResponse> getGetWalletMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetWalletRequest, dev.sideflow.v1.GetWalletResponse> getGetWalletMethod;
    if ((getGetWalletMethod = TxFlowServiceGrpc.getGetWalletMethod) == null) {
      synchronized (TxFlowServiceGrpc.class) {
        if ((getGetWalletMethod = TxFlowServiceGrpc.getGetWalletMethod) == null) {
          TxFlowServiceGrpc.getGetWalletMethod = getGetWalletMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetWalletRequest, dev.sideflow.v1.GetWalletResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetWallet"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetWalletRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetWalletResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetWalletMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static TxFlowServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<TxFlowServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<TxFlowServiceStub>() {
        @java.lang.Override
        public TxFlowServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new TxFlowServiceStub(channel, callOptions);
        }
      };
    return TxFlowServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static TxFlowServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<TxFlowServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<TxFlowServiceBlockingV2Stub>() {
        @java.lang.Override
        public TxFlowServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new TxFlowServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return TxFlowServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static TxFlowServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<TxFlowServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<TxFlowServiceBlockingStub>() {
        @java.lang.Override
        public TxFlowServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new TxFlowServiceBlockingStub(channel, callOptions);
        }
      };
    return TxFlowServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static TxFlowServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<TxFlowServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<TxFlowServiceFutureStub>() {
        @java.lang.Override
        public TxFlowServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new TxFlowServiceFutureStub(channel, callOptions);
        }
      };
    return TxFlowServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * TxFlows: ordered Cardano transactions that are built, signed by a host, submitted and confirmed.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Stores a document by its content, and points its `metadata.name` at it. Executions under way keep their own.
     * </pre>
     */
    default void registerTxFlow(dev.sideflow.v1.RegisterTxFlowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RegisterTxFlowResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getRegisterTxFlowMethod(), responseObserver);
    }

    /**
     * <pre>
     * Checks a document by itself, with no bindings and no policy.
     * </pre>
     */
    default void parseTxFlow(dev.sideflow.v1.ParseTxFlowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ParseTxFlowResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getParseTxFlowMethod(), responseObserver);
    }

    /**
     * <pre>
     * Compiles a flow with its bindings under the sidecar's policy and catalog. It does not look at the chain.
     * </pre>
     */
    default void preflightTxFlow(dev.sideflow.v1.PreflightTxFlowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.PreflightTxFlowResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getPreflightTxFlowMethod(), responseObserver);
    }

    /**
     * <pre>
     * Starts an execution. Repeating the request with its key or id gives the same execution and sends nothing more.
     * A request that is refused stores nothing, and gives a `FAILED` result that says why.
     * </pre>
     */
    default void startTxFlow(dev.sideflow.v1.StartTxFlowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StartTxFlowResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getStartTxFlowMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives an execution's result and attempts as they stand.
     * </pre>
     */
    default void getExecution(dev.sideflow.v1.GetExecutionRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetExecutionResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetExecutionMethod(), responseObserver);
    }

    /**
     * <pre>
     * Asks the chain backend for its newest block, from which an attempt's depth and its time to expiry follow. It is
     * refused with `TXFLOW_NO_CHAIN_BACKEND` if there is no backend, and `CHAIN_UNAVAILABLE` if that cannot be read.
     * </pre>
     */
    default void getChainTip(dev.sideflow.v1.GetChainTipRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetChainTipResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetChainTipMethod(), responseObserver);
    }

    /**
     * <pre>
     * Asks a host to describe a reference, and the backend what its address holds. Nothing is signed. It is refused as
     * `GetChainTip` is, with `WALLET_UNAVAILABLE` if no host can answer, and `WALLET_REFUSED` if the reference is no wallet.
     * </pre>
     */
    default void getWallet(dev.sideflow.v1.GetWalletRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetWalletResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetWalletMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service TxFlowService.
   * <pre>
   * TxFlows: ordered Cardano transactions that are built, signed by a host, submitted and confirmed.
   * </pre>
   */
  public static abstract class TxFlowServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return TxFlowServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service TxFlowService.
   * <pre>
   * TxFlows: ordered Cardano transactions that are built, signed by a host, submitted and confirmed.
   * </pre>
   */
  public static final class TxFlowServiceStub
      extends io.grpc.stub.AbstractAsyncStub<TxFlowServiceStub> {
    private TxFlowServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected TxFlowServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new TxFlowServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a document by its content, and points its `metadata.name` at it. Executions under way keep their own.
     * </pre>
     */
    public void registerTxFlow(dev.sideflow.v1.RegisterTxFlowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RegisterTxFlowResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getRegisterTxFlowMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Checks a document by itself, with no bindings and no policy.
     * </pre>
     */
    public void parseTxFlow(dev.sideflow.v1.ParseTxFlowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ParseTxFlowResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getParseTxFlowMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Compiles a flow with its bindings under the sidecar's policy and catalog. It does not look at the chain.
     * </pre>
     */
    public void preflightTxFlow(dev.sideflow.v1.PreflightTxFlowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.PreflightTxFlowResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getPreflightTxFlowMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Starts an execution. Repeating the request with its key or id gives the same execution and sends nothing more.
     * A request that is refused stores nothing, and gives a `FAILED` result that says why.
     * </pre>
     */
    public void startTxFlow(dev.sideflow.v1.StartTxFlowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StartTxFlowResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getStartTxFlowMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives an execution's result and attempts as they stand.
     * </pre>
     */
    public void getExecution(dev.sideflow.v1.GetExecutionRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetExecutionResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetExecutionMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Asks the chain backend for its newest block, from which an attempt's depth and its time to expiry follow. It is
     * refused with `TXFLOW_NO_CHAIN_BACKEND` if there is no backend, and `CHAIN_UNAVAILABLE` if that cannot be read.
     * </pre>
     */
    public void getChainTip(dev.sideflow.v1.GetChainTipRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetChainTipResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetChainTipMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Asks a host to describe a reference, and the backend what its address holds. Nothing is signed. It is refused as
     * `GetChainTip` is, with `WALLET_UNAVAILABLE` if no host can answer, and `WALLET_REFUSED` if the reference is no wallet.
     * </pre>
     */
    public void getWallet(dev.sideflow.v1.GetWalletRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetWalletResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetWalletMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service TxFlowService.
   * <pre>
   * TxFlows: ordered Cardano transactions that are built, signed by a host, submitted and confirmed.
   * </pre>
   */
  public static final class TxFlowServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<TxFlowServiceBlockingV2Stub> {
    private TxFlowServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected TxFlowServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new TxFlowServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a document by its content, and points its `metadata.name` at it. Executions under way keep their own.
     * </pre>
     */
    public dev.sideflow.v1.RegisterTxFlowResponse registerTxFlow(dev.sideflow.v1.RegisterTxFlowRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getRegisterTxFlowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Checks a document by itself, with no bindings and no policy.
     * </pre>
     */
    public dev.sideflow.v1.ParseTxFlowResponse parseTxFlow(dev.sideflow.v1.ParseTxFlowRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getParseTxFlowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Compiles a flow with its bindings under the sidecar's policy and catalog. It does not look at the chain.
     * </pre>
     */
    public dev.sideflow.v1.PreflightTxFlowResponse preflightTxFlow(dev.sideflow.v1.PreflightTxFlowRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getPreflightTxFlowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Starts an execution. Repeating the request with its key or id gives the same execution and sends nothing more.
     * A request that is refused stores nothing, and gives a `FAILED` result that says why.
     * </pre>
     */
    public dev.sideflow.v1.StartTxFlowResponse startTxFlow(dev.sideflow.v1.StartTxFlowRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getStartTxFlowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives an execution's result and attempts as they stand.
     * </pre>
     */
    public dev.sideflow.v1.GetExecutionResponse getExecution(dev.sideflow.v1.GetExecutionRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetExecutionMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Asks the chain backend for its newest block, from which an attempt's depth and its time to expiry follow. It is
     * refused with `TXFLOW_NO_CHAIN_BACKEND` if there is no backend, and `CHAIN_UNAVAILABLE` if that cannot be read.
     * </pre>
     */
    public dev.sideflow.v1.GetChainTipResponse getChainTip(dev.sideflow.v1.GetChainTipRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetChainTipMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Asks a host to describe a reference, and the backend what its address holds. Nothing is signed. It is refused as
     * `GetChainTip` is, with `WALLET_UNAVAILABLE` if no host can answer, and `WALLET_REFUSED` if the reference is no wallet.
     * </pre>
     */
    public dev.sideflow.v1.GetWalletResponse getWallet(dev.sideflow.v1.GetWalletRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetWalletMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service TxFlowService.
   * <pre>
   * TxFlows: ordered Cardano transactions that are built, signed by a host, submitted and confirmed.
   * </pre>
   */
  public static final class TxFlowServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<TxFlowServiceBlockingStub> {
    private TxFlowServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected TxFlowServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new TxFlowServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a document by its content, and points its `metadata.name` at it. Executions under way keep their own.
     * </pre>
     */
    public dev.sideflow.v1.RegisterTxFlowResponse registerTxFlow(dev.sideflow.v1.RegisterTxFlowRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getRegisterTxFlowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Checks a document by itself, with no bindings and no policy.
     * </pre>
     */
    public dev.sideflow.v1.ParseTxFlowResponse parseTxFlow(dev.sideflow.v1.ParseTxFlowRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getParseTxFlowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Compiles a flow with its bindings under the sidecar's policy and catalog. It does not look at the chain.
     * </pre>
     */
    public dev.sideflow.v1.PreflightTxFlowResponse preflightTxFlow(dev.sideflow.v1.PreflightTxFlowRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getPreflightTxFlowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Starts an execution. Repeating the request with its key or id gives the same execution and sends nothing more.
     * A request that is refused stores nothing, and gives a `FAILED` result that says why.
     * </pre>
     */
    public dev.sideflow.v1.StartTxFlowResponse startTxFlow(dev.sideflow.v1.StartTxFlowRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getStartTxFlowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives an execution's result and attempts as they stand.
     * </pre>
     */
    public dev.sideflow.v1.GetExecutionResponse getExecution(dev.sideflow.v1.GetExecutionRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetExecutionMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Asks the chain backend for its newest block, from which an attempt's depth and its time to expiry follow. It is
     * refused with `TXFLOW_NO_CHAIN_BACKEND` if there is no backend, and `CHAIN_UNAVAILABLE` if that cannot be read.
     * </pre>
     */
    public dev.sideflow.v1.GetChainTipResponse getChainTip(dev.sideflow.v1.GetChainTipRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetChainTipMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Asks a host to describe a reference, and the backend what its address holds. Nothing is signed. It is refused as
     * `GetChainTip` is, with `WALLET_UNAVAILABLE` if no host can answer, and `WALLET_REFUSED` if the reference is no wallet.
     * </pre>
     */
    public dev.sideflow.v1.GetWalletResponse getWallet(dev.sideflow.v1.GetWalletRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetWalletMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service TxFlowService.
   * <pre>
   * TxFlows: ordered Cardano transactions that are built, signed by a host, submitted and confirmed.
   * </pre>
   */
  public static final class TxFlowServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<TxFlowServiceFutureStub> {
    private TxFlowServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected TxFlowServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new TxFlowServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a document by its content, and points its `metadata.name` at it. Executions under way keep their own.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.RegisterTxFlowResponse> registerTxFlow(
        dev.sideflow.v1.RegisterTxFlowRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getRegisterTxFlowMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Checks a document by itself, with no bindings and no policy.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ParseTxFlowResponse> parseTxFlow(
        dev.sideflow.v1.ParseTxFlowRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getParseTxFlowMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Compiles a flow with its bindings under the sidecar's policy and catalog. It does not look at the chain.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.PreflightTxFlowResponse> preflightTxFlow(
        dev.sideflow.v1.PreflightTxFlowRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getPreflightTxFlowMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Starts an execution. Repeating the request with its key or id gives the same execution and sends nothing more.
     * A request that is refused stores nothing, and gives a `FAILED` result that says why.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.StartTxFlowResponse> startTxFlow(
        dev.sideflow.v1.StartTxFlowRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getStartTxFlowMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives an execution's result and attempts as they stand.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetExecutionResponse> getExecution(
        dev.sideflow.v1.GetExecutionRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetExecutionMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Asks the chain backend for its newest block, from which an attempt's depth and its time to expiry follow. It is
     * refused with `TXFLOW_NO_CHAIN_BACKEND` if there is no backend, and `CHAIN_UNAVAILABLE` if that cannot be read.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetChainTipResponse> getChainTip(
        dev.sideflow.v1.GetChainTipRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetChainTipMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Asks a host to describe a reference, and the backend what its address holds. Nothing is signed. It is refused as
     * `GetChainTip` is, with `WALLET_UNAVAILABLE` if no host can answer, and `WALLET_REFUSED` if the reference is no wallet.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetWalletResponse> getWallet(
        dev.sideflow.v1.GetWalletRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetWalletMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_REGISTER_TX_FLOW = 0;
  private static final int METHODID_PARSE_TX_FLOW = 1;
  private static final int METHODID_PREFLIGHT_TX_FLOW = 2;
  private static final int METHODID_START_TX_FLOW = 3;
  private static final int METHODID_GET_EXECUTION = 4;
  private static final int METHODID_GET_CHAIN_TIP = 5;
  private static final int METHODID_GET_WALLET = 6;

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
        case METHODID_REGISTER_TX_FLOW:
          serviceImpl.registerTxFlow((dev.sideflow.v1.RegisterTxFlowRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.RegisterTxFlowResponse>) responseObserver);
          break;
        case METHODID_PARSE_TX_FLOW:
          serviceImpl.parseTxFlow((dev.sideflow.v1.ParseTxFlowRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ParseTxFlowResponse>) responseObserver);
          break;
        case METHODID_PREFLIGHT_TX_FLOW:
          serviceImpl.preflightTxFlow((dev.sideflow.v1.PreflightTxFlowRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.PreflightTxFlowResponse>) responseObserver);
          break;
        case METHODID_START_TX_FLOW:
          serviceImpl.startTxFlow((dev.sideflow.v1.StartTxFlowRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.StartTxFlowResponse>) responseObserver);
          break;
        case METHODID_GET_EXECUTION:
          serviceImpl.getExecution((dev.sideflow.v1.GetExecutionRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetExecutionResponse>) responseObserver);
          break;
        case METHODID_GET_CHAIN_TIP:
          serviceImpl.getChainTip((dev.sideflow.v1.GetChainTipRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetChainTipResponse>) responseObserver);
          break;
        case METHODID_GET_WALLET:
          serviceImpl.getWallet((dev.sideflow.v1.GetWalletRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetWalletResponse>) responseObserver);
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
          getRegisterTxFlowMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.RegisterTxFlowRequest,
              dev.sideflow.v1.RegisterTxFlowResponse>(
                service, METHODID_REGISTER_TX_FLOW)))
        .addMethod(
          getParseTxFlowMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ParseTxFlowRequest,
              dev.sideflow.v1.ParseTxFlowResponse>(
                service, METHODID_PARSE_TX_FLOW)))
        .addMethod(
          getPreflightTxFlowMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.PreflightTxFlowRequest,
              dev.sideflow.v1.PreflightTxFlowResponse>(
                service, METHODID_PREFLIGHT_TX_FLOW)))
        .addMethod(
          getStartTxFlowMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.StartTxFlowRequest,
              dev.sideflow.v1.StartTxFlowResponse>(
                service, METHODID_START_TX_FLOW)))
        .addMethod(
          getGetExecutionMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetExecutionRequest,
              dev.sideflow.v1.GetExecutionResponse>(
                service, METHODID_GET_EXECUTION)))
        .addMethod(
          getGetChainTipMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetChainTipRequest,
              dev.sideflow.v1.GetChainTipResponse>(
                service, METHODID_GET_CHAIN_TIP)))
        .addMethod(
          getGetWalletMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetWalletRequest,
              dev.sideflow.v1.GetWalletResponse>(
                service, METHODID_GET_WALLET)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (TxFlowServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getRegisterTxFlowMethod())
              .addMethod(getParseTxFlowMethod())
              .addMethod(getPreflightTxFlowMethod())
              .addMethod(getStartTxFlowMethod())
              .addMethod(getGetExecutionMethod())
              .addMethod(getGetChainTipMethod())
              .addMethod(getGetWalletMethod())
              .build();
        }
      }
    }
    return result;
  }
}
