package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * The sidecar's own data.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class StoreServiceGrpc {

  private StoreServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.StoreService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.BackupRequest,
      dev.sideflow.v1.BackupResponse> getBackupMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Backup",
      requestType = dev.sideflow.v1.BackupRequest.class,
      responseType = dev.sideflow.v1.BackupResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.BackupRequest,
      dev.sideflow.v1.BackupResponse> getBackupMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.BackupRequest, dev.sideflow.v1.BackupResponse> getBackupMethod;
    if ((getBackupMethod = StoreServiceGrpc.getBackupMethod) == null) {
      synchronized (StoreServiceGrpc.class) {
        if ((getBackupMethod = StoreServiceGrpc.getBackupMethod) == null) {
          StoreServiceGrpc.getBackupMethod = getBackupMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.BackupRequest, dev.sideflow.v1.BackupResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Backup"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.BackupRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.BackupResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getBackupMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetStoreStatusRequest,
      dev.sideflow.v1.GetStoreStatusResponse> getGetStoreStatusMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetStoreStatus",
      requestType = dev.sideflow.v1.GetStoreStatusRequest.class,
      responseType = dev.sideflow.v1.GetStoreStatusResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetStoreStatusRequest,
      dev.sideflow.v1.GetStoreStatusResponse> getGetStoreStatusMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetStoreStatusRequest, dev.sideflow.v1.GetStoreStatusResponse> getGetStoreStatusMethod;
    if ((getGetStoreStatusMethod = StoreServiceGrpc.getGetStoreStatusMethod) == null) {
      synchronized (StoreServiceGrpc.class) {
        if ((getGetStoreStatusMethod = StoreServiceGrpc.getGetStoreStatusMethod) == null) {
          StoreServiceGrpc.getGetStoreStatusMethod = getGetStoreStatusMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetStoreStatusRequest, dev.sideflow.v1.GetStoreStatusResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetStoreStatus"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetStoreStatusRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetStoreStatusResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetStoreStatusMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static StoreServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<StoreServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<StoreServiceStub>() {
        @java.lang.Override
        public StoreServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new StoreServiceStub(channel, callOptions);
        }
      };
    return StoreServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static StoreServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<StoreServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<StoreServiceBlockingV2Stub>() {
        @java.lang.Override
        public StoreServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new StoreServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return StoreServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static StoreServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<StoreServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<StoreServiceBlockingStub>() {
        @java.lang.Override
        public StoreServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new StoreServiceBlockingStub(channel, callOptions);
        }
      };
    return StoreServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static StoreServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<StoreServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<StoreServiceFutureStub>() {
        @java.lang.Override
        public StoreServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new StoreServiceFutureStub(channel, callOptions);
        }
      };
    return StoreServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * The sidecar's own data.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Streams a consistent copy of the store while the sidecar goes on serving. The copy is a SQLite file, and is whole
     * only once the last response, which has `sha256`, has come. It leaves out the key file. A sidecar makes one copy at
     * a time, and needs room for it beside the store. On PostgreSQL it is refused with `BACKUP_UNSUPPORTED`.
     * </pre>
     */
    default void backup(dev.sideflow.v1.BackupRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.BackupResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getBackupMethod(), responseObserver);
    }

    /**
     * <pre>
     * Says whether the store is in working order.
     * </pre>
     */
    default void getStoreStatus(dev.sideflow.v1.GetStoreStatusRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetStoreStatusResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetStoreStatusMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service StoreService.
   * <pre>
   * The sidecar's own data.
   * </pre>
   */
  public static abstract class StoreServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return StoreServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service StoreService.
   * <pre>
   * The sidecar's own data.
   * </pre>
   */
  public static final class StoreServiceStub
      extends io.grpc.stub.AbstractAsyncStub<StoreServiceStub> {
    private StoreServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected StoreServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new StoreServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Streams a consistent copy of the store while the sidecar goes on serving. The copy is a SQLite file, and is whole
     * only once the last response, which has `sha256`, has come. It leaves out the key file. A sidecar makes one copy at
     * a time, and needs room for it beside the store. On PostgreSQL it is refused with `BACKUP_UNSUPPORTED`.
     * </pre>
     */
    public void backup(dev.sideflow.v1.BackupRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.BackupResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncServerStreamingCall(
          getChannel().newCall(getBackupMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Says whether the store is in working order.
     * </pre>
     */
    public void getStoreStatus(dev.sideflow.v1.GetStoreStatusRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetStoreStatusResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetStoreStatusMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service StoreService.
   * <pre>
   * The sidecar's own data.
   * </pre>
   */
  public static final class StoreServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<StoreServiceBlockingV2Stub> {
    private StoreServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected StoreServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new StoreServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Streams a consistent copy of the store while the sidecar goes on serving. The copy is a SQLite file, and is whole
     * only once the last response, which has `sha256`, has come. It leaves out the key file. A sidecar makes one copy at
     * a time, and needs room for it beside the store. On PostgreSQL it is refused with `BACKUP_UNSUPPORTED`.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<?, dev.sideflow.v1.BackupResponse>
        backup(dev.sideflow.v1.BackupRequest request) {
      return io.grpc.stub.ClientCalls.blockingV2ServerStreamingCall(
          getChannel(), getBackupMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Says whether the store is in working order.
     * </pre>
     */
    public dev.sideflow.v1.GetStoreStatusResponse getStoreStatus(dev.sideflow.v1.GetStoreStatusRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetStoreStatusMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service StoreService.
   * <pre>
   * The sidecar's own data.
   * </pre>
   */
  public static final class StoreServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<StoreServiceBlockingStub> {
    private StoreServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected StoreServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new StoreServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Streams a consistent copy of the store while the sidecar goes on serving. The copy is a SQLite file, and is whole
     * only once the last response, which has `sha256`, has come. It leaves out the key file. A sidecar makes one copy at
     * a time, and needs room for it beside the store. On PostgreSQL it is refused with `BACKUP_UNSUPPORTED`.
     * </pre>
     */
    public java.util.Iterator<dev.sideflow.v1.BackupResponse> backup(
        dev.sideflow.v1.BackupRequest request) {
      return io.grpc.stub.ClientCalls.blockingServerStreamingCall(
          getChannel(), getBackupMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Says whether the store is in working order.
     * </pre>
     */
    public dev.sideflow.v1.GetStoreStatusResponse getStoreStatus(dev.sideflow.v1.GetStoreStatusRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetStoreStatusMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service StoreService.
   * <pre>
   * The sidecar's own data.
   * </pre>
   */
  public static final class StoreServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<StoreServiceFutureStub> {
    private StoreServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected StoreServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new StoreServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Says whether the store is in working order.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetStoreStatusResponse> getStoreStatus(
        dev.sideflow.v1.GetStoreStatusRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetStoreStatusMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_BACKUP = 0;
  private static final int METHODID_GET_STORE_STATUS = 1;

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
        case METHODID_BACKUP:
          serviceImpl.backup((dev.sideflow.v1.BackupRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.BackupResponse>) responseObserver);
          break;
        case METHODID_GET_STORE_STATUS:
          serviceImpl.getStoreStatus((dev.sideflow.v1.GetStoreStatusRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetStoreStatusResponse>) responseObserver);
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
          getBackupMethod(),
          io.grpc.stub.ServerCalls.asyncServerStreamingCall(
            new MethodHandlers<
              dev.sideflow.v1.BackupRequest,
              dev.sideflow.v1.BackupResponse>(
                service, METHODID_BACKUP)))
        .addMethod(
          getGetStoreStatusMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetStoreStatusRequest,
              dev.sideflow.v1.GetStoreStatusResponse>(
                service, METHODID_GET_STORE_STATUS)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (StoreServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getBackupMethod())
              .addMethod(getGetStoreStatusMethod())
              .build();
        }
      }
    }
    return result;
  }
}
