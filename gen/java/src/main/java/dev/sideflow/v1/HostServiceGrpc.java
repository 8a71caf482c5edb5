package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * How the sidecar calls back into an application. A host needs a generated client and no server of its own.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class HostServiceGrpc {

  private HostServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.HostService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.AttachRequest,
      dev.sideflow.v1.AttachResponse> getAttachMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Attach",
      requestType = dev.sideflow.v1.AttachRequest.class,
      responseType = dev.sideflow.v1.AttachResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.BIDI_STREAMING)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.AttachRequest,
      dev.sideflow.v1.AttachResponse> getAttachMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.AttachRequest, dev.sideflow.v1.AttachResponse> getAttachMethod;
    if ((getAttachMethod = HostServiceGrpc.getAttachMethod) == null) {
      synchronized (HostServiceGrpc.class) {
        if ((getAttachMethod = HostServiceGrpc.getAttachMethod) == null) {
          HostServiceGrpc.getAttachMethod = getAttachMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.AttachRequest, dev.sideflow.v1.AttachResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.BIDI_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Attach"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AttachRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AttachResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getAttachMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ListHostsRequest,
      dev.sideflow.v1.ListHostsResponse> getListHostsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListHosts",
      requestType = dev.sideflow.v1.ListHostsRequest.class,
      responseType = dev.sideflow.v1.ListHostsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ListHostsRequest,
      dev.sideflow.v1.ListHostsResponse> getListHostsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ListHostsRequest, dev.sideflow.v1.ListHostsResponse> getListHostsMethod;
    if ((getListHostsMethod = HostServiceGrpc.getListHostsMethod) == null) {
      synchronized (HostServiceGrpc.class) {
        if ((getListHostsMethod = HostServiceGrpc.getListHostsMethod) == null) {
          HostServiceGrpc.getListHostsMethod = getListHostsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ListHostsRequest, dev.sideflow.v1.ListHostsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListHosts"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListHostsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListHostsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getListHostsMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static HostServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<HostServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<HostServiceStub>() {
        @java.lang.Override
        public HostServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new HostServiceStub(channel, callOptions);
        }
      };
    return HostServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static HostServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<HostServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<HostServiceBlockingV2Stub>() {
        @java.lang.Override
        public HostServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new HostServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return HostServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static HostServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<HostServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<HostServiceBlockingStub>() {
        @java.lang.Override
        public HostServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new HostServiceBlockingStub(channel, callOptions);
        }
      };
    return HostServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static HostServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<HostServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<HostServiceFutureStub>() {
        @java.lang.Override
        public HostServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new HostServiceFutureStub(channel, callOptions);
        }
      };
    return HostServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * How the sidecar calls back into an application. A host needs a generated client and no server of its own.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Carries callbacks to a host and its answers back. Send `hello` first; the first response has the host id.
     * Answer every callback exactly once, in any order. The sidecar pings the connection, and when a stream ends or falls
     * silent it delivers the unanswered callbacks again, with the same ids, to any host that offers what they need. That
     * uses up no retry. A slow callback on a healthy stream is left alone. An answer counts on any stream that offers
     * what its callback needs, so one that was finished while the host was cut off can be sent after it attaches again.
     * </pre>
     */
    default io.grpc.stub.StreamObserver<dev.sideflow.v1.AttachRequest> attach(
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AttachResponse> responseObserver) {
      return io.grpc.stub.ServerCalls.asyncUnimplementedStreamingCall(getAttachMethod(), responseObserver);
    }

    /**
     * <pre>
     * Lists the hosts that are attached to any sidecar of the store, in the order in which they attached.
     * </pre>
     */
    default void listHosts(dev.sideflow.v1.ListHostsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListHostsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListHostsMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service HostService.
   * <pre>
   * How the sidecar calls back into an application. A host needs a generated client and no server of its own.
   * </pre>
   */
  public static abstract class HostServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return HostServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service HostService.
   * <pre>
   * How the sidecar calls back into an application. A host needs a generated client and no server of its own.
   * </pre>
   */
  public static final class HostServiceStub
      extends io.grpc.stub.AbstractAsyncStub<HostServiceStub> {
    private HostServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected HostServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new HostServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Carries callbacks to a host and its answers back. Send `hello` first; the first response has the host id.
     * Answer every callback exactly once, in any order. The sidecar pings the connection, and when a stream ends or falls
     * silent it delivers the unanswered callbacks again, with the same ids, to any host that offers what they need. That
     * uses up no retry. A slow callback on a healthy stream is left alone. An answer counts on any stream that offers
     * what its callback needs, so one that was finished while the host was cut off can be sent after it attaches again.
     * </pre>
     */
    public io.grpc.stub.StreamObserver<dev.sideflow.v1.AttachRequest> attach(
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AttachResponse> responseObserver) {
      return io.grpc.stub.ClientCalls.asyncBidiStreamingCall(
          getChannel().newCall(getAttachMethod(), getCallOptions()), responseObserver);
    }

    /**
     * <pre>
     * Lists the hosts that are attached to any sidecar of the store, in the order in which they attached.
     * </pre>
     */
    public void listHosts(dev.sideflow.v1.ListHostsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListHostsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListHostsMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service HostService.
   * <pre>
   * How the sidecar calls back into an application. A host needs a generated client and no server of its own.
   * </pre>
   */
  public static final class HostServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<HostServiceBlockingV2Stub> {
    private HostServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected HostServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new HostServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Carries callbacks to a host and its answers back. Send `hello` first; the first response has the host id.
     * Answer every callback exactly once, in any order. The sidecar pings the connection, and when a stream ends or falls
     * silent it delivers the unanswered callbacks again, with the same ids, to any host that offers what they need. That
     * uses up no retry. A slow callback on a healthy stream is left alone. An answer counts on any stream that offers
     * what its callback needs, so one that was finished while the host was cut off can be sent after it attaches again.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<dev.sideflow.v1.AttachRequest, dev.sideflow.v1.AttachResponse>
        attach() {
      return io.grpc.stub.ClientCalls.blockingBidiStreamingCall(
          getChannel(), getAttachMethod(), getCallOptions());
    }

    /**
     * <pre>
     * Lists the hosts that are attached to any sidecar of the store, in the order in which they attached.
     * </pre>
     */
    public dev.sideflow.v1.ListHostsResponse listHosts(dev.sideflow.v1.ListHostsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListHostsMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service HostService.
   * <pre>
   * How the sidecar calls back into an application. A host needs a generated client and no server of its own.
   * </pre>
   */
  public static final class HostServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<HostServiceBlockingStub> {
    private HostServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected HostServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new HostServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists the hosts that are attached to any sidecar of the store, in the order in which they attached.
     * </pre>
     */
    public dev.sideflow.v1.ListHostsResponse listHosts(dev.sideflow.v1.ListHostsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListHostsMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service HostService.
   * <pre>
   * How the sidecar calls back into an application. A host needs a generated client and no server of its own.
   * </pre>
   */
  public static final class HostServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<HostServiceFutureStub> {
    private HostServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected HostServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new HostServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists the hosts that are attached to any sidecar of the store, in the order in which they attached.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ListHostsResponse> listHosts(
        dev.sideflow.v1.ListHostsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListHostsMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_LIST_HOSTS = 0;
  private static final int METHODID_ATTACH = 1;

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
        case METHODID_LIST_HOSTS:
          serviceImpl.listHosts((dev.sideflow.v1.ListHostsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ListHostsResponse>) responseObserver);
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
        case METHODID_ATTACH:
          return (io.grpc.stub.StreamObserver<Req>) serviceImpl.attach(
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.AttachResponse>) responseObserver);
        default:
          throw new AssertionError();
      }
    }
  }

  public static final io.grpc.ServerServiceDefinition bindService(AsyncService service) {
    return io.grpc.ServerServiceDefinition.builder(getServiceDescriptor())
        .addMethod(
          getAttachMethod(),
          io.grpc.stub.ServerCalls.asyncBidiStreamingCall(
            new MethodHandlers<
              dev.sideflow.v1.AttachRequest,
              dev.sideflow.v1.AttachResponse>(
                service, METHODID_ATTACH)))
        .addMethod(
          getListHostsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ListHostsRequest,
              dev.sideflow.v1.ListHostsResponse>(
                service, METHODID_LIST_HOSTS)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (HostServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getAttachMethod())
              .addMethod(getListHostsMethod())
              .build();
        }
      }
    }
    return result;
  }
}
