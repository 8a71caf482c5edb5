package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * What an operator can do for a run that cannot go on by itself.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class RecoveryServiceGrpc {

  private RecoveryServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.RecoveryService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ListRunsNeedingAttentionRequest,
      dev.sideflow.v1.ListRunsNeedingAttentionResponse> getListRunsNeedingAttentionMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListRunsNeedingAttention",
      requestType = dev.sideflow.v1.ListRunsNeedingAttentionRequest.class,
      responseType = dev.sideflow.v1.ListRunsNeedingAttentionResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ListRunsNeedingAttentionRequest,
      dev.sideflow.v1.ListRunsNeedingAttentionResponse> getListRunsNeedingAttentionMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ListRunsNeedingAttentionRequest, dev.sideflow.v1.ListRunsNeedingAttentionResponse> getListRunsNeedingAttentionMethod;
    if ((getListRunsNeedingAttentionMethod = RecoveryServiceGrpc.getListRunsNeedingAttentionMethod) == null) {
      synchronized (RecoveryServiceGrpc.class) {
        if ((getListRunsNeedingAttentionMethod = RecoveryServiceGrpc.getListRunsNeedingAttentionMethod) == null) {
          RecoveryServiceGrpc.getListRunsNeedingAttentionMethod = getListRunsNeedingAttentionMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ListRunsNeedingAttentionRequest, dev.sideflow.v1.ListRunsNeedingAttentionResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListRunsNeedingAttention"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListRunsNeedingAttentionRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListRunsNeedingAttentionResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getListRunsNeedingAttentionMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.RecoverAttemptRequest,
      dev.sideflow.v1.RecoverAttemptResponse> getRecoverAttemptMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "RecoverAttempt",
      requestType = dev.sideflow.v1.RecoverAttemptRequest.class,
      responseType = dev.sideflow.v1.RecoverAttemptResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.RecoverAttemptRequest,
      dev.sideflow.v1.RecoverAttemptResponse> getRecoverAttemptMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.RecoverAttemptRequest, dev.sideflow.v1.RecoverAttemptResponse> getRecoverAttemptMethod;
    if ((getRecoverAttemptMethod = RecoveryServiceGrpc.getRecoverAttemptMethod) == null) {
      synchronized (RecoveryServiceGrpc.class) {
        if ((getRecoverAttemptMethod = RecoveryServiceGrpc.getRecoverAttemptMethod) == null) {
          RecoveryServiceGrpc.getRecoverAttemptMethod = getRecoverAttemptMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.RecoverAttemptRequest, dev.sideflow.v1.RecoverAttemptResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "RecoverAttempt"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RecoverAttemptRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RecoverAttemptResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getRecoverAttemptMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.AbandonAttemptRequest,
      dev.sideflow.v1.AbandonAttemptResponse> getAbandonAttemptMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "AbandonAttempt",
      requestType = dev.sideflow.v1.AbandonAttemptRequest.class,
      responseType = dev.sideflow.v1.AbandonAttemptResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.AbandonAttemptRequest,
      dev.sideflow.v1.AbandonAttemptResponse> getAbandonAttemptMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.AbandonAttemptRequest, dev.sideflow.v1.AbandonAttemptResponse> getAbandonAttemptMethod;
    if ((getAbandonAttemptMethod = RecoveryServiceGrpc.getAbandonAttemptMethod) == null) {
      synchronized (RecoveryServiceGrpc.class) {
        if ((getAbandonAttemptMethod = RecoveryServiceGrpc.getAbandonAttemptMethod) == null) {
          RecoveryServiceGrpc.getAbandonAttemptMethod = getAbandonAttemptMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.AbandonAttemptRequest, dev.sideflow.v1.AbandonAttemptResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "AbandonAttempt"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AbandonAttemptRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AbandonAttemptResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getAbandonAttemptMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ResumeExecutionRequest,
      dev.sideflow.v1.ResumeExecutionResponse> getResumeExecutionMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ResumeExecution",
      requestType = dev.sideflow.v1.ResumeExecutionRequest.class,
      responseType = dev.sideflow.v1.ResumeExecutionResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ResumeExecutionRequest,
      dev.sideflow.v1.ResumeExecutionResponse> getResumeExecutionMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ResumeExecutionRequest, dev.sideflow.v1.ResumeExecutionResponse> getResumeExecutionMethod;
    if ((getResumeExecutionMethod = RecoveryServiceGrpc.getResumeExecutionMethod) == null) {
      synchronized (RecoveryServiceGrpc.class) {
        if ((getResumeExecutionMethod = RecoveryServiceGrpc.getResumeExecutionMethod) == null) {
          RecoveryServiceGrpc.getResumeExecutionMethod = getResumeExecutionMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ResumeExecutionRequest, dev.sideflow.v1.ResumeExecutionResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ResumeExecution"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ResumeExecutionRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ResumeExecutionResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getResumeExecutionMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.RetryWorkflowRequest,
      dev.sideflow.v1.RetryWorkflowResponse> getRetryWorkflowMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "RetryWorkflow",
      requestType = dev.sideflow.v1.RetryWorkflowRequest.class,
      responseType = dev.sideflow.v1.RetryWorkflowResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.RetryWorkflowRequest,
      dev.sideflow.v1.RetryWorkflowResponse> getRetryWorkflowMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.RetryWorkflowRequest, dev.sideflow.v1.RetryWorkflowResponse> getRetryWorkflowMethod;
    if ((getRetryWorkflowMethod = RecoveryServiceGrpc.getRetryWorkflowMethod) == null) {
      synchronized (RecoveryServiceGrpc.class) {
        if ((getRetryWorkflowMethod = RecoveryServiceGrpc.getRetryWorkflowMethod) == null) {
          RecoveryServiceGrpc.getRetryWorkflowMethod = getRetryWorkflowMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.RetryWorkflowRequest, dev.sideflow.v1.RetryWorkflowResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "RetryWorkflow"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RetryWorkflowRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RetryWorkflowResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getRetryWorkflowMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.MigrateWorkflowRequest,
      dev.sideflow.v1.MigrateWorkflowResponse> getMigrateWorkflowMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "MigrateWorkflow",
      requestType = dev.sideflow.v1.MigrateWorkflowRequest.class,
      responseType = dev.sideflow.v1.MigrateWorkflowResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.MigrateWorkflowRequest,
      dev.sideflow.v1.MigrateWorkflowResponse> getMigrateWorkflowMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.MigrateWorkflowRequest, dev.sideflow.v1.MigrateWorkflowResponse> getMigrateWorkflowMethod;
    if ((getMigrateWorkflowMethod = RecoveryServiceGrpc.getMigrateWorkflowMethod) == null) {
      synchronized (RecoveryServiceGrpc.class) {
        if ((getMigrateWorkflowMethod = RecoveryServiceGrpc.getMigrateWorkflowMethod) == null) {
          RecoveryServiceGrpc.getMigrateWorkflowMethod = getMigrateWorkflowMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.MigrateWorkflowRequest, dev.sideflow.v1.MigrateWorkflowResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "MigrateWorkflow"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.MigrateWorkflowRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.MigrateWorkflowResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getMigrateWorkflowMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.DismissAttentionRequest,
      dev.sideflow.v1.DismissAttentionResponse> getDismissAttentionMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "DismissAttention",
      requestType = dev.sideflow.v1.DismissAttentionRequest.class,
      responseType = dev.sideflow.v1.DismissAttentionResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.DismissAttentionRequest,
      dev.sideflow.v1.DismissAttentionResponse> getDismissAttentionMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.DismissAttentionRequest, dev.sideflow.v1.DismissAttentionResponse> getDismissAttentionMethod;
    if ((getDismissAttentionMethod = RecoveryServiceGrpc.getDismissAttentionMethod) == null) {
      synchronized (RecoveryServiceGrpc.class) {
        if ((getDismissAttentionMethod = RecoveryServiceGrpc.getDismissAttentionMethod) == null) {
          RecoveryServiceGrpc.getDismissAttentionMethod = getDismissAttentionMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.DismissAttentionRequest, dev.sideflow.v1.DismissAttentionResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "DismissAttention"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.DismissAttentionRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.DismissAttentionResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getDismissAttentionMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ReconcileRequest,
      dev.sideflow.v1.ReconcileResponse> getReconcileMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "Reconcile",
      requestType = dev.sideflow.v1.ReconcileRequest.class,
      responseType = dev.sideflow.v1.ReconcileResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ReconcileRequest,
      dev.sideflow.v1.ReconcileResponse> getReconcileMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ReconcileRequest, dev.sideflow.v1.ReconcileResponse> getReconcileMethod;
    if ((getReconcileMethod = RecoveryServiceGrpc.getReconcileMethod) == null) {
      synchronized (RecoveryServiceGrpc.class) {
        if ((getReconcileMethod = RecoveryServiceGrpc.getReconcileMethod) == null) {
          RecoveryServiceGrpc.getReconcileMethod = getReconcileMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ReconcileRequest, dev.sideflow.v1.ReconcileResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "Reconcile"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ReconcileRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ReconcileResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getReconcileMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetReconciliationRequest,
      dev.sideflow.v1.GetReconciliationResponse> getGetReconciliationMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetReconciliation",
      requestType = dev.sideflow.v1.GetReconciliationRequest.class,
      responseType = dev.sideflow.v1.GetReconciliationResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetReconciliationRequest,
      dev.sideflow.v1.GetReconciliationResponse> getGetReconciliationMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetReconciliationRequest, dev.sideflow.v1.GetReconciliationResponse> getGetReconciliationMethod;
    if ((getGetReconciliationMethod = RecoveryServiceGrpc.getGetReconciliationMethod) == null) {
      synchronized (RecoveryServiceGrpc.class) {
        if ((getGetReconciliationMethod = RecoveryServiceGrpc.getGetReconciliationMethod) == null) {
          RecoveryServiceGrpc.getGetReconciliationMethod = getGetReconciliationMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetReconciliationRequest, dev.sideflow.v1.GetReconciliationResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetReconciliation"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetReconciliationRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetReconciliationResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetReconciliationMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ReleaseHoldRequest,
      dev.sideflow.v1.ReleaseHoldResponse> getReleaseHoldMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ReleaseHold",
      requestType = dev.sideflow.v1.ReleaseHoldRequest.class,
      responseType = dev.sideflow.v1.ReleaseHoldResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ReleaseHoldRequest,
      dev.sideflow.v1.ReleaseHoldResponse> getReleaseHoldMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ReleaseHoldRequest, dev.sideflow.v1.ReleaseHoldResponse> getReleaseHoldMethod;
    if ((getReleaseHoldMethod = RecoveryServiceGrpc.getReleaseHoldMethod) == null) {
      synchronized (RecoveryServiceGrpc.class) {
        if ((getReleaseHoldMethod = RecoveryServiceGrpc.getReleaseHoldMethod) == null) {
          RecoveryServiceGrpc.getReleaseHoldMethod = getReleaseHoldMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ReleaseHoldRequest, dev.sideflow.v1.ReleaseHoldResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ReleaseHold"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ReleaseHoldRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ReleaseHoldResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getReleaseHoldMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static RecoveryServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<RecoveryServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<RecoveryServiceStub>() {
        @java.lang.Override
        public RecoveryServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new RecoveryServiceStub(channel, callOptions);
        }
      };
    return RecoveryServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static RecoveryServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<RecoveryServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<RecoveryServiceBlockingV2Stub>() {
        @java.lang.Override
        public RecoveryServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new RecoveryServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return RecoveryServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static RecoveryServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<RecoveryServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<RecoveryServiceBlockingStub>() {
        @java.lang.Override
        public RecoveryServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new RecoveryServiceBlockingStub(channel, callOptions);
        }
      };
    return RecoveryServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static RecoveryServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<RecoveryServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<RecoveryServiceFutureStub>() {
        @java.lang.Override
        public RecoveryServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new RecoveryServiceFutureStub(channel, callOptions);
        }
      };
    return RecoveryServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * What an operator can do for a run that cannot go on by itself.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Lists the runs that cannot go on by themselves or that the chain contradicts, and their ancestors, each with its
     * `attention`. Newest first, without `waiting_for` and `detail`.
     * </pre>
     */
    default void listRunsNeedingAttention(dev.sideflow.v1.ListRunsNeedingAttentionRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListRunsNeedingAttentionResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListRunsNeedingAttentionMethod(), responseObserver);
    }

    /**
     * <pre>
     * Looks one attempt up on the chain and, if it is absent and has not expired, sends the same signed bytes again.
     * It never builds a transaction and does not continue the execution.
     * </pre>
     */
    default void recoverAttempt(dev.sideflow.v1.RecoverAttemptRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RecoverAttemptResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getRecoverAttemptMethod(), responseObserver);
    }

    /**
     * <pre>
     * Declares that a live attempt will never land, and stops guarding against it. If it does land, and its step has been
     * built again, the step is paid twice. Waiting for the attempt to expire is always safe; this is not.
     * </pre>
     */
    default void abandonAttempt(dev.sideflow.v1.AbandonAttemptRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AbandonAttemptResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getAbandonAttemptMethod(), responseObserver);
    }

    /**
     * <pre>
     * Continues an execution that stopped short of completing. It looks at the chain again and skips completed steps.
     * A child whose parent no longer waits for it is refused with `CHILD_NOT_AWAITED`: retry the parent instead.
     * </pre>
     */
    default void resumeExecution(dev.sideflow.v1.ResumeExecutionRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ResumeExecutionResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getResumeExecutionMethod(), responseObserver);
    }

    /**
     * <pre>
     * Reopens a failed workflow, where it failed or at another node.
     * </pre>
     */
    default void retryWorkflow(dev.sideflow.v1.RetryWorkflowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RetryWorkflowResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getRetryWorkflowMethod(), responseObserver);
    }

    /**
     * <pre>
     * Moves a live or failed workflow to the latest definition of a name, in one commit. A failed one stays failed until it
     * is retried. If the run cannot be carried over, it is refused with `MIGRATION_REFUSED` and a diagnostic for each reason.
     * </pre>
     */
    default void migrateWorkflow(dev.sideflow.v1.MigrateWorkflowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.MigrateWorkflowResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getMigrateWorkflowMethod(), responseObserver);
    }

    /**
     * <pre>
     * Records that an operator has dealt with what a run and its descendants need attention for. It changes no state and
     * moves no money. A new cause calls for attention again.
     * </pre>
     */
    default void dismissAttention(dev.sideflow.v1.DismissAttentionRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.DismissAttentionResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getDismissAttentionMethod(), responseObserver);
    }

    /**
     * <pre>
     * Reads the history of each wallet that the store knows, and tells of the hold on payments after a restore and of each
     * marked transaction that the store had forgotten.
     * </pre>
     */
    default void reconcile(dev.sideflow.v1.ReconcileRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ReconcileResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getReconcileMethod(), responseObserver);
    }

    /**
     * <pre>
     * Tells what `Reconcile` would of what has been found so far, without asking the chain.
     * </pre>
     */
    default void getReconciliation(dev.sideflow.v1.GetReconciliationRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetReconciliationResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetReconciliationMethod(), responseObserver);
    }

    /**
     * <pre>
     * Ends the hold on payments, and lets every wallet go on whatever was found at it. A transaction that has been found is
     * still adopted. One that the store has forgotten and that has yet to land may be paid a second time.
     * </pre>
     */
    default void releaseHold(dev.sideflow.v1.ReleaseHoldRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ReleaseHoldResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getReleaseHoldMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service RecoveryService.
   * <pre>
   * What an operator can do for a run that cannot go on by itself.
   * </pre>
   */
  public static abstract class RecoveryServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return RecoveryServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service RecoveryService.
   * <pre>
   * What an operator can do for a run that cannot go on by itself.
   * </pre>
   */
  public static final class RecoveryServiceStub
      extends io.grpc.stub.AbstractAsyncStub<RecoveryServiceStub> {
    private RecoveryServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected RecoveryServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new RecoveryServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists the runs that cannot go on by themselves or that the chain contradicts, and their ancestors, each with its
     * `attention`. Newest first, without `waiting_for` and `detail`.
     * </pre>
     */
    public void listRunsNeedingAttention(dev.sideflow.v1.ListRunsNeedingAttentionRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListRunsNeedingAttentionResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListRunsNeedingAttentionMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Looks one attempt up on the chain and, if it is absent and has not expired, sends the same signed bytes again.
     * It never builds a transaction and does not continue the execution.
     * </pre>
     */
    public void recoverAttempt(dev.sideflow.v1.RecoverAttemptRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RecoverAttemptResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getRecoverAttemptMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Declares that a live attempt will never land, and stops guarding against it. If it does land, and its step has been
     * built again, the step is paid twice. Waiting for the attempt to expire is always safe; this is not.
     * </pre>
     */
    public void abandonAttempt(dev.sideflow.v1.AbandonAttemptRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AbandonAttemptResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getAbandonAttemptMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Continues an execution that stopped short of completing. It looks at the chain again and skips completed steps.
     * A child whose parent no longer waits for it is refused with `CHILD_NOT_AWAITED`: retry the parent instead.
     * </pre>
     */
    public void resumeExecution(dev.sideflow.v1.ResumeExecutionRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ResumeExecutionResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getResumeExecutionMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Reopens a failed workflow, where it failed or at another node.
     * </pre>
     */
    public void retryWorkflow(dev.sideflow.v1.RetryWorkflowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RetryWorkflowResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getRetryWorkflowMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Moves a live or failed workflow to the latest definition of a name, in one commit. A failed one stays failed until it
     * is retried. If the run cannot be carried over, it is refused with `MIGRATION_REFUSED` and a diagnostic for each reason.
     * </pre>
     */
    public void migrateWorkflow(dev.sideflow.v1.MigrateWorkflowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.MigrateWorkflowResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getMigrateWorkflowMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Records that an operator has dealt with what a run and its descendants need attention for. It changes no state and
     * moves no money. A new cause calls for attention again.
     * </pre>
     */
    public void dismissAttention(dev.sideflow.v1.DismissAttentionRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.DismissAttentionResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getDismissAttentionMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Reads the history of each wallet that the store knows, and tells of the hold on payments after a restore and of each
     * marked transaction that the store had forgotten.
     * </pre>
     */
    public void reconcile(dev.sideflow.v1.ReconcileRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ReconcileResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getReconcileMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Tells what `Reconcile` would of what has been found so far, without asking the chain.
     * </pre>
     */
    public void getReconciliation(dev.sideflow.v1.GetReconciliationRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetReconciliationResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetReconciliationMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Ends the hold on payments, and lets every wallet go on whatever was found at it. A transaction that has been found is
     * still adopted. One that the store has forgotten and that has yet to land may be paid a second time.
     * </pre>
     */
    public void releaseHold(dev.sideflow.v1.ReleaseHoldRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ReleaseHoldResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getReleaseHoldMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service RecoveryService.
   * <pre>
   * What an operator can do for a run that cannot go on by itself.
   * </pre>
   */
  public static final class RecoveryServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<RecoveryServiceBlockingV2Stub> {
    private RecoveryServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected RecoveryServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new RecoveryServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists the runs that cannot go on by themselves or that the chain contradicts, and their ancestors, each with its
     * `attention`. Newest first, without `waiting_for` and `detail`.
     * </pre>
     */
    public dev.sideflow.v1.ListRunsNeedingAttentionResponse listRunsNeedingAttention(dev.sideflow.v1.ListRunsNeedingAttentionRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListRunsNeedingAttentionMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Looks one attempt up on the chain and, if it is absent and has not expired, sends the same signed bytes again.
     * It never builds a transaction and does not continue the execution.
     * </pre>
     */
    public dev.sideflow.v1.RecoverAttemptResponse recoverAttempt(dev.sideflow.v1.RecoverAttemptRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getRecoverAttemptMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Declares that a live attempt will never land, and stops guarding against it. If it does land, and its step has been
     * built again, the step is paid twice. Waiting for the attempt to expire is always safe; this is not.
     * </pre>
     */
    public dev.sideflow.v1.AbandonAttemptResponse abandonAttempt(dev.sideflow.v1.AbandonAttemptRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getAbandonAttemptMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Continues an execution that stopped short of completing. It looks at the chain again and skips completed steps.
     * A child whose parent no longer waits for it is refused with `CHILD_NOT_AWAITED`: retry the parent instead.
     * </pre>
     */
    public dev.sideflow.v1.ResumeExecutionResponse resumeExecution(dev.sideflow.v1.ResumeExecutionRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getResumeExecutionMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reopens a failed workflow, where it failed or at another node.
     * </pre>
     */
    public dev.sideflow.v1.RetryWorkflowResponse retryWorkflow(dev.sideflow.v1.RetryWorkflowRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getRetryWorkflowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Moves a live or failed workflow to the latest definition of a name, in one commit. A failed one stays failed until it
     * is retried. If the run cannot be carried over, it is refused with `MIGRATION_REFUSED` and a diagnostic for each reason.
     * </pre>
     */
    public dev.sideflow.v1.MigrateWorkflowResponse migrateWorkflow(dev.sideflow.v1.MigrateWorkflowRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getMigrateWorkflowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Records that an operator has dealt with what a run and its descendants need attention for. It changes no state and
     * moves no money. A new cause calls for attention again.
     * </pre>
     */
    public dev.sideflow.v1.DismissAttentionResponse dismissAttention(dev.sideflow.v1.DismissAttentionRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getDismissAttentionMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads the history of each wallet that the store knows, and tells of the hold on payments after a restore and of each
     * marked transaction that the store had forgotten.
     * </pre>
     */
    public dev.sideflow.v1.ReconcileResponse reconcile(dev.sideflow.v1.ReconcileRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getReconcileMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Tells what `Reconcile` would of what has been found so far, without asking the chain.
     * </pre>
     */
    public dev.sideflow.v1.GetReconciliationResponse getReconciliation(dev.sideflow.v1.GetReconciliationRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetReconciliationMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Ends the hold on payments, and lets every wallet go on whatever was found at it. A transaction that has been found is
     * still adopted. One that the store has forgotten and that has yet to land may be paid a second time.
     * </pre>
     */
    public dev.sideflow.v1.ReleaseHoldResponse releaseHold(dev.sideflow.v1.ReleaseHoldRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getReleaseHoldMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service RecoveryService.
   * <pre>
   * What an operator can do for a run that cannot go on by itself.
   * </pre>
   */
  public static final class RecoveryServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<RecoveryServiceBlockingStub> {
    private RecoveryServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected RecoveryServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new RecoveryServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists the runs that cannot go on by themselves or that the chain contradicts, and their ancestors, each with its
     * `attention`. Newest first, without `waiting_for` and `detail`.
     * </pre>
     */
    public dev.sideflow.v1.ListRunsNeedingAttentionResponse listRunsNeedingAttention(dev.sideflow.v1.ListRunsNeedingAttentionRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListRunsNeedingAttentionMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Looks one attempt up on the chain and, if it is absent and has not expired, sends the same signed bytes again.
     * It never builds a transaction and does not continue the execution.
     * </pre>
     */
    public dev.sideflow.v1.RecoverAttemptResponse recoverAttempt(dev.sideflow.v1.RecoverAttemptRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getRecoverAttemptMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Declares that a live attempt will never land, and stops guarding against it. If it does land, and its step has been
     * built again, the step is paid twice. Waiting for the attempt to expire is always safe; this is not.
     * </pre>
     */
    public dev.sideflow.v1.AbandonAttemptResponse abandonAttempt(dev.sideflow.v1.AbandonAttemptRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getAbandonAttemptMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Continues an execution that stopped short of completing. It looks at the chain again and skips completed steps.
     * A child whose parent no longer waits for it is refused with `CHILD_NOT_AWAITED`: retry the parent instead.
     * </pre>
     */
    public dev.sideflow.v1.ResumeExecutionResponse resumeExecution(dev.sideflow.v1.ResumeExecutionRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getResumeExecutionMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reopens a failed workflow, where it failed or at another node.
     * </pre>
     */
    public dev.sideflow.v1.RetryWorkflowResponse retryWorkflow(dev.sideflow.v1.RetryWorkflowRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getRetryWorkflowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Moves a live or failed workflow to the latest definition of a name, in one commit. A failed one stays failed until it
     * is retried. If the run cannot be carried over, it is refused with `MIGRATION_REFUSED` and a diagnostic for each reason.
     * </pre>
     */
    public dev.sideflow.v1.MigrateWorkflowResponse migrateWorkflow(dev.sideflow.v1.MigrateWorkflowRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getMigrateWorkflowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Records that an operator has dealt with what a run and its descendants need attention for. It changes no state and
     * moves no money. A new cause calls for attention again.
     * </pre>
     */
    public dev.sideflow.v1.DismissAttentionResponse dismissAttention(dev.sideflow.v1.DismissAttentionRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getDismissAttentionMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads the history of each wallet that the store knows, and tells of the hold on payments after a restore and of each
     * marked transaction that the store had forgotten.
     * </pre>
     */
    public dev.sideflow.v1.ReconcileResponse reconcile(dev.sideflow.v1.ReconcileRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getReconcileMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Tells what `Reconcile` would of what has been found so far, without asking the chain.
     * </pre>
     */
    public dev.sideflow.v1.GetReconciliationResponse getReconciliation(dev.sideflow.v1.GetReconciliationRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetReconciliationMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Ends the hold on payments, and lets every wallet go on whatever was found at it. A transaction that has been found is
     * still adopted. One that the store has forgotten and that has yet to land may be paid a second time.
     * </pre>
     */
    public dev.sideflow.v1.ReleaseHoldResponse releaseHold(dev.sideflow.v1.ReleaseHoldRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getReleaseHoldMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service RecoveryService.
   * <pre>
   * What an operator can do for a run that cannot go on by itself.
   * </pre>
   */
  public static final class RecoveryServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<RecoveryServiceFutureStub> {
    private RecoveryServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected RecoveryServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new RecoveryServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists the runs that cannot go on by themselves or that the chain contradicts, and their ancestors, each with its
     * `attention`. Newest first, without `waiting_for` and `detail`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ListRunsNeedingAttentionResponse> listRunsNeedingAttention(
        dev.sideflow.v1.ListRunsNeedingAttentionRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListRunsNeedingAttentionMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Looks one attempt up on the chain and, if it is absent and has not expired, sends the same signed bytes again.
     * It never builds a transaction and does not continue the execution.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.RecoverAttemptResponse> recoverAttempt(
        dev.sideflow.v1.RecoverAttemptRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getRecoverAttemptMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Declares that a live attempt will never land, and stops guarding against it. If it does land, and its step has been
     * built again, the step is paid twice. Waiting for the attempt to expire is always safe; this is not.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.AbandonAttemptResponse> abandonAttempt(
        dev.sideflow.v1.AbandonAttemptRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getAbandonAttemptMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Continues an execution that stopped short of completing. It looks at the chain again and skips completed steps.
     * A child whose parent no longer waits for it is refused with `CHILD_NOT_AWAITED`: retry the parent instead.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ResumeExecutionResponse> resumeExecution(
        dev.sideflow.v1.ResumeExecutionRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getResumeExecutionMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Reopens a failed workflow, where it failed or at another node.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.RetryWorkflowResponse> retryWorkflow(
        dev.sideflow.v1.RetryWorkflowRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getRetryWorkflowMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Moves a live or failed workflow to the latest definition of a name, in one commit. A failed one stays failed until it
     * is retried. If the run cannot be carried over, it is refused with `MIGRATION_REFUSED` and a diagnostic for each reason.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.MigrateWorkflowResponse> migrateWorkflow(
        dev.sideflow.v1.MigrateWorkflowRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getMigrateWorkflowMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Records that an operator has dealt with what a run and its descendants need attention for. It changes no state and
     * moves no money. A new cause calls for attention again.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.DismissAttentionResponse> dismissAttention(
        dev.sideflow.v1.DismissAttentionRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getDismissAttentionMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Reads the history of each wallet that the store knows, and tells of the hold on payments after a restore and of each
     * marked transaction that the store had forgotten.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ReconcileResponse> reconcile(
        dev.sideflow.v1.ReconcileRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getReconcileMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Tells what `Reconcile` would of what has been found so far, without asking the chain.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetReconciliationResponse> getReconciliation(
        dev.sideflow.v1.GetReconciliationRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetReconciliationMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Ends the hold on payments, and lets every wallet go on whatever was found at it. A transaction that has been found is
     * still adopted. One that the store has forgotten and that has yet to land may be paid a second time.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ReleaseHoldResponse> releaseHold(
        dev.sideflow.v1.ReleaseHoldRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getReleaseHoldMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_LIST_RUNS_NEEDING_ATTENTION = 0;
  private static final int METHODID_RECOVER_ATTEMPT = 1;
  private static final int METHODID_ABANDON_ATTEMPT = 2;
  private static final int METHODID_RESUME_EXECUTION = 3;
  private static final int METHODID_RETRY_WORKFLOW = 4;
  private static final int METHODID_MIGRATE_WORKFLOW = 5;
  private static final int METHODID_DISMISS_ATTENTION = 6;
  private static final int METHODID_RECONCILE = 7;
  private static final int METHODID_GET_RECONCILIATION = 8;
  private static final int METHODID_RELEASE_HOLD = 9;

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
        case METHODID_LIST_RUNS_NEEDING_ATTENTION:
          serviceImpl.listRunsNeedingAttention((dev.sideflow.v1.ListRunsNeedingAttentionRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ListRunsNeedingAttentionResponse>) responseObserver);
          break;
        case METHODID_RECOVER_ATTEMPT:
          serviceImpl.recoverAttempt((dev.sideflow.v1.RecoverAttemptRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.RecoverAttemptResponse>) responseObserver);
          break;
        case METHODID_ABANDON_ATTEMPT:
          serviceImpl.abandonAttempt((dev.sideflow.v1.AbandonAttemptRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.AbandonAttemptResponse>) responseObserver);
          break;
        case METHODID_RESUME_EXECUTION:
          serviceImpl.resumeExecution((dev.sideflow.v1.ResumeExecutionRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ResumeExecutionResponse>) responseObserver);
          break;
        case METHODID_RETRY_WORKFLOW:
          serviceImpl.retryWorkflow((dev.sideflow.v1.RetryWorkflowRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.RetryWorkflowResponse>) responseObserver);
          break;
        case METHODID_MIGRATE_WORKFLOW:
          serviceImpl.migrateWorkflow((dev.sideflow.v1.MigrateWorkflowRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.MigrateWorkflowResponse>) responseObserver);
          break;
        case METHODID_DISMISS_ATTENTION:
          serviceImpl.dismissAttention((dev.sideflow.v1.DismissAttentionRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.DismissAttentionResponse>) responseObserver);
          break;
        case METHODID_RECONCILE:
          serviceImpl.reconcile((dev.sideflow.v1.ReconcileRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ReconcileResponse>) responseObserver);
          break;
        case METHODID_GET_RECONCILIATION:
          serviceImpl.getReconciliation((dev.sideflow.v1.GetReconciliationRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetReconciliationResponse>) responseObserver);
          break;
        case METHODID_RELEASE_HOLD:
          serviceImpl.releaseHold((dev.sideflow.v1.ReleaseHoldRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ReleaseHoldResponse>) responseObserver);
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
          getListRunsNeedingAttentionMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ListRunsNeedingAttentionRequest,
              dev.sideflow.v1.ListRunsNeedingAttentionResponse>(
                service, METHODID_LIST_RUNS_NEEDING_ATTENTION)))
        .addMethod(
          getRecoverAttemptMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.RecoverAttemptRequest,
              dev.sideflow.v1.RecoverAttemptResponse>(
                service, METHODID_RECOVER_ATTEMPT)))
        .addMethod(
          getAbandonAttemptMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.AbandonAttemptRequest,
              dev.sideflow.v1.AbandonAttemptResponse>(
                service, METHODID_ABANDON_ATTEMPT)))
        .addMethod(
          getResumeExecutionMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ResumeExecutionRequest,
              dev.sideflow.v1.ResumeExecutionResponse>(
                service, METHODID_RESUME_EXECUTION)))
        .addMethod(
          getRetryWorkflowMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.RetryWorkflowRequest,
              dev.sideflow.v1.RetryWorkflowResponse>(
                service, METHODID_RETRY_WORKFLOW)))
        .addMethod(
          getMigrateWorkflowMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.MigrateWorkflowRequest,
              dev.sideflow.v1.MigrateWorkflowResponse>(
                service, METHODID_MIGRATE_WORKFLOW)))
        .addMethod(
          getDismissAttentionMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.DismissAttentionRequest,
              dev.sideflow.v1.DismissAttentionResponse>(
                service, METHODID_DISMISS_ATTENTION)))
        .addMethod(
          getReconcileMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ReconcileRequest,
              dev.sideflow.v1.ReconcileResponse>(
                service, METHODID_RECONCILE)))
        .addMethod(
          getGetReconciliationMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetReconciliationRequest,
              dev.sideflow.v1.GetReconciliationResponse>(
                service, METHODID_GET_RECONCILIATION)))
        .addMethod(
          getReleaseHoldMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ReleaseHoldRequest,
              dev.sideflow.v1.ReleaseHoldResponse>(
                service, METHODID_RELEASE_HOLD)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (RecoveryServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getListRunsNeedingAttentionMethod())
              .addMethod(getRecoverAttemptMethod())
              .addMethod(getAbandonAttemptMethod())
              .addMethod(getResumeExecutionMethod())
              .addMethod(getRetryWorkflowMethod())
              .addMethod(getMigrateWorkflowMethod())
              .addMethod(getDismissAttentionMethod())
              .addMethod(getReconcileMethod())
              .addMethod(getGetReconciliationMethod())
              .addMethod(getReleaseHoldMethod())
              .build();
        }
      }
    }
    return result;
  }
}
