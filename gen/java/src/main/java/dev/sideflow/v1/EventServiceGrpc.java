package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Each run's log. Its events are numbered from 1 with no gaps, and are stored in the same commit as what they report.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class EventServiceGrpc {

  private EventServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.EventService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ReadEventsRequest,
      dev.sideflow.v1.ReadEventsResponse> getReadEventsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ReadEvents",
      requestType = dev.sideflow.v1.ReadEventsRequest.class,
      responseType = dev.sideflow.v1.ReadEventsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ReadEventsRequest,
      dev.sideflow.v1.ReadEventsResponse> getReadEventsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ReadEventsRequest, dev.sideflow.v1.ReadEventsResponse> getReadEventsMethod;
    if ((getReadEventsMethod = EventServiceGrpc.getReadEventsMethod) == null) {
      synchronized (EventServiceGrpc.class) {
        if ((getReadEventsMethod = EventServiceGrpc.getReadEventsMethod) == null) {
          EventServiceGrpc.getReadEventsMethod = getReadEventsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ReadEventsRequest, dev.sideflow.v1.ReadEventsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ReadEvents"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ReadEventsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ReadEventsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getReadEventsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.StreamRunEventsRequest,
      dev.sideflow.v1.StreamRunEventsResponse> getStreamRunEventsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "StreamRunEvents",
      requestType = dev.sideflow.v1.StreamRunEventsRequest.class,
      responseType = dev.sideflow.v1.StreamRunEventsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.StreamRunEventsRequest,
      dev.sideflow.v1.StreamRunEventsResponse> getStreamRunEventsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.StreamRunEventsRequest, dev.sideflow.v1.StreamRunEventsResponse> getStreamRunEventsMethod;
    if ((getStreamRunEventsMethod = EventServiceGrpc.getStreamRunEventsMethod) == null) {
      synchronized (EventServiceGrpc.class) {
        if ((getStreamRunEventsMethod = EventServiceGrpc.getStreamRunEventsMethod) == null) {
          EventServiceGrpc.getStreamRunEventsMethod = getStreamRunEventsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.StreamRunEventsRequest, dev.sideflow.v1.StreamRunEventsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "StreamRunEvents"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StreamRunEventsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StreamRunEventsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getStreamRunEventsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.StreamAllEventsRequest,
      dev.sideflow.v1.StreamAllEventsResponse> getStreamAllEventsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "StreamAllEvents",
      requestType = dev.sideflow.v1.StreamAllEventsRequest.class,
      responseType = dev.sideflow.v1.StreamAllEventsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.StreamAllEventsRequest,
      dev.sideflow.v1.StreamAllEventsResponse> getStreamAllEventsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.StreamAllEventsRequest, dev.sideflow.v1.StreamAllEventsResponse> getStreamAllEventsMethod;
    if ((getStreamAllEventsMethod = EventServiceGrpc.getStreamAllEventsMethod) == null) {
      synchronized (EventServiceGrpc.class) {
        if ((getStreamAllEventsMethod = EventServiceGrpc.getStreamAllEventsMethod) == null) {
          EventServiceGrpc.getStreamAllEventsMethod = getStreamAllEventsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.StreamAllEventsRequest, dev.sideflow.v1.StreamAllEventsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "StreamAllEvents"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StreamAllEventsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StreamAllEventsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getStreamAllEventsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.WatchChangesRequest,
      dev.sideflow.v1.WatchChangesResponse> getWatchChangesMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "WatchChanges",
      requestType = dev.sideflow.v1.WatchChangesRequest.class,
      responseType = dev.sideflow.v1.WatchChangesResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.WatchChangesRequest,
      dev.sideflow.v1.WatchChangesResponse> getWatchChangesMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.WatchChangesRequest, dev.sideflow.v1.WatchChangesResponse> getWatchChangesMethod;
    if ((getWatchChangesMethod = EventServiceGrpc.getWatchChangesMethod) == null) {
      synchronized (EventServiceGrpc.class) {
        if ((getWatchChangesMethod = EventServiceGrpc.getWatchChangesMethod) == null) {
          EventServiceGrpc.getWatchChangesMethod = getWatchChangesMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.WatchChangesRequest, dev.sideflow.v1.WatchChangesResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.SERVER_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "WatchChanges"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.WatchChangesRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.WatchChangesResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getWatchChangesMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.CompactEventsRequest,
      dev.sideflow.v1.CompactEventsResponse> getCompactEventsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "CompactEvents",
      requestType = dev.sideflow.v1.CompactEventsRequest.class,
      responseType = dev.sideflow.v1.CompactEventsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.CompactEventsRequest,
      dev.sideflow.v1.CompactEventsResponse> getCompactEventsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.CompactEventsRequest, dev.sideflow.v1.CompactEventsResponse> getCompactEventsMethod;
    if ((getCompactEventsMethod = EventServiceGrpc.getCompactEventsMethod) == null) {
      synchronized (EventServiceGrpc.class) {
        if ((getCompactEventsMethod = EventServiceGrpc.getCompactEventsMethod) == null) {
          EventServiceGrpc.getCompactEventsMethod = getCompactEventsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.CompactEventsRequest, dev.sideflow.v1.CompactEventsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "CompactEvents"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CompactEventsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CompactEventsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getCompactEventsMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static EventServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<EventServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<EventServiceStub>() {
        @java.lang.Override
        public EventServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new EventServiceStub(channel, callOptions);
        }
      };
    return EventServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static EventServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<EventServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<EventServiceBlockingV2Stub>() {
        @java.lang.Override
        public EventServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new EventServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return EventServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static EventServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<EventServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<EventServiceBlockingStub>() {
        @java.lang.Override
        public EventServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new EventServiceBlockingStub(channel, callOptions);
        }
      };
    return EventServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static EventServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<EventServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<EventServiceFutureStub>() {
        @java.lang.Override
        public EventServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new EventServiceFutureStub(channel, callOptions);
        }
      };
    return EventServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Each run's log. Its events are numbered from 1 with no gaps, and are stored in the same commit as what they report.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Reads a page of one run's events. A cursor that is older than the run's compaction gives `EVENTS_COMPACTED`: get
     * the run, take it as the new baseline, and go on from its `last_sequence`.
     * </pre>
     */
    default void readEvents(dev.sideflow.v1.ReadEventsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ReadEventsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getReadEventsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Follows one run. The stream ends with OK once the run has ended and all its events are sent. After any other
     * ending, call again with the last sequence number that you handled. `EVENTS_COMPACTED` is as for `ReadEvents`.
     * </pre>
     */
    default void streamRunEvents(dev.sideflow.v1.StreamRunEventsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamRunEventsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getStreamRunEventsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Follows every run, in the order of storing. The first response comes at once, even if it has only a cursor. If
     * events after the cursor have been compacted since it was given out, the stream ends with `EVENTS_COMPACTED`. If
     * the store has been restored since, it ends with `INVALID_CURSOR`. After either, begin again without a cursor.
     * </pre>
     */
    default void streamAllEvents(dev.sideflow.v1.StreamAllEventsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamAllEventsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getStreamAllEventsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Tells a screen when to read again, without sending it the events. It answers at once, soon after each change and
     * otherwise every second, but at most five times a second however busy the sidecar is. Silence means trouble.
     * </pre>
     */
    default void watchChanges(dev.sideflow.v1.WatchChangesRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.WatchChangesResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getWatchChangesMethod(), responseObserver);
    }

    /**
     * <pre>
     * Deletes the early events of a run that has ended, other than in `RECOVERY_REQUIRED`.
     * </pre>
     */
    default void compactEvents(dev.sideflow.v1.CompactEventsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CompactEventsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getCompactEventsMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service EventService.
   * <pre>
   * Each run's log. Its events are numbered from 1 with no gaps, and are stored in the same commit as what they report.
   * </pre>
   */
  public static abstract class EventServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return EventServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service EventService.
   * <pre>
   * Each run's log. Its events are numbered from 1 with no gaps, and are stored in the same commit as what they report.
   * </pre>
   */
  public static final class EventServiceStub
      extends io.grpc.stub.AbstractAsyncStub<EventServiceStub> {
    private EventServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected EventServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new EventServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Reads a page of one run's events. A cursor that is older than the run's compaction gives `EVENTS_COMPACTED`: get
     * the run, take it as the new baseline, and go on from its `last_sequence`.
     * </pre>
     */
    public void readEvents(dev.sideflow.v1.ReadEventsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ReadEventsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getReadEventsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Follows one run. The stream ends with OK once the run has ended and all its events are sent. After any other
     * ending, call again with the last sequence number that you handled. `EVENTS_COMPACTED` is as for `ReadEvents`.
     * </pre>
     */
    public void streamRunEvents(dev.sideflow.v1.StreamRunEventsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamRunEventsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncServerStreamingCall(
          getChannel().newCall(getStreamRunEventsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Follows every run, in the order of storing. The first response comes at once, even if it has only a cursor. If
     * events after the cursor have been compacted since it was given out, the stream ends with `EVENTS_COMPACTED`. If
     * the store has been restored since, it ends with `INVALID_CURSOR`. After either, begin again without a cursor.
     * </pre>
     */
    public void streamAllEvents(dev.sideflow.v1.StreamAllEventsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamAllEventsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncServerStreamingCall(
          getChannel().newCall(getStreamAllEventsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Tells a screen when to read again, without sending it the events. It answers at once, soon after each change and
     * otherwise every second, but at most five times a second however busy the sidecar is. Silence means trouble.
     * </pre>
     */
    public void watchChanges(dev.sideflow.v1.WatchChangesRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.WatchChangesResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncServerStreamingCall(
          getChannel().newCall(getWatchChangesMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Deletes the early events of a run that has ended, other than in `RECOVERY_REQUIRED`.
     * </pre>
     */
    public void compactEvents(dev.sideflow.v1.CompactEventsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CompactEventsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getCompactEventsMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service EventService.
   * <pre>
   * Each run's log. Its events are numbered from 1 with no gaps, and are stored in the same commit as what they report.
   * </pre>
   */
  public static final class EventServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<EventServiceBlockingV2Stub> {
    private EventServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected EventServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new EventServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Reads a page of one run's events. A cursor that is older than the run's compaction gives `EVENTS_COMPACTED`: get
     * the run, take it as the new baseline, and go on from its `last_sequence`.
     * </pre>
     */
    public dev.sideflow.v1.ReadEventsResponse readEvents(dev.sideflow.v1.ReadEventsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getReadEventsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Follows one run. The stream ends with OK once the run has ended and all its events are sent. After any other
     * ending, call again with the last sequence number that you handled. `EVENTS_COMPACTED` is as for `ReadEvents`.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<?, dev.sideflow.v1.StreamRunEventsResponse>
        streamRunEvents(dev.sideflow.v1.StreamRunEventsRequest request) {
      return io.grpc.stub.ClientCalls.blockingV2ServerStreamingCall(
          getChannel(), getStreamRunEventsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Follows every run, in the order of storing. The first response comes at once, even if it has only a cursor. If
     * events after the cursor have been compacted since it was given out, the stream ends with `EVENTS_COMPACTED`. If
     * the store has been restored since, it ends with `INVALID_CURSOR`. After either, begin again without a cursor.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<?, dev.sideflow.v1.StreamAllEventsResponse>
        streamAllEvents(dev.sideflow.v1.StreamAllEventsRequest request) {
      return io.grpc.stub.ClientCalls.blockingV2ServerStreamingCall(
          getChannel(), getStreamAllEventsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Tells a screen when to read again, without sending it the events. It answers at once, soon after each change and
     * otherwise every second, but at most five times a second however busy the sidecar is. Silence means trouble.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<?, dev.sideflow.v1.WatchChangesResponse>
        watchChanges(dev.sideflow.v1.WatchChangesRequest request) {
      return io.grpc.stub.ClientCalls.blockingV2ServerStreamingCall(
          getChannel(), getWatchChangesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Deletes the early events of a run that has ended, other than in `RECOVERY_REQUIRED`.
     * </pre>
     */
    public dev.sideflow.v1.CompactEventsResponse compactEvents(dev.sideflow.v1.CompactEventsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getCompactEventsMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service EventService.
   * <pre>
   * Each run's log. Its events are numbered from 1 with no gaps, and are stored in the same commit as what they report.
   * </pre>
   */
  public static final class EventServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<EventServiceBlockingStub> {
    private EventServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected EventServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new EventServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Reads a page of one run's events. A cursor that is older than the run's compaction gives `EVENTS_COMPACTED`: get
     * the run, take it as the new baseline, and go on from its `last_sequence`.
     * </pre>
     */
    public dev.sideflow.v1.ReadEventsResponse readEvents(dev.sideflow.v1.ReadEventsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getReadEventsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Follows one run. The stream ends with OK once the run has ended and all its events are sent. After any other
     * ending, call again with the last sequence number that you handled. `EVENTS_COMPACTED` is as for `ReadEvents`.
     * </pre>
     */
    public java.util.Iterator<dev.sideflow.v1.StreamRunEventsResponse> streamRunEvents(
        dev.sideflow.v1.StreamRunEventsRequest request) {
      return io.grpc.stub.ClientCalls.blockingServerStreamingCall(
          getChannel(), getStreamRunEventsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Follows every run, in the order of storing. The first response comes at once, even if it has only a cursor. If
     * events after the cursor have been compacted since it was given out, the stream ends with `EVENTS_COMPACTED`. If
     * the store has been restored since, it ends with `INVALID_CURSOR`. After either, begin again without a cursor.
     * </pre>
     */
    public java.util.Iterator<dev.sideflow.v1.StreamAllEventsResponse> streamAllEvents(
        dev.sideflow.v1.StreamAllEventsRequest request) {
      return io.grpc.stub.ClientCalls.blockingServerStreamingCall(
          getChannel(), getStreamAllEventsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Tells a screen when to read again, without sending it the events. It answers at once, soon after each change and
     * otherwise every second, but at most five times a second however busy the sidecar is. Silence means trouble.
     * </pre>
     */
    public java.util.Iterator<dev.sideflow.v1.WatchChangesResponse> watchChanges(
        dev.sideflow.v1.WatchChangesRequest request) {
      return io.grpc.stub.ClientCalls.blockingServerStreamingCall(
          getChannel(), getWatchChangesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Deletes the early events of a run that has ended, other than in `RECOVERY_REQUIRED`.
     * </pre>
     */
    public dev.sideflow.v1.CompactEventsResponse compactEvents(dev.sideflow.v1.CompactEventsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getCompactEventsMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service EventService.
   * <pre>
   * Each run's log. Its events are numbered from 1 with no gaps, and are stored in the same commit as what they report.
   * </pre>
   */
  public static final class EventServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<EventServiceFutureStub> {
    private EventServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected EventServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new EventServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Reads a page of one run's events. A cursor that is older than the run's compaction gives `EVENTS_COMPACTED`: get
     * the run, take it as the new baseline, and go on from its `last_sequence`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ReadEventsResponse> readEvents(
        dev.sideflow.v1.ReadEventsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getReadEventsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Deletes the early events of a run that has ended, other than in `RECOVERY_REQUIRED`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.CompactEventsResponse> compactEvents(
        dev.sideflow.v1.CompactEventsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getCompactEventsMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_READ_EVENTS = 0;
  private static final int METHODID_STREAM_RUN_EVENTS = 1;
  private static final int METHODID_STREAM_ALL_EVENTS = 2;
  private static final int METHODID_WATCH_CHANGES = 3;
  private static final int METHODID_COMPACT_EVENTS = 4;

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
        case METHODID_READ_EVENTS:
          serviceImpl.readEvents((dev.sideflow.v1.ReadEventsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ReadEventsResponse>) responseObserver);
          break;
        case METHODID_STREAM_RUN_EVENTS:
          serviceImpl.streamRunEvents((dev.sideflow.v1.StreamRunEventsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamRunEventsResponse>) responseObserver);
          break;
        case METHODID_STREAM_ALL_EVENTS:
          serviceImpl.streamAllEvents((dev.sideflow.v1.StreamAllEventsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.StreamAllEventsResponse>) responseObserver);
          break;
        case METHODID_WATCH_CHANGES:
          serviceImpl.watchChanges((dev.sideflow.v1.WatchChangesRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.WatchChangesResponse>) responseObserver);
          break;
        case METHODID_COMPACT_EVENTS:
          serviceImpl.compactEvents((dev.sideflow.v1.CompactEventsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.CompactEventsResponse>) responseObserver);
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
          getReadEventsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ReadEventsRequest,
              dev.sideflow.v1.ReadEventsResponse>(
                service, METHODID_READ_EVENTS)))
        .addMethod(
          getStreamRunEventsMethod(),
          io.grpc.stub.ServerCalls.asyncServerStreamingCall(
            new MethodHandlers<
              dev.sideflow.v1.StreamRunEventsRequest,
              dev.sideflow.v1.StreamRunEventsResponse>(
                service, METHODID_STREAM_RUN_EVENTS)))
        .addMethod(
          getStreamAllEventsMethod(),
          io.grpc.stub.ServerCalls.asyncServerStreamingCall(
            new MethodHandlers<
              dev.sideflow.v1.StreamAllEventsRequest,
              dev.sideflow.v1.StreamAllEventsResponse>(
                service, METHODID_STREAM_ALL_EVENTS)))
        .addMethod(
          getWatchChangesMethod(),
          io.grpc.stub.ServerCalls.asyncServerStreamingCall(
            new MethodHandlers<
              dev.sideflow.v1.WatchChangesRequest,
              dev.sideflow.v1.WatchChangesResponse>(
                service, METHODID_WATCH_CHANGES)))
        .addMethod(
          getCompactEventsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.CompactEventsRequest,
              dev.sideflow.v1.CompactEventsResponse>(
                service, METHODID_COMPACT_EVENTS)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (EventServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getReadEventsMethod())
              .addMethod(getStreamRunEventsMethod())
              .addMethod(getStreamAllEventsMethod())
              .addMethod(getWatchChangesMethod())
              .addMethod(getCompactEventsMethod())
              .build();
        }
      }
    }
    return result;
  }
}
