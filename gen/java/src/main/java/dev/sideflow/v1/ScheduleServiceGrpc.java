package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Starts a registered workflow at the times of a cron expression. Each due time starts at most one run, which has the
 * label `sideflow.schedule=NAME` and finds that time in `context.schedule`. A schedule is itself a run, so it has events
 * and can need attention.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class ScheduleServiceGrpc {

  private ScheduleServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.ScheduleService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.AddScheduleRequest,
      dev.sideflow.v1.AddScheduleResponse> getAddScheduleMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "AddSchedule",
      requestType = dev.sideflow.v1.AddScheduleRequest.class,
      responseType = dev.sideflow.v1.AddScheduleResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.AddScheduleRequest,
      dev.sideflow.v1.AddScheduleResponse> getAddScheduleMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.AddScheduleRequest, dev.sideflow.v1.AddScheduleResponse> getAddScheduleMethod;
    if ((getAddScheduleMethod = ScheduleServiceGrpc.getAddScheduleMethod) == null) {
      synchronized (ScheduleServiceGrpc.class) {
        if ((getAddScheduleMethod = ScheduleServiceGrpc.getAddScheduleMethod) == null) {
          ScheduleServiceGrpc.getAddScheduleMethod = getAddScheduleMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.AddScheduleRequest, dev.sideflow.v1.AddScheduleResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "AddSchedule"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AddScheduleRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AddScheduleResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getAddScheduleMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetScheduleRequest,
      dev.sideflow.v1.GetScheduleResponse> getGetScheduleMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetSchedule",
      requestType = dev.sideflow.v1.GetScheduleRequest.class,
      responseType = dev.sideflow.v1.GetScheduleResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetScheduleRequest,
      dev.sideflow.v1.GetScheduleResponse> getGetScheduleMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetScheduleRequest, dev.sideflow.v1.GetScheduleResponse> getGetScheduleMethod;
    if ((getGetScheduleMethod = ScheduleServiceGrpc.getGetScheduleMethod) == null) {
      synchronized (ScheduleServiceGrpc.class) {
        if ((getGetScheduleMethod = ScheduleServiceGrpc.getGetScheduleMethod) == null) {
          ScheduleServiceGrpc.getGetScheduleMethod = getGetScheduleMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetScheduleRequest, dev.sideflow.v1.GetScheduleResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetSchedule"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetScheduleRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetScheduleResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetScheduleMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ListSchedulesRequest,
      dev.sideflow.v1.ListSchedulesResponse> getListSchedulesMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListSchedules",
      requestType = dev.sideflow.v1.ListSchedulesRequest.class,
      responseType = dev.sideflow.v1.ListSchedulesResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ListSchedulesRequest,
      dev.sideflow.v1.ListSchedulesResponse> getListSchedulesMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ListSchedulesRequest, dev.sideflow.v1.ListSchedulesResponse> getListSchedulesMethod;
    if ((getListSchedulesMethod = ScheduleServiceGrpc.getListSchedulesMethod) == null) {
      synchronized (ScheduleServiceGrpc.class) {
        if ((getListSchedulesMethod = ScheduleServiceGrpc.getListSchedulesMethod) == null) {
          ScheduleServiceGrpc.getListSchedulesMethod = getListSchedulesMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ListSchedulesRequest, dev.sideflow.v1.ListSchedulesResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListSchedules"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListSchedulesRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListSchedulesResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getListSchedulesMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.PauseScheduleRequest,
      dev.sideflow.v1.PauseScheduleResponse> getPauseScheduleMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "PauseSchedule",
      requestType = dev.sideflow.v1.PauseScheduleRequest.class,
      responseType = dev.sideflow.v1.PauseScheduleResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.PauseScheduleRequest,
      dev.sideflow.v1.PauseScheduleResponse> getPauseScheduleMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.PauseScheduleRequest, dev.sideflow.v1.PauseScheduleResponse> getPauseScheduleMethod;
    if ((getPauseScheduleMethod = ScheduleServiceGrpc.getPauseScheduleMethod) == null) {
      synchronized (ScheduleServiceGrpc.class) {
        if ((getPauseScheduleMethod = ScheduleServiceGrpc.getPauseScheduleMethod) == null) {
          ScheduleServiceGrpc.getPauseScheduleMethod = getPauseScheduleMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.PauseScheduleRequest, dev.sideflow.v1.PauseScheduleResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "PauseSchedule"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.PauseScheduleRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.PauseScheduleResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getPauseScheduleMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ResumeScheduleRequest,
      dev.sideflow.v1.ResumeScheduleResponse> getResumeScheduleMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ResumeSchedule",
      requestType = dev.sideflow.v1.ResumeScheduleRequest.class,
      responseType = dev.sideflow.v1.ResumeScheduleResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ResumeScheduleRequest,
      dev.sideflow.v1.ResumeScheduleResponse> getResumeScheduleMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ResumeScheduleRequest, dev.sideflow.v1.ResumeScheduleResponse> getResumeScheduleMethod;
    if ((getResumeScheduleMethod = ScheduleServiceGrpc.getResumeScheduleMethod) == null) {
      synchronized (ScheduleServiceGrpc.class) {
        if ((getResumeScheduleMethod = ScheduleServiceGrpc.getResumeScheduleMethod) == null) {
          ScheduleServiceGrpc.getResumeScheduleMethod = getResumeScheduleMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ResumeScheduleRequest, dev.sideflow.v1.ResumeScheduleResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ResumeSchedule"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ResumeScheduleRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ResumeScheduleResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getResumeScheduleMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.TriggerScheduleRequest,
      dev.sideflow.v1.TriggerScheduleResponse> getTriggerScheduleMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "TriggerSchedule",
      requestType = dev.sideflow.v1.TriggerScheduleRequest.class,
      responseType = dev.sideflow.v1.TriggerScheduleResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.TriggerScheduleRequest,
      dev.sideflow.v1.TriggerScheduleResponse> getTriggerScheduleMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.TriggerScheduleRequest, dev.sideflow.v1.TriggerScheduleResponse> getTriggerScheduleMethod;
    if ((getTriggerScheduleMethod = ScheduleServiceGrpc.getTriggerScheduleMethod) == null) {
      synchronized (ScheduleServiceGrpc.class) {
        if ((getTriggerScheduleMethod = ScheduleServiceGrpc.getTriggerScheduleMethod) == null) {
          ScheduleServiceGrpc.getTriggerScheduleMethod = getTriggerScheduleMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.TriggerScheduleRequest, dev.sideflow.v1.TriggerScheduleResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "TriggerSchedule"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.TriggerScheduleRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.TriggerScheduleResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getTriggerScheduleMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.RemoveScheduleRequest,
      dev.sideflow.v1.RemoveScheduleResponse> getRemoveScheduleMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "RemoveSchedule",
      requestType = dev.sideflow.v1.RemoveScheduleRequest.class,
      responseType = dev.sideflow.v1.RemoveScheduleResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.RemoveScheduleRequest,
      dev.sideflow.v1.RemoveScheduleResponse> getRemoveScheduleMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.RemoveScheduleRequest, dev.sideflow.v1.RemoveScheduleResponse> getRemoveScheduleMethod;
    if ((getRemoveScheduleMethod = ScheduleServiceGrpc.getRemoveScheduleMethod) == null) {
      synchronized (ScheduleServiceGrpc.class) {
        if ((getRemoveScheduleMethod = ScheduleServiceGrpc.getRemoveScheduleMethod) == null) {
          ScheduleServiceGrpc.getRemoveScheduleMethod = getRemoveScheduleMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.RemoveScheduleRequest, dev.sideflow.v1.RemoveScheduleResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "RemoveSchedule"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RemoveScheduleRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RemoveScheduleResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getRemoveScheduleMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static ScheduleServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ScheduleServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ScheduleServiceStub>() {
        @java.lang.Override
        public ScheduleServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ScheduleServiceStub(channel, callOptions);
        }
      };
    return ScheduleServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static ScheduleServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ScheduleServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ScheduleServiceBlockingV2Stub>() {
        @java.lang.Override
        public ScheduleServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ScheduleServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return ScheduleServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static ScheduleServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ScheduleServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ScheduleServiceBlockingStub>() {
        @java.lang.Override
        public ScheduleServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ScheduleServiceBlockingStub(channel, callOptions);
        }
      };
    return ScheduleServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static ScheduleServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<ScheduleServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<ScheduleServiceFutureStub>() {
        @java.lang.Override
        public ScheduleServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new ScheduleServiceFutureStub(channel, callOptions);
        }
      };
    return ScheduleServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Starts a registered workflow at the times of a cron expression. Each due time starts at most one run, which has the
   * label `sideflow.schedule=NAME` and finds that time in `context.schedule`. A schedule is itself a run, so it has events
   * and can need attention.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Adds a schedule. A repeat changes nothing, and other terms under the same name give `SCHEDULE_CONFLICT`. Its runs
     * may spend only from the wallets that the caller may.
     * </pre>
     */
    default void addSchedule(dev.sideflow.v1.AddScheduleRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AddScheduleResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getAddScheduleMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives a schedule, with its input.
     * </pre>
     */
    default void getSchedule(dev.sideflow.v1.GetScheduleRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetScheduleResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetScheduleMethod(), responseObserver);
    }

    /**
     * <pre>
     * Lists schedules, newest first, without their input.
     * </pre>
     */
    default void listSchedules(dev.sideflow.v1.ListSchedulesRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListSchedulesResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListSchedulesMethod(), responseObserver);
    }

    /**
     * <pre>
     * Skips every due time until the schedule is resumed. Runs that have started go on.
     * </pre>
     */
    default void pauseSchedule(dev.sideflow.v1.PauseScheduleRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.PauseScheduleResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getPauseScheduleMethod(), responseObserver);
    }

    /**
     * <pre>
     * Goes on with the next due time. Those of the pause are not caught up.
     * </pre>
     */
    default void resumeSchedule(dev.sideflow.v1.ResumeScheduleRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ResumeScheduleResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getResumeScheduleMethod(), responseObserver);
    }

    /**
     * <pre>
     * Starts a run now, even while the schedule is paused. Where an overlap would skip it, the answer is `SCHEDULE_OVERLAP`.
     * </pre>
     */
    default void triggerSchedule(dev.sideflow.v1.TriggerScheduleRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.TriggerScheduleResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getTriggerScheduleMethod(), responseObserver);
    }

    /**
     * <pre>
     * Ends a schedule and frees its name. Runs that have started go on.
     * </pre>
     */
    default void removeSchedule(dev.sideflow.v1.RemoveScheduleRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RemoveScheduleResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getRemoveScheduleMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service ScheduleService.
   * <pre>
   * Starts a registered workflow at the times of a cron expression. Each due time starts at most one run, which has the
   * label `sideflow.schedule=NAME` and finds that time in `context.schedule`. A schedule is itself a run, so it has events
   * and can need attention.
   * </pre>
   */
  public static abstract class ScheduleServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return ScheduleServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service ScheduleService.
   * <pre>
   * Starts a registered workflow at the times of a cron expression. Each due time starts at most one run, which has the
   * label `sideflow.schedule=NAME` and finds that time in `context.schedule`. A schedule is itself a run, so it has events
   * and can need attention.
   * </pre>
   */
  public static final class ScheduleServiceStub
      extends io.grpc.stub.AbstractAsyncStub<ScheduleServiceStub> {
    private ScheduleServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ScheduleServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ScheduleServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Adds a schedule. A repeat changes nothing, and other terms under the same name give `SCHEDULE_CONFLICT`. Its runs
     * may spend only from the wallets that the caller may.
     * </pre>
     */
    public void addSchedule(dev.sideflow.v1.AddScheduleRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AddScheduleResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getAddScheduleMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives a schedule, with its input.
     * </pre>
     */
    public void getSchedule(dev.sideflow.v1.GetScheduleRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetScheduleResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetScheduleMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Lists schedules, newest first, without their input.
     * </pre>
     */
    public void listSchedules(dev.sideflow.v1.ListSchedulesRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListSchedulesResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListSchedulesMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Skips every due time until the schedule is resumed. Runs that have started go on.
     * </pre>
     */
    public void pauseSchedule(dev.sideflow.v1.PauseScheduleRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.PauseScheduleResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getPauseScheduleMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Goes on with the next due time. Those of the pause are not caught up.
     * </pre>
     */
    public void resumeSchedule(dev.sideflow.v1.ResumeScheduleRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ResumeScheduleResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getResumeScheduleMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Starts a run now, even while the schedule is paused. Where an overlap would skip it, the answer is `SCHEDULE_OVERLAP`.
     * </pre>
     */
    public void triggerSchedule(dev.sideflow.v1.TriggerScheduleRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.TriggerScheduleResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getTriggerScheduleMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Ends a schedule and frees its name. Runs that have started go on.
     * </pre>
     */
    public void removeSchedule(dev.sideflow.v1.RemoveScheduleRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RemoveScheduleResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getRemoveScheduleMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service ScheduleService.
   * <pre>
   * Starts a registered workflow at the times of a cron expression. Each due time starts at most one run, which has the
   * label `sideflow.schedule=NAME` and finds that time in `context.schedule`. A schedule is itself a run, so it has events
   * and can need attention.
   * </pre>
   */
  public static final class ScheduleServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<ScheduleServiceBlockingV2Stub> {
    private ScheduleServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ScheduleServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ScheduleServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Adds a schedule. A repeat changes nothing, and other terms under the same name give `SCHEDULE_CONFLICT`. Its runs
     * may spend only from the wallets that the caller may.
     * </pre>
     */
    public dev.sideflow.v1.AddScheduleResponse addSchedule(dev.sideflow.v1.AddScheduleRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getAddScheduleMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a schedule, with its input.
     * </pre>
     */
    public dev.sideflow.v1.GetScheduleResponse getSchedule(dev.sideflow.v1.GetScheduleRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetScheduleMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists schedules, newest first, without their input.
     * </pre>
     */
    public dev.sideflow.v1.ListSchedulesResponse listSchedules(dev.sideflow.v1.ListSchedulesRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListSchedulesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Skips every due time until the schedule is resumed. Runs that have started go on.
     * </pre>
     */
    public dev.sideflow.v1.PauseScheduleResponse pauseSchedule(dev.sideflow.v1.PauseScheduleRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getPauseScheduleMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Goes on with the next due time. Those of the pause are not caught up.
     * </pre>
     */
    public dev.sideflow.v1.ResumeScheduleResponse resumeSchedule(dev.sideflow.v1.ResumeScheduleRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getResumeScheduleMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Starts a run now, even while the schedule is paused. Where an overlap would skip it, the answer is `SCHEDULE_OVERLAP`.
     * </pre>
     */
    public dev.sideflow.v1.TriggerScheduleResponse triggerSchedule(dev.sideflow.v1.TriggerScheduleRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getTriggerScheduleMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Ends a schedule and frees its name. Runs that have started go on.
     * </pre>
     */
    public dev.sideflow.v1.RemoveScheduleResponse removeSchedule(dev.sideflow.v1.RemoveScheduleRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getRemoveScheduleMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service ScheduleService.
   * <pre>
   * Starts a registered workflow at the times of a cron expression. Each due time starts at most one run, which has the
   * label `sideflow.schedule=NAME` and finds that time in `context.schedule`. A schedule is itself a run, so it has events
   * and can need attention.
   * </pre>
   */
  public static final class ScheduleServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<ScheduleServiceBlockingStub> {
    private ScheduleServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ScheduleServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ScheduleServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Adds a schedule. A repeat changes nothing, and other terms under the same name give `SCHEDULE_CONFLICT`. Its runs
     * may spend only from the wallets that the caller may.
     * </pre>
     */
    public dev.sideflow.v1.AddScheduleResponse addSchedule(dev.sideflow.v1.AddScheduleRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getAddScheduleMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a schedule, with its input.
     * </pre>
     */
    public dev.sideflow.v1.GetScheduleResponse getSchedule(dev.sideflow.v1.GetScheduleRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetScheduleMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists schedules, newest first, without their input.
     * </pre>
     */
    public dev.sideflow.v1.ListSchedulesResponse listSchedules(dev.sideflow.v1.ListSchedulesRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListSchedulesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Skips every due time until the schedule is resumed. Runs that have started go on.
     * </pre>
     */
    public dev.sideflow.v1.PauseScheduleResponse pauseSchedule(dev.sideflow.v1.PauseScheduleRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getPauseScheduleMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Goes on with the next due time. Those of the pause are not caught up.
     * </pre>
     */
    public dev.sideflow.v1.ResumeScheduleResponse resumeSchedule(dev.sideflow.v1.ResumeScheduleRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getResumeScheduleMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Starts a run now, even while the schedule is paused. Where an overlap would skip it, the answer is `SCHEDULE_OVERLAP`.
     * </pre>
     */
    public dev.sideflow.v1.TriggerScheduleResponse triggerSchedule(dev.sideflow.v1.TriggerScheduleRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getTriggerScheduleMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Ends a schedule and frees its name. Runs that have started go on.
     * </pre>
     */
    public dev.sideflow.v1.RemoveScheduleResponse removeSchedule(dev.sideflow.v1.RemoveScheduleRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getRemoveScheduleMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service ScheduleService.
   * <pre>
   * Starts a registered workflow at the times of a cron expression. Each due time starts at most one run, which has the
   * label `sideflow.schedule=NAME` and finds that time in `context.schedule`. A schedule is itself a run, so it has events
   * and can need attention.
   * </pre>
   */
  public static final class ScheduleServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<ScheduleServiceFutureStub> {
    private ScheduleServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected ScheduleServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new ScheduleServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Adds a schedule. A repeat changes nothing, and other terms under the same name give `SCHEDULE_CONFLICT`. Its runs
     * may spend only from the wallets that the caller may.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.AddScheduleResponse> addSchedule(
        dev.sideflow.v1.AddScheduleRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getAddScheduleMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives a schedule, with its input.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetScheduleResponse> getSchedule(
        dev.sideflow.v1.GetScheduleRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetScheduleMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Lists schedules, newest first, without their input.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ListSchedulesResponse> listSchedules(
        dev.sideflow.v1.ListSchedulesRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListSchedulesMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Skips every due time until the schedule is resumed. Runs that have started go on.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.PauseScheduleResponse> pauseSchedule(
        dev.sideflow.v1.PauseScheduleRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getPauseScheduleMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Goes on with the next due time. Those of the pause are not caught up.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ResumeScheduleResponse> resumeSchedule(
        dev.sideflow.v1.ResumeScheduleRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getResumeScheduleMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Starts a run now, even while the schedule is paused. Where an overlap would skip it, the answer is `SCHEDULE_OVERLAP`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.TriggerScheduleResponse> triggerSchedule(
        dev.sideflow.v1.TriggerScheduleRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getTriggerScheduleMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Ends a schedule and frees its name. Runs that have started go on.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.RemoveScheduleResponse> removeSchedule(
        dev.sideflow.v1.RemoveScheduleRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getRemoveScheduleMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_ADD_SCHEDULE = 0;
  private static final int METHODID_GET_SCHEDULE = 1;
  private static final int METHODID_LIST_SCHEDULES = 2;
  private static final int METHODID_PAUSE_SCHEDULE = 3;
  private static final int METHODID_RESUME_SCHEDULE = 4;
  private static final int METHODID_TRIGGER_SCHEDULE = 5;
  private static final int METHODID_REMOVE_SCHEDULE = 6;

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
        case METHODID_ADD_SCHEDULE:
          serviceImpl.addSchedule((dev.sideflow.v1.AddScheduleRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.AddScheduleResponse>) responseObserver);
          break;
        case METHODID_GET_SCHEDULE:
          serviceImpl.getSchedule((dev.sideflow.v1.GetScheduleRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetScheduleResponse>) responseObserver);
          break;
        case METHODID_LIST_SCHEDULES:
          serviceImpl.listSchedules((dev.sideflow.v1.ListSchedulesRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ListSchedulesResponse>) responseObserver);
          break;
        case METHODID_PAUSE_SCHEDULE:
          serviceImpl.pauseSchedule((dev.sideflow.v1.PauseScheduleRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.PauseScheduleResponse>) responseObserver);
          break;
        case METHODID_RESUME_SCHEDULE:
          serviceImpl.resumeSchedule((dev.sideflow.v1.ResumeScheduleRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ResumeScheduleResponse>) responseObserver);
          break;
        case METHODID_TRIGGER_SCHEDULE:
          serviceImpl.triggerSchedule((dev.sideflow.v1.TriggerScheduleRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.TriggerScheduleResponse>) responseObserver);
          break;
        case METHODID_REMOVE_SCHEDULE:
          serviceImpl.removeSchedule((dev.sideflow.v1.RemoveScheduleRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.RemoveScheduleResponse>) responseObserver);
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
          getAddScheduleMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.AddScheduleRequest,
              dev.sideflow.v1.AddScheduleResponse>(
                service, METHODID_ADD_SCHEDULE)))
        .addMethod(
          getGetScheduleMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetScheduleRequest,
              dev.sideflow.v1.GetScheduleResponse>(
                service, METHODID_GET_SCHEDULE)))
        .addMethod(
          getListSchedulesMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ListSchedulesRequest,
              dev.sideflow.v1.ListSchedulesResponse>(
                service, METHODID_LIST_SCHEDULES)))
        .addMethod(
          getPauseScheduleMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.PauseScheduleRequest,
              dev.sideflow.v1.PauseScheduleResponse>(
                service, METHODID_PAUSE_SCHEDULE)))
        .addMethod(
          getResumeScheduleMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ResumeScheduleRequest,
              dev.sideflow.v1.ResumeScheduleResponse>(
                service, METHODID_RESUME_SCHEDULE)))
        .addMethod(
          getTriggerScheduleMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.TriggerScheduleRequest,
              dev.sideflow.v1.TriggerScheduleResponse>(
                service, METHODID_TRIGGER_SCHEDULE)))
        .addMethod(
          getRemoveScheduleMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.RemoveScheduleRequest,
              dev.sideflow.v1.RemoveScheduleResponse>(
                service, METHODID_REMOVE_SCHEDULE)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (ScheduleServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getAddScheduleMethod())
              .addMethod(getGetScheduleMethod())
              .addMethod(getListSchedulesMethod())
              .addMethod(getPauseScheduleMethod())
              .addMethod(getResumeScheduleMethod())
              .addMethod(getTriggerScheduleMethod())
              .addMethod(getRemoveScheduleMethod())
              .build();
        }
      }
    }
    return result;
  }
}
