package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Runs of any kind. `RunKind` lists the kinds.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class RunServiceGrpc {

  private RunServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.RunService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetRunRequest,
      dev.sideflow.v1.GetRunResponse> getGetRunMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetRun",
      requestType = dev.sideflow.v1.GetRunRequest.class,
      responseType = dev.sideflow.v1.GetRunResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetRunRequest,
      dev.sideflow.v1.GetRunResponse> getGetRunMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetRunRequest, dev.sideflow.v1.GetRunResponse> getGetRunMethod;
    if ((getGetRunMethod = RunServiceGrpc.getGetRunMethod) == null) {
      synchronized (RunServiceGrpc.class) {
        if ((getGetRunMethod = RunServiceGrpc.getGetRunMethod) == null) {
          RunServiceGrpc.getGetRunMethod = getGetRunMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetRunRequest, dev.sideflow.v1.GetRunResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetRun"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetRunRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetRunResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetRunMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.AwaitRunRequest,
      dev.sideflow.v1.AwaitRunResponse> getAwaitRunMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "AwaitRun",
      requestType = dev.sideflow.v1.AwaitRunRequest.class,
      responseType = dev.sideflow.v1.AwaitRunResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.AwaitRunRequest,
      dev.sideflow.v1.AwaitRunResponse> getAwaitRunMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.AwaitRunRequest, dev.sideflow.v1.AwaitRunResponse> getAwaitRunMethod;
    if ((getAwaitRunMethod = RunServiceGrpc.getAwaitRunMethod) == null) {
      synchronized (RunServiceGrpc.class) {
        if ((getAwaitRunMethod = RunServiceGrpc.getAwaitRunMethod) == null) {
          RunServiceGrpc.getAwaitRunMethod = getAwaitRunMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.AwaitRunRequest, dev.sideflow.v1.AwaitRunResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "AwaitRun"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AwaitRunRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AwaitRunResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getAwaitRunMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ListRunsRequest,
      dev.sideflow.v1.ListRunsResponse> getListRunsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListRuns",
      requestType = dev.sideflow.v1.ListRunsRequest.class,
      responseType = dev.sideflow.v1.ListRunsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ListRunsRequest,
      dev.sideflow.v1.ListRunsResponse> getListRunsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ListRunsRequest, dev.sideflow.v1.ListRunsResponse> getListRunsMethod;
    if ((getListRunsMethod = RunServiceGrpc.getListRunsMethod) == null) {
      synchronized (RunServiceGrpc.class) {
        if ((getListRunsMethod = RunServiceGrpc.getListRunsMethod) == null) {
          RunServiceGrpc.getListRunsMethod = getListRunsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ListRunsRequest, dev.sideflow.v1.ListRunsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListRuns"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListRunsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListRunsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getListRunsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.CountRunsRequest,
      dev.sideflow.v1.CountRunsResponse> getCountRunsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "CountRuns",
      requestType = dev.sideflow.v1.CountRunsRequest.class,
      responseType = dev.sideflow.v1.CountRunsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.CountRunsRequest,
      dev.sideflow.v1.CountRunsResponse> getCountRunsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.CountRunsRequest, dev.sideflow.v1.CountRunsResponse> getCountRunsMethod;
    if ((getCountRunsMethod = RunServiceGrpc.getCountRunsMethod) == null) {
      synchronized (RunServiceGrpc.class) {
        if ((getCountRunsMethod = RunServiceGrpc.getCountRunsMethod) == null) {
          RunServiceGrpc.getCountRunsMethod = getCountRunsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.CountRunsRequest, dev.sideflow.v1.CountRunsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "CountRuns"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CountRunsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CountRunsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getCountRunsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ListHostNeedsRequest,
      dev.sideflow.v1.ListHostNeedsResponse> getListHostNeedsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListHostNeeds",
      requestType = dev.sideflow.v1.ListHostNeedsRequest.class,
      responseType = dev.sideflow.v1.ListHostNeedsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ListHostNeedsRequest,
      dev.sideflow.v1.ListHostNeedsResponse> getListHostNeedsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ListHostNeedsRequest, dev.sideflow.v1.ListHostNeedsResponse> getListHostNeedsMethod;
    if ((getListHostNeedsMethod = RunServiceGrpc.getListHostNeedsMethod) == null) {
      synchronized (RunServiceGrpc.class) {
        if ((getListHostNeedsMethod = RunServiceGrpc.getListHostNeedsMethod) == null) {
          RunServiceGrpc.getListHostNeedsMethod = getListHostNeedsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ListHostNeedsRequest, dev.sideflow.v1.ListHostNeedsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListHostNeeds"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListHostNeedsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListHostNeedsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getListHostNeedsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetRunDefinitionRequest,
      dev.sideflow.v1.GetRunDefinitionResponse> getGetRunDefinitionMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetRunDefinition",
      requestType = dev.sideflow.v1.GetRunDefinitionRequest.class,
      responseType = dev.sideflow.v1.GetRunDefinitionResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetRunDefinitionRequest,
      dev.sideflow.v1.GetRunDefinitionResponse> getGetRunDefinitionMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetRunDefinitionRequest, dev.sideflow.v1.GetRunDefinitionResponse> getGetRunDefinitionMethod;
    if ((getGetRunDefinitionMethod = RunServiceGrpc.getGetRunDefinitionMethod) == null) {
      synchronized (RunServiceGrpc.class) {
        if ((getGetRunDefinitionMethod = RunServiceGrpc.getGetRunDefinitionMethod) == null) {
          RunServiceGrpc.getGetRunDefinitionMethod = getGetRunDefinitionMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetRunDefinitionRequest, dev.sideflow.v1.GetRunDefinitionResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetRunDefinition"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetRunDefinitionRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetRunDefinitionResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetRunDefinitionMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ListDefinitionsRequest,
      dev.sideflow.v1.ListDefinitionsResponse> getListDefinitionsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListDefinitions",
      requestType = dev.sideflow.v1.ListDefinitionsRequest.class,
      responseType = dev.sideflow.v1.ListDefinitionsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ListDefinitionsRequest,
      dev.sideflow.v1.ListDefinitionsResponse> getListDefinitionsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ListDefinitionsRequest, dev.sideflow.v1.ListDefinitionsResponse> getListDefinitionsMethod;
    if ((getListDefinitionsMethod = RunServiceGrpc.getListDefinitionsMethod) == null) {
      synchronized (RunServiceGrpc.class) {
        if ((getListDefinitionsMethod = RunServiceGrpc.getListDefinitionsMethod) == null) {
          RunServiceGrpc.getListDefinitionsMethod = getListDefinitionsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ListDefinitionsRequest, dev.sideflow.v1.ListDefinitionsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListDefinitions"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListDefinitionsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListDefinitionsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getListDefinitionsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.CancelRunRequest,
      dev.sideflow.v1.CancelRunResponse> getCancelRunMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "CancelRun",
      requestType = dev.sideflow.v1.CancelRunRequest.class,
      responseType = dev.sideflow.v1.CancelRunResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.CancelRunRequest,
      dev.sideflow.v1.CancelRunResponse> getCancelRunMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.CancelRunRequest, dev.sideflow.v1.CancelRunResponse> getCancelRunMethod;
    if ((getCancelRunMethod = RunServiceGrpc.getCancelRunMethod) == null) {
      synchronized (RunServiceGrpc.class) {
        if ((getCancelRunMethod = RunServiceGrpc.getCancelRunMethod) == null) {
          RunServiceGrpc.getCancelRunMethod = getCancelRunMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.CancelRunRequest, dev.sideflow.v1.CancelRunResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "CancelRun"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CancelRunRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CancelRunResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getCancelRunMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static RunServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<RunServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<RunServiceStub>() {
        @java.lang.Override
        public RunServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new RunServiceStub(channel, callOptions);
        }
      };
    return RunServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static RunServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<RunServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<RunServiceBlockingV2Stub>() {
        @java.lang.Override
        public RunServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new RunServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return RunServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static RunServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<RunServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<RunServiceBlockingStub>() {
        @java.lang.Override
        public RunServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new RunServiceBlockingStub(channel, callOptions);
        }
      };
    return RunServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static RunServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<RunServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<RunServiceFutureStub>() {
        @java.lang.Override
        public RunServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new RunServiceFutureStub(channel, callOptions);
        }
      };
    return RunServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Runs of any kind. `RunKind` lists the kinds.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Gives a run as it stands, with what it is waiting for.
     * </pre>
     */
    default void getRun(dev.sideflow.v1.GetRunRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetRunResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetRunMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives a run once it has ended or, if the timeout comes first, as it stands then.
     * </pre>
     */
    default void awaitRun(dev.sideflow.v1.AwaitRunRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AwaitRunResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getAwaitRunMethod(), responseObserver);
    }

    /**
     * <pre>
     * Lists runs, without `waiting_for` and `detail`. Its later pages leave out the runs that started after the first.
     * </pre>
     */
    default void listRuns(dev.sideflow.v1.ListRunsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListRunsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListRunsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Counts the runs that a list would have.
     * </pre>
     */
    default void countRuns(dev.sideflow.v1.CountRunsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CountRunsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getCountRunsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Lists what runs want of hosts now, and whether any host offers it. What is missing comes first. The signers of a
     * multisig wallet are left out, since they may sign offline.
     * </pre>
     */
    default void listHostNeeds(dev.sideflow.v1.ListHostNeedsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListHostNeedsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListHostNeedsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives the definition that a run started with, as it was written and as a graph to draw. It never changes.
     * </pre>
     */
    default void getRunDefinition(dev.sideflow.v1.GetRunDefinitionRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetRunDefinitionResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetRunDefinitionMethod(), responseObserver);
    }

    /**
     * <pre>
     * Lists each version of the registered workflows and TxFlows, by name and newest first.
     * </pre>
     */
    default void listDefinitions(dev.sideflow.v1.ListDefinitionsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListDefinitionsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListDefinitionsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Asks a run to stop. A workflow cancels its children and ends, at once unless it has visits to compensate. An
     * execution stops at its next safe point. A transaction that has been signed may still land, so read the run to learn
     * where it stopped.
     * </pre>
     */
    default void cancelRun(dev.sideflow.v1.CancelRunRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CancelRunResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getCancelRunMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service RunService.
   * <pre>
   * Runs of any kind. `RunKind` lists the kinds.
   * </pre>
   */
  public static abstract class RunServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return RunServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service RunService.
   * <pre>
   * Runs of any kind. `RunKind` lists the kinds.
   * </pre>
   */
  public static final class RunServiceStub
      extends io.grpc.stub.AbstractAsyncStub<RunServiceStub> {
    private RunServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected RunServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new RunServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Gives a run as it stands, with what it is waiting for.
     * </pre>
     */
    public void getRun(dev.sideflow.v1.GetRunRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetRunResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetRunMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives a run once it has ended or, if the timeout comes first, as it stands then.
     * </pre>
     */
    public void awaitRun(dev.sideflow.v1.AwaitRunRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AwaitRunResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getAwaitRunMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Lists runs, without `waiting_for` and `detail`. Its later pages leave out the runs that started after the first.
     * </pre>
     */
    public void listRuns(dev.sideflow.v1.ListRunsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListRunsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListRunsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Counts the runs that a list would have.
     * </pre>
     */
    public void countRuns(dev.sideflow.v1.CountRunsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CountRunsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getCountRunsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Lists what runs want of hosts now, and whether any host offers it. What is missing comes first. The signers of a
     * multisig wallet are left out, since they may sign offline.
     * </pre>
     */
    public void listHostNeeds(dev.sideflow.v1.ListHostNeedsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListHostNeedsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListHostNeedsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives the definition that a run started with, as it was written and as a graph to draw. It never changes.
     * </pre>
     */
    public void getRunDefinition(dev.sideflow.v1.GetRunDefinitionRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetRunDefinitionResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetRunDefinitionMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Lists each version of the registered workflows and TxFlows, by name and newest first.
     * </pre>
     */
    public void listDefinitions(dev.sideflow.v1.ListDefinitionsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListDefinitionsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListDefinitionsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Asks a run to stop. A workflow cancels its children and ends, at once unless it has visits to compensate. An
     * execution stops at its next safe point. A transaction that has been signed may still land, so read the run to learn
     * where it stopped.
     * </pre>
     */
    public void cancelRun(dev.sideflow.v1.CancelRunRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CancelRunResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getCancelRunMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service RunService.
   * <pre>
   * Runs of any kind. `RunKind` lists the kinds.
   * </pre>
   */
  public static final class RunServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<RunServiceBlockingV2Stub> {
    private RunServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected RunServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new RunServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Gives a run as it stands, with what it is waiting for.
     * </pre>
     */
    public dev.sideflow.v1.GetRunResponse getRun(dev.sideflow.v1.GetRunRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetRunMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a run once it has ended or, if the timeout comes first, as it stands then.
     * </pre>
     */
    public dev.sideflow.v1.AwaitRunResponse awaitRun(dev.sideflow.v1.AwaitRunRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getAwaitRunMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists runs, without `waiting_for` and `detail`. Its later pages leave out the runs that started after the first.
     * </pre>
     */
    public dev.sideflow.v1.ListRunsResponse listRuns(dev.sideflow.v1.ListRunsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListRunsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Counts the runs that a list would have.
     * </pre>
     */
    public dev.sideflow.v1.CountRunsResponse countRuns(dev.sideflow.v1.CountRunsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getCountRunsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists what runs want of hosts now, and whether any host offers it. What is missing comes first. The signers of a
     * multisig wallet are left out, since they may sign offline.
     * </pre>
     */
    public dev.sideflow.v1.ListHostNeedsResponse listHostNeeds(dev.sideflow.v1.ListHostNeedsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListHostNeedsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives the definition that a run started with, as it was written and as a graph to draw. It never changes.
     * </pre>
     */
    public dev.sideflow.v1.GetRunDefinitionResponse getRunDefinition(dev.sideflow.v1.GetRunDefinitionRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetRunDefinitionMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists each version of the registered workflows and TxFlows, by name and newest first.
     * </pre>
     */
    public dev.sideflow.v1.ListDefinitionsResponse listDefinitions(dev.sideflow.v1.ListDefinitionsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListDefinitionsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Asks a run to stop. A workflow cancels its children and ends, at once unless it has visits to compensate. An
     * execution stops at its next safe point. A transaction that has been signed may still land, so read the run to learn
     * where it stopped.
     * </pre>
     */
    public dev.sideflow.v1.CancelRunResponse cancelRun(dev.sideflow.v1.CancelRunRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getCancelRunMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service RunService.
   * <pre>
   * Runs of any kind. `RunKind` lists the kinds.
   * </pre>
   */
  public static final class RunServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<RunServiceBlockingStub> {
    private RunServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected RunServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new RunServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Gives a run as it stands, with what it is waiting for.
     * </pre>
     */
    public dev.sideflow.v1.GetRunResponse getRun(dev.sideflow.v1.GetRunRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetRunMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a run once it has ended or, if the timeout comes first, as it stands then.
     * </pre>
     */
    public dev.sideflow.v1.AwaitRunResponse awaitRun(dev.sideflow.v1.AwaitRunRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getAwaitRunMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists runs, without `waiting_for` and `detail`. Its later pages leave out the runs that started after the first.
     * </pre>
     */
    public dev.sideflow.v1.ListRunsResponse listRuns(dev.sideflow.v1.ListRunsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListRunsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Counts the runs that a list would have.
     * </pre>
     */
    public dev.sideflow.v1.CountRunsResponse countRuns(dev.sideflow.v1.CountRunsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getCountRunsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists what runs want of hosts now, and whether any host offers it. What is missing comes first. The signers of a
     * multisig wallet are left out, since they may sign offline.
     * </pre>
     */
    public dev.sideflow.v1.ListHostNeedsResponse listHostNeeds(dev.sideflow.v1.ListHostNeedsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListHostNeedsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives the definition that a run started with, as it was written and as a graph to draw. It never changes.
     * </pre>
     */
    public dev.sideflow.v1.GetRunDefinitionResponse getRunDefinition(dev.sideflow.v1.GetRunDefinitionRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetRunDefinitionMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists each version of the registered workflows and TxFlows, by name and newest first.
     * </pre>
     */
    public dev.sideflow.v1.ListDefinitionsResponse listDefinitions(dev.sideflow.v1.ListDefinitionsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListDefinitionsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Asks a run to stop. A workflow cancels its children and ends, at once unless it has visits to compensate. An
     * execution stops at its next safe point. A transaction that has been signed may still land, so read the run to learn
     * where it stopped.
     * </pre>
     */
    public dev.sideflow.v1.CancelRunResponse cancelRun(dev.sideflow.v1.CancelRunRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getCancelRunMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service RunService.
   * <pre>
   * Runs of any kind. `RunKind` lists the kinds.
   * </pre>
   */
  public static final class RunServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<RunServiceFutureStub> {
    private RunServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected RunServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new RunServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Gives a run as it stands, with what it is waiting for.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetRunResponse> getRun(
        dev.sideflow.v1.GetRunRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetRunMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives a run once it has ended or, if the timeout comes first, as it stands then.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.AwaitRunResponse> awaitRun(
        dev.sideflow.v1.AwaitRunRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getAwaitRunMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Lists runs, without `waiting_for` and `detail`. Its later pages leave out the runs that started after the first.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ListRunsResponse> listRuns(
        dev.sideflow.v1.ListRunsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListRunsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Counts the runs that a list would have.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.CountRunsResponse> countRuns(
        dev.sideflow.v1.CountRunsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getCountRunsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Lists what runs want of hosts now, and whether any host offers it. What is missing comes first. The signers of a
     * multisig wallet are left out, since they may sign offline.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ListHostNeedsResponse> listHostNeeds(
        dev.sideflow.v1.ListHostNeedsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListHostNeedsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives the definition that a run started with, as it was written and as a graph to draw. It never changes.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetRunDefinitionResponse> getRunDefinition(
        dev.sideflow.v1.GetRunDefinitionRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetRunDefinitionMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Lists each version of the registered workflows and TxFlows, by name and newest first.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ListDefinitionsResponse> listDefinitions(
        dev.sideflow.v1.ListDefinitionsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListDefinitionsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Asks a run to stop. A workflow cancels its children and ends, at once unless it has visits to compensate. An
     * execution stops at its next safe point. A transaction that has been signed may still land, so read the run to learn
     * where it stopped.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.CancelRunResponse> cancelRun(
        dev.sideflow.v1.CancelRunRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getCancelRunMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_GET_RUN = 0;
  private static final int METHODID_AWAIT_RUN = 1;
  private static final int METHODID_LIST_RUNS = 2;
  private static final int METHODID_COUNT_RUNS = 3;
  private static final int METHODID_LIST_HOST_NEEDS = 4;
  private static final int METHODID_GET_RUN_DEFINITION = 5;
  private static final int METHODID_LIST_DEFINITIONS = 6;
  private static final int METHODID_CANCEL_RUN = 7;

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
        case METHODID_GET_RUN:
          serviceImpl.getRun((dev.sideflow.v1.GetRunRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetRunResponse>) responseObserver);
          break;
        case METHODID_AWAIT_RUN:
          serviceImpl.awaitRun((dev.sideflow.v1.AwaitRunRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.AwaitRunResponse>) responseObserver);
          break;
        case METHODID_LIST_RUNS:
          serviceImpl.listRuns((dev.sideflow.v1.ListRunsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ListRunsResponse>) responseObserver);
          break;
        case METHODID_COUNT_RUNS:
          serviceImpl.countRuns((dev.sideflow.v1.CountRunsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.CountRunsResponse>) responseObserver);
          break;
        case METHODID_LIST_HOST_NEEDS:
          serviceImpl.listHostNeeds((dev.sideflow.v1.ListHostNeedsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ListHostNeedsResponse>) responseObserver);
          break;
        case METHODID_GET_RUN_DEFINITION:
          serviceImpl.getRunDefinition((dev.sideflow.v1.GetRunDefinitionRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetRunDefinitionResponse>) responseObserver);
          break;
        case METHODID_LIST_DEFINITIONS:
          serviceImpl.listDefinitions((dev.sideflow.v1.ListDefinitionsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ListDefinitionsResponse>) responseObserver);
          break;
        case METHODID_CANCEL_RUN:
          serviceImpl.cancelRun((dev.sideflow.v1.CancelRunRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.CancelRunResponse>) responseObserver);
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
          getGetRunMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetRunRequest,
              dev.sideflow.v1.GetRunResponse>(
                service, METHODID_GET_RUN)))
        .addMethod(
          getAwaitRunMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.AwaitRunRequest,
              dev.sideflow.v1.AwaitRunResponse>(
                service, METHODID_AWAIT_RUN)))
        .addMethod(
          getListRunsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ListRunsRequest,
              dev.sideflow.v1.ListRunsResponse>(
                service, METHODID_LIST_RUNS)))
        .addMethod(
          getCountRunsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.CountRunsRequest,
              dev.sideflow.v1.CountRunsResponse>(
                service, METHODID_COUNT_RUNS)))
        .addMethod(
          getListHostNeedsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ListHostNeedsRequest,
              dev.sideflow.v1.ListHostNeedsResponse>(
                service, METHODID_LIST_HOST_NEEDS)))
        .addMethod(
          getGetRunDefinitionMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetRunDefinitionRequest,
              dev.sideflow.v1.GetRunDefinitionResponse>(
                service, METHODID_GET_RUN_DEFINITION)))
        .addMethod(
          getListDefinitionsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ListDefinitionsRequest,
              dev.sideflow.v1.ListDefinitionsResponse>(
                service, METHODID_LIST_DEFINITIONS)))
        .addMethod(
          getCancelRunMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.CancelRunRequest,
              dev.sideflow.v1.CancelRunResponse>(
                service, METHODID_CANCEL_RUN)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (RunServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getGetRunMethod())
              .addMethod(getAwaitRunMethod())
              .addMethod(getListRunsMethod())
              .addMethod(getCountRunsMethod())
              .addMethod(getListHostNeedsMethod())
              .addMethod(getGetRunDefinitionMethod())
              .addMethod(getListDefinitionsMethod())
              .addMethod(getCancelRunMethod())
              .build();
        }
      }
    }
    return result;
  }
}
