package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * The stateless workflow engine: a definition and an instance go in, the next instance comes out, and nothing is
 * stored. The caller keeps the instance, and sees to timers, correlation and duplicates. `WorkflowService` does all that.
 * A call that raises gives no instance, and has one of these codes in its `ErrorDetail`:
 * - `WORKFLOW_INVALID`: the definition has errors. Only `StartInstance` validates it in full.
 * - `ILLEGAL_ARGUMENT`: a required start input is missing or null, or the instance is malformed.
 * - `ILLEGAL_STATE`: the instance is not in a state for this operation.
 * - `EVALUATION_FAILED`: the expression of `ResolveExpression` failed.
 * - `WORKFLOW_ERROR`: an input failed to evaluate in an info call.
 * - `HOST_FATAL`: the host reported a fatal fault.
 * - `HOST_LOST`: the host is not attached, or was lost during the call. Its executors may have run.
 * - `INSTANCE_TOO_LARGE`: the next instance does not fit in a message of 16 MiB. Its executors may have run.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class WorkflowEngineServiceGrpc {

  private WorkflowEngineServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.WorkflowEngineService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ValidateWorkflowRequest,
      dev.sideflow.v1.ValidateWorkflowResponse> getValidateWorkflowMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ValidateWorkflow",
      requestType = dev.sideflow.v1.ValidateWorkflowRequest.class,
      responseType = dev.sideflow.v1.ValidateWorkflowResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ValidateWorkflowRequest,
      dev.sideflow.v1.ValidateWorkflowResponse> getValidateWorkflowMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ValidateWorkflowRequest, dev.sideflow.v1.ValidateWorkflowResponse> getValidateWorkflowMethod;
    if ((getValidateWorkflowMethod = WorkflowEngineServiceGrpc.getValidateWorkflowMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getValidateWorkflowMethod = WorkflowEngineServiceGrpc.getValidateWorkflowMethod) == null) {
          WorkflowEngineServiceGrpc.getValidateWorkflowMethod = getValidateWorkflowMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ValidateWorkflowRequest, dev.sideflow.v1.ValidateWorkflowResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ValidateWorkflow"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ValidateWorkflowRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ValidateWorkflowResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getValidateWorkflowMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.StartInstanceRequest,
      dev.sideflow.v1.StartInstanceResponse> getStartInstanceMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "StartInstance",
      requestType = dev.sideflow.v1.StartInstanceRequest.class,
      responseType = dev.sideflow.v1.StartInstanceResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.StartInstanceRequest,
      dev.sideflow.v1.StartInstanceResponse> getStartInstanceMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.StartInstanceRequest, dev.sideflow.v1.StartInstanceResponse> getStartInstanceMethod;
    if ((getStartInstanceMethod = WorkflowEngineServiceGrpc.getStartInstanceMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getStartInstanceMethod = WorkflowEngineServiceGrpc.getStartInstanceMethod) == null) {
          WorkflowEngineServiceGrpc.getStartInstanceMethod = getStartInstanceMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.StartInstanceRequest, dev.sideflow.v1.StartInstanceResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "StartInstance"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StartInstanceRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StartInstanceResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getStartInstanceMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.CompleteInstanceNodeRequest,
      dev.sideflow.v1.CompleteInstanceNodeResponse> getCompleteInstanceNodeMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "CompleteInstanceNode",
      requestType = dev.sideflow.v1.CompleteInstanceNodeRequest.class,
      responseType = dev.sideflow.v1.CompleteInstanceNodeResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.CompleteInstanceNodeRequest,
      dev.sideflow.v1.CompleteInstanceNodeResponse> getCompleteInstanceNodeMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.CompleteInstanceNodeRequest, dev.sideflow.v1.CompleteInstanceNodeResponse> getCompleteInstanceNodeMethod;
    if ((getCompleteInstanceNodeMethod = WorkflowEngineServiceGrpc.getCompleteInstanceNodeMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getCompleteInstanceNodeMethod = WorkflowEngineServiceGrpc.getCompleteInstanceNodeMethod) == null) {
          WorkflowEngineServiceGrpc.getCompleteInstanceNodeMethod = getCompleteInstanceNodeMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.CompleteInstanceNodeRequest, dev.sideflow.v1.CompleteInstanceNodeResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "CompleteInstanceNode"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CompleteInstanceNodeRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CompleteInstanceNodeResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getCompleteInstanceNodeMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.CancelInstanceRequest,
      dev.sideflow.v1.CancelInstanceResponse> getCancelInstanceMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "CancelInstance",
      requestType = dev.sideflow.v1.CancelInstanceRequest.class,
      responseType = dev.sideflow.v1.CancelInstanceResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.CancelInstanceRequest,
      dev.sideflow.v1.CancelInstanceResponse> getCancelInstanceMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.CancelInstanceRequest, dev.sideflow.v1.CancelInstanceResponse> getCancelInstanceMethod;
    if ((getCancelInstanceMethod = WorkflowEngineServiceGrpc.getCancelInstanceMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getCancelInstanceMethod = WorkflowEngineServiceGrpc.getCancelInstanceMethod) == null) {
          WorkflowEngineServiceGrpc.getCancelInstanceMethod = getCancelInstanceMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.CancelInstanceRequest, dev.sideflow.v1.CancelInstanceResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "CancelInstance"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CancelInstanceRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CancelInstanceResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getCancelInstanceMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.TimeOutReceiverRequest,
      dev.sideflow.v1.TimeOutReceiverResponse> getTimeOutReceiverMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "TimeOutReceiver",
      requestType = dev.sideflow.v1.TimeOutReceiverRequest.class,
      responseType = dev.sideflow.v1.TimeOutReceiverResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.TimeOutReceiverRequest,
      dev.sideflow.v1.TimeOutReceiverResponse> getTimeOutReceiverMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.TimeOutReceiverRequest, dev.sideflow.v1.TimeOutReceiverResponse> getTimeOutReceiverMethod;
    if ((getTimeOutReceiverMethod = WorkflowEngineServiceGrpc.getTimeOutReceiverMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getTimeOutReceiverMethod = WorkflowEngineServiceGrpc.getTimeOutReceiverMethod) == null) {
          WorkflowEngineServiceGrpc.getTimeOutReceiverMethod = getTimeOutReceiverMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.TimeOutReceiverRequest, dev.sideflow.v1.TimeOutReceiverResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "TimeOutReceiver"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.TimeOutReceiverRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.TimeOutReceiverResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getTimeOutReceiverMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.RetryNodeRequest,
      dev.sideflow.v1.RetryNodeResponse> getRetryNodeMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "RetryNode",
      requestType = dev.sideflow.v1.RetryNodeRequest.class,
      responseType = dev.sideflow.v1.RetryNodeResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.RetryNodeRequest,
      dev.sideflow.v1.RetryNodeResponse> getRetryNodeMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.RetryNodeRequest, dev.sideflow.v1.RetryNodeResponse> getRetryNodeMethod;
    if ((getRetryNodeMethod = WorkflowEngineServiceGrpc.getRetryNodeMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getRetryNodeMethod = WorkflowEngineServiceGrpc.getRetryNodeMethod) == null) {
          WorkflowEngineServiceGrpc.getRetryNodeMethod = getRetryNodeMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.RetryNodeRequest, dev.sideflow.v1.RetryNodeResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "RetryNode"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RetryNodeRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RetryNodeResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getRetryNodeMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetPendingRetriesRequest,
      dev.sideflow.v1.GetPendingRetriesResponse> getGetPendingRetriesMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetPendingRetries",
      requestType = dev.sideflow.v1.GetPendingRetriesRequest.class,
      responseType = dev.sideflow.v1.GetPendingRetriesResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetPendingRetriesRequest,
      dev.sideflow.v1.GetPendingRetriesResponse> getGetPendingRetriesMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetPendingRetriesRequest, dev.sideflow.v1.GetPendingRetriesResponse> getGetPendingRetriesMethod;
    if ((getGetPendingRetriesMethod = WorkflowEngineServiceGrpc.getGetPendingRetriesMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getGetPendingRetriesMethod = WorkflowEngineServiceGrpc.getGetPendingRetriesMethod) == null) {
          WorkflowEngineServiceGrpc.getGetPendingRetriesMethod = getGetPendingRetriesMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetPendingRetriesRequest, dev.sideflow.v1.GetPendingRetriesResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetPendingRetries"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetPendingRetriesRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetPendingRetriesResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetPendingRetriesMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetActionInfoRequest,
      dev.sideflow.v1.GetActionInfoResponse> getGetActionInfoMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetActionInfo",
      requestType = dev.sideflow.v1.GetActionInfoRequest.class,
      responseType = dev.sideflow.v1.GetActionInfoResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetActionInfoRequest,
      dev.sideflow.v1.GetActionInfoResponse> getGetActionInfoMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetActionInfoRequest, dev.sideflow.v1.GetActionInfoResponse> getGetActionInfoMethod;
    if ((getGetActionInfoMethod = WorkflowEngineServiceGrpc.getGetActionInfoMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getGetActionInfoMethod = WorkflowEngineServiceGrpc.getGetActionInfoMethod) == null) {
          WorkflowEngineServiceGrpc.getGetActionInfoMethod = getGetActionInfoMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetActionInfoRequest, dev.sideflow.v1.GetActionInfoResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetActionInfo"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetActionInfoRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetActionInfoResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetActionInfoMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetHumanTaskInfoRequest,
      dev.sideflow.v1.GetHumanTaskInfoResponse> getGetHumanTaskInfoMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetHumanTaskInfo",
      requestType = dev.sideflow.v1.GetHumanTaskInfoRequest.class,
      responseType = dev.sideflow.v1.GetHumanTaskInfoResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetHumanTaskInfoRequest,
      dev.sideflow.v1.GetHumanTaskInfoResponse> getGetHumanTaskInfoMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetHumanTaskInfoRequest, dev.sideflow.v1.GetHumanTaskInfoResponse> getGetHumanTaskInfoMethod;
    if ((getGetHumanTaskInfoMethod = WorkflowEngineServiceGrpc.getGetHumanTaskInfoMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getGetHumanTaskInfoMethod = WorkflowEngineServiceGrpc.getGetHumanTaskInfoMethod) == null) {
          WorkflowEngineServiceGrpc.getGetHumanTaskInfoMethod = getGetHumanTaskInfoMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetHumanTaskInfoRequest, dev.sideflow.v1.GetHumanTaskInfoResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetHumanTaskInfo"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetHumanTaskInfoRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetHumanTaskInfoResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetHumanTaskInfoMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetReceiveEventInfoRequest,
      dev.sideflow.v1.GetReceiveEventInfoResponse> getGetReceiveEventInfoMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetReceiveEventInfo",
      requestType = dev.sideflow.v1.GetReceiveEventInfoRequest.class,
      responseType = dev.sideflow.v1.GetReceiveEventInfoResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetReceiveEventInfoRequest,
      dev.sideflow.v1.GetReceiveEventInfoResponse> getGetReceiveEventInfoMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetReceiveEventInfoRequest, dev.sideflow.v1.GetReceiveEventInfoResponse> getGetReceiveEventInfoMethod;
    if ((getGetReceiveEventInfoMethod = WorkflowEngineServiceGrpc.getGetReceiveEventInfoMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getGetReceiveEventInfoMethod = WorkflowEngineServiceGrpc.getGetReceiveEventInfoMethod) == null) {
          WorkflowEngineServiceGrpc.getGetReceiveEventInfoMethod = getGetReceiveEventInfoMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetReceiveEventInfoRequest, dev.sideflow.v1.GetReceiveEventInfoResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetReceiveEventInfo"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetReceiveEventInfoRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetReceiveEventInfoResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetReceiveEventInfoMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetWaitInfoRequest,
      dev.sideflow.v1.GetWaitInfoResponse> getGetWaitInfoMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetWaitInfo",
      requestType = dev.sideflow.v1.GetWaitInfoRequest.class,
      responseType = dev.sideflow.v1.GetWaitInfoResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetWaitInfoRequest,
      dev.sideflow.v1.GetWaitInfoResponse> getGetWaitInfoMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetWaitInfoRequest, dev.sideflow.v1.GetWaitInfoResponse> getGetWaitInfoMethod;
    if ((getGetWaitInfoMethod = WorkflowEngineServiceGrpc.getGetWaitInfoMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getGetWaitInfoMethod = WorkflowEngineServiceGrpc.getGetWaitInfoMethod) == null) {
          WorkflowEngineServiceGrpc.getGetWaitInfoMethod = getGetWaitInfoMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetWaitInfoRequest, dev.sideflow.v1.GetWaitInfoResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetWaitInfo"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetWaitInfoRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetWaitInfoResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetWaitInfoMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.MatchesEventRequest,
      dev.sideflow.v1.MatchesEventResponse> getMatchesEventMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "MatchesEvent",
      requestType = dev.sideflow.v1.MatchesEventRequest.class,
      responseType = dev.sideflow.v1.MatchesEventResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.MatchesEventRequest,
      dev.sideflow.v1.MatchesEventResponse> getMatchesEventMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.MatchesEventRequest, dev.sideflow.v1.MatchesEventResponse> getMatchesEventMethod;
    if ((getMatchesEventMethod = WorkflowEngineServiceGrpc.getMatchesEventMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getMatchesEventMethod = WorkflowEngineServiceGrpc.getMatchesEventMethod) == null) {
          WorkflowEngineServiceGrpc.getMatchesEventMethod = getMatchesEventMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.MatchesEventRequest, dev.sideflow.v1.MatchesEventResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "MatchesEvent"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.MatchesEventRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.MatchesEventResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getMatchesEventMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.EvaluateEventKeyRequest,
      dev.sideflow.v1.EvaluateEventKeyResponse> getEvaluateEventKeyMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "EvaluateEventKey",
      requestType = dev.sideflow.v1.EvaluateEventKeyRequest.class,
      responseType = dev.sideflow.v1.EvaluateEventKeyResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.EvaluateEventKeyRequest,
      dev.sideflow.v1.EvaluateEventKeyResponse> getEvaluateEventKeyMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.EvaluateEventKeyRequest, dev.sideflow.v1.EvaluateEventKeyResponse> getEvaluateEventKeyMethod;
    if ((getEvaluateEventKeyMethod = WorkflowEngineServiceGrpc.getEvaluateEventKeyMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getEvaluateEventKeyMethod = WorkflowEngineServiceGrpc.getEvaluateEventKeyMethod) == null) {
          WorkflowEngineServiceGrpc.getEvaluateEventKeyMethod = getEvaluateEventKeyMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.EvaluateEventKeyRequest, dev.sideflow.v1.EvaluateEventKeyResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "EvaluateEventKey"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.EvaluateEventKeyRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.EvaluateEventKeyResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getEvaluateEventKeyMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ResolveExpressionRequest,
      dev.sideflow.v1.ResolveExpressionResponse> getResolveExpressionMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ResolveExpression",
      requestType = dev.sideflow.v1.ResolveExpressionRequest.class,
      responseType = dev.sideflow.v1.ResolveExpressionResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ResolveExpressionRequest,
      dev.sideflow.v1.ResolveExpressionResponse> getResolveExpressionMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ResolveExpressionRequest, dev.sideflow.v1.ResolveExpressionResponse> getResolveExpressionMethod;
    if ((getResolveExpressionMethod = WorkflowEngineServiceGrpc.getResolveExpressionMethod) == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        if ((getResolveExpressionMethod = WorkflowEngineServiceGrpc.getResolveExpressionMethod) == null) {
          WorkflowEngineServiceGrpc.getResolveExpressionMethod = getResolveExpressionMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ResolveExpressionRequest, dev.sideflow.v1.ResolveExpressionResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ResolveExpression"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ResolveExpressionRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ResolveExpressionResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getResolveExpressionMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static WorkflowEngineServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<WorkflowEngineServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<WorkflowEngineServiceStub>() {
        @java.lang.Override
        public WorkflowEngineServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new WorkflowEngineServiceStub(channel, callOptions);
        }
      };
    return WorkflowEngineServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static WorkflowEngineServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<WorkflowEngineServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<WorkflowEngineServiceBlockingV2Stub>() {
        @java.lang.Override
        public WorkflowEngineServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new WorkflowEngineServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return WorkflowEngineServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static WorkflowEngineServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<WorkflowEngineServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<WorkflowEngineServiceBlockingStub>() {
        @java.lang.Override
        public WorkflowEngineServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new WorkflowEngineServiceBlockingStub(channel, callOptions);
        }
      };
    return WorkflowEngineServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static WorkflowEngineServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<WorkflowEngineServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<WorkflowEngineServiceFutureStub>() {
        @java.lang.Override
        public WorkflowEngineServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new WorkflowEngineServiceFutureStub(channel, callOptions);
        }
      };
    return WorkflowEngineServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * The stateless workflow engine: a definition and an instance go in, the next instance comes out, and nothing is
   * stored. The caller keeps the instance, and sees to timers, correlation and duplicates. `WorkflowService` does all that.
   * A call that raises gives no instance, and has one of these codes in its `ErrorDetail`:
   * - `WORKFLOW_INVALID`: the definition has errors. Only `StartInstance` validates it in full.
   * - `ILLEGAL_ARGUMENT`: a required start input is missing or null, or the instance is malformed.
   * - `ILLEGAL_STATE`: the instance is not in a state for this operation.
   * - `EVALUATION_FAILED`: the expression of `ResolveExpression` failed.
   * - `WORKFLOW_ERROR`: an input failed to evaluate in an info call.
   * - `HOST_FATAL`: the host reported a fatal fault.
   * - `HOST_LOST`: the host is not attached, or was lost during the call. Its executors may have run.
   * - `INSTANCE_TOO_LARGE`: the next instance does not fit in a message of 16 MiB. Its executors may have run.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Lists a definition's problems.
     * </pre>
     */
    default void validateWorkflow(dev.sideflow.v1.ValidateWorkflowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ValidateWorkflowResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getValidateWorkflowMethod(), responseObserver);
    }

    /**
     * <pre>
     * Creates an instance and drives it until it ends or every branch is parked.
     * </pre>
     */
    default void startInstance(dev.sideflow.v1.StartInstanceRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StartInstanceResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getStartInstanceMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives a parked node its result, and drives that branch. It checks neither correlation nor that a wait has elapsed.
     * </pre>
     */
    default void completeInstanceNode(dev.sideflow.v1.CompleteInstanceNodeRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CompleteInstanceNodeResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getCompleteInstanceNodeMethod(), responseObserver);
    }

    /**
     * <pre>
     * Cancels an instance. One that has ended comes back unchanged.
     * </pre>
     */
    default void cancelInstance(dev.sideflow.v1.CancelInstanceRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CancelInstanceResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getCancelInstanceMethod(), responseObserver);
    }

    /**
     * <pre>
     * Moves a parked `receive-event` node along its timeout edge. If it is not parked, the instance comes back unchanged.
     * </pre>
     */
    default void timeOutReceiver(dev.sideflow.v1.TimeOutReceiverRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.TimeOutReceiverResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getTimeOutReceiverMethod(), responseObserver);
    }

    /**
     * <pre>
     * Runs an action's delayed retry now. If there is none, the instance comes back unchanged.
     * </pre>
     */
    default void retryNode(dev.sideflow.v1.RetryNodeRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RetryNodeResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getRetryNodeMethod(), responseObserver);
    }

    /**
     * <pre>
     * Lists the delayed retries, in branch order.
     * </pre>
     */
    default void getPendingRetries(dev.sideflow.v1.GetPendingRetriesRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetPendingRetriesResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetPendingRetriesMethod(), responseObserver);
    }

    /**
     * <pre>
     * Describes a parked action.
     * </pre>
     */
    default void getActionInfo(dev.sideflow.v1.GetActionInfoRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetActionInfoResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetActionInfoMethod(), responseObserver);
    }

    /**
     * <pre>
     * Describes a parked human task.
     * </pre>
     */
    default void getHumanTaskInfo(dev.sideflow.v1.GetHumanTaskInfoRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetHumanTaskInfoResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetHumanTaskInfoMethod(), responseObserver);
    }

    /**
     * <pre>
     * Describes a parked `receive-event` node.
     * </pre>
     */
    default void getReceiveEventInfo(dev.sideflow.v1.GetReceiveEventInfoRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetReceiveEventInfoResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetReceiveEventInfoMethod(), responseObserver);
    }

    /**
     * <pre>
     * Describes a parked `wait` node.
     * </pre>
     */
    default void getWaitInfo(dev.sideflow.v1.GetWaitInfoRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetWaitInfoResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetWaitInfoMethod(), responseObserver);
    }

    /**
     * <pre>
     * Tells whether a parked `receive-event` node would take an event. An expression that fails gives false.
     * </pre>
     */
    default void matchesEvent(dev.sideflow.v1.MatchesEventRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.MatchesEventResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getMatchesEventMethod(), responseObserver);
    }

    /**
     * <pre>
     * Works out an event's correlation key for a `receive-event` node, as text. A whole number has two forms, `7` and
     * `7.0`, which `MatchesEvent` takes for one key.
     * </pre>
     */
    default void evaluateEventKey(dev.sideflow.v1.EvaluateEventKeyRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.EvaluateEventKeyResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getEvaluateEventKeyMethod(), responseObserver);
    }

    /**
     * <pre>
     * Evaluates an expression against a context.
     * </pre>
     */
    default void resolveExpression(dev.sideflow.v1.ResolveExpressionRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ResolveExpressionResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getResolveExpressionMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service WorkflowEngineService.
   * <pre>
   * The stateless workflow engine: a definition and an instance go in, the next instance comes out, and nothing is
   * stored. The caller keeps the instance, and sees to timers, correlation and duplicates. `WorkflowService` does all that.
   * A call that raises gives no instance, and has one of these codes in its `ErrorDetail`:
   * - `WORKFLOW_INVALID`: the definition has errors. Only `StartInstance` validates it in full.
   * - `ILLEGAL_ARGUMENT`: a required start input is missing or null, or the instance is malformed.
   * - `ILLEGAL_STATE`: the instance is not in a state for this operation.
   * - `EVALUATION_FAILED`: the expression of `ResolveExpression` failed.
   * - `WORKFLOW_ERROR`: an input failed to evaluate in an info call.
   * - `HOST_FATAL`: the host reported a fatal fault.
   * - `HOST_LOST`: the host is not attached, or was lost during the call. Its executors may have run.
   * - `INSTANCE_TOO_LARGE`: the next instance does not fit in a message of 16 MiB. Its executors may have run.
   * </pre>
   */
  public static abstract class WorkflowEngineServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return WorkflowEngineServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service WorkflowEngineService.
   * <pre>
   * The stateless workflow engine: a definition and an instance go in, the next instance comes out, and nothing is
   * stored. The caller keeps the instance, and sees to timers, correlation and duplicates. `WorkflowService` does all that.
   * A call that raises gives no instance, and has one of these codes in its `ErrorDetail`:
   * - `WORKFLOW_INVALID`: the definition has errors. Only `StartInstance` validates it in full.
   * - `ILLEGAL_ARGUMENT`: a required start input is missing or null, or the instance is malformed.
   * - `ILLEGAL_STATE`: the instance is not in a state for this operation.
   * - `EVALUATION_FAILED`: the expression of `ResolveExpression` failed.
   * - `WORKFLOW_ERROR`: an input failed to evaluate in an info call.
   * - `HOST_FATAL`: the host reported a fatal fault.
   * - `HOST_LOST`: the host is not attached, or was lost during the call. Its executors may have run.
   * - `INSTANCE_TOO_LARGE`: the next instance does not fit in a message of 16 MiB. Its executors may have run.
   * </pre>
   */
  public static final class WorkflowEngineServiceStub
      extends io.grpc.stub.AbstractAsyncStub<WorkflowEngineServiceStub> {
    private WorkflowEngineServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected WorkflowEngineServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new WorkflowEngineServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists a definition's problems.
     * </pre>
     */
    public void validateWorkflow(dev.sideflow.v1.ValidateWorkflowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ValidateWorkflowResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getValidateWorkflowMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Creates an instance and drives it until it ends or every branch is parked.
     * </pre>
     */
    public void startInstance(dev.sideflow.v1.StartInstanceRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StartInstanceResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getStartInstanceMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives a parked node its result, and drives that branch. It checks neither correlation nor that a wait has elapsed.
     * </pre>
     */
    public void completeInstanceNode(dev.sideflow.v1.CompleteInstanceNodeRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CompleteInstanceNodeResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getCompleteInstanceNodeMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Cancels an instance. One that has ended comes back unchanged.
     * </pre>
     */
    public void cancelInstance(dev.sideflow.v1.CancelInstanceRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CancelInstanceResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getCancelInstanceMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Moves a parked `receive-event` node along its timeout edge. If it is not parked, the instance comes back unchanged.
     * </pre>
     */
    public void timeOutReceiver(dev.sideflow.v1.TimeOutReceiverRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.TimeOutReceiverResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getTimeOutReceiverMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Runs an action's delayed retry now. If there is none, the instance comes back unchanged.
     * </pre>
     */
    public void retryNode(dev.sideflow.v1.RetryNodeRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RetryNodeResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getRetryNodeMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Lists the delayed retries, in branch order.
     * </pre>
     */
    public void getPendingRetries(dev.sideflow.v1.GetPendingRetriesRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetPendingRetriesResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetPendingRetriesMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Describes a parked action.
     * </pre>
     */
    public void getActionInfo(dev.sideflow.v1.GetActionInfoRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetActionInfoResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetActionInfoMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Describes a parked human task.
     * </pre>
     */
    public void getHumanTaskInfo(dev.sideflow.v1.GetHumanTaskInfoRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetHumanTaskInfoResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetHumanTaskInfoMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Describes a parked `receive-event` node.
     * </pre>
     */
    public void getReceiveEventInfo(dev.sideflow.v1.GetReceiveEventInfoRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetReceiveEventInfoResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetReceiveEventInfoMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Describes a parked `wait` node.
     * </pre>
     */
    public void getWaitInfo(dev.sideflow.v1.GetWaitInfoRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetWaitInfoResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetWaitInfoMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Tells whether a parked `receive-event` node would take an event. An expression that fails gives false.
     * </pre>
     */
    public void matchesEvent(dev.sideflow.v1.MatchesEventRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.MatchesEventResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getMatchesEventMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Works out an event's correlation key for a `receive-event` node, as text. A whole number has two forms, `7` and
     * `7.0`, which `MatchesEvent` takes for one key.
     * </pre>
     */
    public void evaluateEventKey(dev.sideflow.v1.EvaluateEventKeyRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.EvaluateEventKeyResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getEvaluateEventKeyMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Evaluates an expression against a context.
     * </pre>
     */
    public void resolveExpression(dev.sideflow.v1.ResolveExpressionRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ResolveExpressionResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getResolveExpressionMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service WorkflowEngineService.
   * <pre>
   * The stateless workflow engine: a definition and an instance go in, the next instance comes out, and nothing is
   * stored. The caller keeps the instance, and sees to timers, correlation and duplicates. `WorkflowService` does all that.
   * A call that raises gives no instance, and has one of these codes in its `ErrorDetail`:
   * - `WORKFLOW_INVALID`: the definition has errors. Only `StartInstance` validates it in full.
   * - `ILLEGAL_ARGUMENT`: a required start input is missing or null, or the instance is malformed.
   * - `ILLEGAL_STATE`: the instance is not in a state for this operation.
   * - `EVALUATION_FAILED`: the expression of `ResolveExpression` failed.
   * - `WORKFLOW_ERROR`: an input failed to evaluate in an info call.
   * - `HOST_FATAL`: the host reported a fatal fault.
   * - `HOST_LOST`: the host is not attached, or was lost during the call. Its executors may have run.
   * - `INSTANCE_TOO_LARGE`: the next instance does not fit in a message of 16 MiB. Its executors may have run.
   * </pre>
   */
  public static final class WorkflowEngineServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<WorkflowEngineServiceBlockingV2Stub> {
    private WorkflowEngineServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected WorkflowEngineServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new WorkflowEngineServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists a definition's problems.
     * </pre>
     */
    public dev.sideflow.v1.ValidateWorkflowResponse validateWorkflow(dev.sideflow.v1.ValidateWorkflowRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getValidateWorkflowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Creates an instance and drives it until it ends or every branch is parked.
     * </pre>
     */
    public dev.sideflow.v1.StartInstanceResponse startInstance(dev.sideflow.v1.StartInstanceRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getStartInstanceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a parked node its result, and drives that branch. It checks neither correlation nor that a wait has elapsed.
     * </pre>
     */
    public dev.sideflow.v1.CompleteInstanceNodeResponse completeInstanceNode(dev.sideflow.v1.CompleteInstanceNodeRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getCompleteInstanceNodeMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Cancels an instance. One that has ended comes back unchanged.
     * </pre>
     */
    public dev.sideflow.v1.CancelInstanceResponse cancelInstance(dev.sideflow.v1.CancelInstanceRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getCancelInstanceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Moves a parked `receive-event` node along its timeout edge. If it is not parked, the instance comes back unchanged.
     * </pre>
     */
    public dev.sideflow.v1.TimeOutReceiverResponse timeOutReceiver(dev.sideflow.v1.TimeOutReceiverRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getTimeOutReceiverMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Runs an action's delayed retry now. If there is none, the instance comes back unchanged.
     * </pre>
     */
    public dev.sideflow.v1.RetryNodeResponse retryNode(dev.sideflow.v1.RetryNodeRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getRetryNodeMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists the delayed retries, in branch order.
     * </pre>
     */
    public dev.sideflow.v1.GetPendingRetriesResponse getPendingRetries(dev.sideflow.v1.GetPendingRetriesRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetPendingRetriesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Describes a parked action.
     * </pre>
     */
    public dev.sideflow.v1.GetActionInfoResponse getActionInfo(dev.sideflow.v1.GetActionInfoRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetActionInfoMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Describes a parked human task.
     * </pre>
     */
    public dev.sideflow.v1.GetHumanTaskInfoResponse getHumanTaskInfo(dev.sideflow.v1.GetHumanTaskInfoRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetHumanTaskInfoMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Describes a parked `receive-event` node.
     * </pre>
     */
    public dev.sideflow.v1.GetReceiveEventInfoResponse getReceiveEventInfo(dev.sideflow.v1.GetReceiveEventInfoRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetReceiveEventInfoMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Describes a parked `wait` node.
     * </pre>
     */
    public dev.sideflow.v1.GetWaitInfoResponse getWaitInfo(dev.sideflow.v1.GetWaitInfoRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetWaitInfoMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Tells whether a parked `receive-event` node would take an event. An expression that fails gives false.
     * </pre>
     */
    public dev.sideflow.v1.MatchesEventResponse matchesEvent(dev.sideflow.v1.MatchesEventRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getMatchesEventMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Works out an event's correlation key for a `receive-event` node, as text. A whole number has two forms, `7` and
     * `7.0`, which `MatchesEvent` takes for one key.
     * </pre>
     */
    public dev.sideflow.v1.EvaluateEventKeyResponse evaluateEventKey(dev.sideflow.v1.EvaluateEventKeyRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getEvaluateEventKeyMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Evaluates an expression against a context.
     * </pre>
     */
    public dev.sideflow.v1.ResolveExpressionResponse resolveExpression(dev.sideflow.v1.ResolveExpressionRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getResolveExpressionMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service WorkflowEngineService.
   * <pre>
   * The stateless workflow engine: a definition and an instance go in, the next instance comes out, and nothing is
   * stored. The caller keeps the instance, and sees to timers, correlation and duplicates. `WorkflowService` does all that.
   * A call that raises gives no instance, and has one of these codes in its `ErrorDetail`:
   * - `WORKFLOW_INVALID`: the definition has errors. Only `StartInstance` validates it in full.
   * - `ILLEGAL_ARGUMENT`: a required start input is missing or null, or the instance is malformed.
   * - `ILLEGAL_STATE`: the instance is not in a state for this operation.
   * - `EVALUATION_FAILED`: the expression of `ResolveExpression` failed.
   * - `WORKFLOW_ERROR`: an input failed to evaluate in an info call.
   * - `HOST_FATAL`: the host reported a fatal fault.
   * - `HOST_LOST`: the host is not attached, or was lost during the call. Its executors may have run.
   * - `INSTANCE_TOO_LARGE`: the next instance does not fit in a message of 16 MiB. Its executors may have run.
   * </pre>
   */
  public static final class WorkflowEngineServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<WorkflowEngineServiceBlockingStub> {
    private WorkflowEngineServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected WorkflowEngineServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new WorkflowEngineServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists a definition's problems.
     * </pre>
     */
    public dev.sideflow.v1.ValidateWorkflowResponse validateWorkflow(dev.sideflow.v1.ValidateWorkflowRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getValidateWorkflowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Creates an instance and drives it until it ends or every branch is parked.
     * </pre>
     */
    public dev.sideflow.v1.StartInstanceResponse startInstance(dev.sideflow.v1.StartInstanceRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getStartInstanceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a parked node its result, and drives that branch. It checks neither correlation nor that a wait has elapsed.
     * </pre>
     */
    public dev.sideflow.v1.CompleteInstanceNodeResponse completeInstanceNode(dev.sideflow.v1.CompleteInstanceNodeRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getCompleteInstanceNodeMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Cancels an instance. One that has ended comes back unchanged.
     * </pre>
     */
    public dev.sideflow.v1.CancelInstanceResponse cancelInstance(dev.sideflow.v1.CancelInstanceRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getCancelInstanceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Moves a parked `receive-event` node along its timeout edge. If it is not parked, the instance comes back unchanged.
     * </pre>
     */
    public dev.sideflow.v1.TimeOutReceiverResponse timeOutReceiver(dev.sideflow.v1.TimeOutReceiverRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getTimeOutReceiverMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Runs an action's delayed retry now. If there is none, the instance comes back unchanged.
     * </pre>
     */
    public dev.sideflow.v1.RetryNodeResponse retryNode(dev.sideflow.v1.RetryNodeRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getRetryNodeMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists the delayed retries, in branch order.
     * </pre>
     */
    public dev.sideflow.v1.GetPendingRetriesResponse getPendingRetries(dev.sideflow.v1.GetPendingRetriesRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetPendingRetriesMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Describes a parked action.
     * </pre>
     */
    public dev.sideflow.v1.GetActionInfoResponse getActionInfo(dev.sideflow.v1.GetActionInfoRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetActionInfoMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Describes a parked human task.
     * </pre>
     */
    public dev.sideflow.v1.GetHumanTaskInfoResponse getHumanTaskInfo(dev.sideflow.v1.GetHumanTaskInfoRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetHumanTaskInfoMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Describes a parked `receive-event` node.
     * </pre>
     */
    public dev.sideflow.v1.GetReceiveEventInfoResponse getReceiveEventInfo(dev.sideflow.v1.GetReceiveEventInfoRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetReceiveEventInfoMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Describes a parked `wait` node.
     * </pre>
     */
    public dev.sideflow.v1.GetWaitInfoResponse getWaitInfo(dev.sideflow.v1.GetWaitInfoRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetWaitInfoMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Tells whether a parked `receive-event` node would take an event. An expression that fails gives false.
     * </pre>
     */
    public dev.sideflow.v1.MatchesEventResponse matchesEvent(dev.sideflow.v1.MatchesEventRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getMatchesEventMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Works out an event's correlation key for a `receive-event` node, as text. A whole number has two forms, `7` and
     * `7.0`, which `MatchesEvent` takes for one key.
     * </pre>
     */
    public dev.sideflow.v1.EvaluateEventKeyResponse evaluateEventKey(dev.sideflow.v1.EvaluateEventKeyRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getEvaluateEventKeyMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Evaluates an expression against a context.
     * </pre>
     */
    public dev.sideflow.v1.ResolveExpressionResponse resolveExpression(dev.sideflow.v1.ResolveExpressionRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getResolveExpressionMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service WorkflowEngineService.
   * <pre>
   * The stateless workflow engine: a definition and an instance go in, the next instance comes out, and nothing is
   * stored. The caller keeps the instance, and sees to timers, correlation and duplicates. `WorkflowService` does all that.
   * A call that raises gives no instance, and has one of these codes in its `ErrorDetail`:
   * - `WORKFLOW_INVALID`: the definition has errors. Only `StartInstance` validates it in full.
   * - `ILLEGAL_ARGUMENT`: a required start input is missing or null, or the instance is malformed.
   * - `ILLEGAL_STATE`: the instance is not in a state for this operation.
   * - `EVALUATION_FAILED`: the expression of `ResolveExpression` failed.
   * - `WORKFLOW_ERROR`: an input failed to evaluate in an info call.
   * - `HOST_FATAL`: the host reported a fatal fault.
   * - `HOST_LOST`: the host is not attached, or was lost during the call. Its executors may have run.
   * - `INSTANCE_TOO_LARGE`: the next instance does not fit in a message of 16 MiB. Its executors may have run.
   * </pre>
   */
  public static final class WorkflowEngineServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<WorkflowEngineServiceFutureStub> {
    private WorkflowEngineServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected WorkflowEngineServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new WorkflowEngineServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Lists a definition's problems.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ValidateWorkflowResponse> validateWorkflow(
        dev.sideflow.v1.ValidateWorkflowRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getValidateWorkflowMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Creates an instance and drives it until it ends or every branch is parked.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.StartInstanceResponse> startInstance(
        dev.sideflow.v1.StartInstanceRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getStartInstanceMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives a parked node its result, and drives that branch. It checks neither correlation nor that a wait has elapsed.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.CompleteInstanceNodeResponse> completeInstanceNode(
        dev.sideflow.v1.CompleteInstanceNodeRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getCompleteInstanceNodeMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Cancels an instance. One that has ended comes back unchanged.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.CancelInstanceResponse> cancelInstance(
        dev.sideflow.v1.CancelInstanceRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getCancelInstanceMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Moves a parked `receive-event` node along its timeout edge. If it is not parked, the instance comes back unchanged.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.TimeOutReceiverResponse> timeOutReceiver(
        dev.sideflow.v1.TimeOutReceiverRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getTimeOutReceiverMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Runs an action's delayed retry now. If there is none, the instance comes back unchanged.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.RetryNodeResponse> retryNode(
        dev.sideflow.v1.RetryNodeRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getRetryNodeMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Lists the delayed retries, in branch order.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetPendingRetriesResponse> getPendingRetries(
        dev.sideflow.v1.GetPendingRetriesRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetPendingRetriesMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Describes a parked action.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetActionInfoResponse> getActionInfo(
        dev.sideflow.v1.GetActionInfoRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetActionInfoMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Describes a parked human task.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetHumanTaskInfoResponse> getHumanTaskInfo(
        dev.sideflow.v1.GetHumanTaskInfoRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetHumanTaskInfoMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Describes a parked `receive-event` node.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetReceiveEventInfoResponse> getReceiveEventInfo(
        dev.sideflow.v1.GetReceiveEventInfoRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetReceiveEventInfoMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Describes a parked `wait` node.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetWaitInfoResponse> getWaitInfo(
        dev.sideflow.v1.GetWaitInfoRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetWaitInfoMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Tells whether a parked `receive-event` node would take an event. An expression that fails gives false.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.MatchesEventResponse> matchesEvent(
        dev.sideflow.v1.MatchesEventRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getMatchesEventMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Works out an event's correlation key for a `receive-event` node, as text. A whole number has two forms, `7` and
     * `7.0`, which `MatchesEvent` takes for one key.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.EvaluateEventKeyResponse> evaluateEventKey(
        dev.sideflow.v1.EvaluateEventKeyRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getEvaluateEventKeyMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Evaluates an expression against a context.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ResolveExpressionResponse> resolveExpression(
        dev.sideflow.v1.ResolveExpressionRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getResolveExpressionMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_VALIDATE_WORKFLOW = 0;
  private static final int METHODID_START_INSTANCE = 1;
  private static final int METHODID_COMPLETE_INSTANCE_NODE = 2;
  private static final int METHODID_CANCEL_INSTANCE = 3;
  private static final int METHODID_TIME_OUT_RECEIVER = 4;
  private static final int METHODID_RETRY_NODE = 5;
  private static final int METHODID_GET_PENDING_RETRIES = 6;
  private static final int METHODID_GET_ACTION_INFO = 7;
  private static final int METHODID_GET_HUMAN_TASK_INFO = 8;
  private static final int METHODID_GET_RECEIVE_EVENT_INFO = 9;
  private static final int METHODID_GET_WAIT_INFO = 10;
  private static final int METHODID_MATCHES_EVENT = 11;
  private static final int METHODID_EVALUATE_EVENT_KEY = 12;
  private static final int METHODID_RESOLVE_EXPRESSION = 13;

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
        case METHODID_VALIDATE_WORKFLOW:
          serviceImpl.validateWorkflow((dev.sideflow.v1.ValidateWorkflowRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ValidateWorkflowResponse>) responseObserver);
          break;
        case METHODID_START_INSTANCE:
          serviceImpl.startInstance((dev.sideflow.v1.StartInstanceRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.StartInstanceResponse>) responseObserver);
          break;
        case METHODID_COMPLETE_INSTANCE_NODE:
          serviceImpl.completeInstanceNode((dev.sideflow.v1.CompleteInstanceNodeRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.CompleteInstanceNodeResponse>) responseObserver);
          break;
        case METHODID_CANCEL_INSTANCE:
          serviceImpl.cancelInstance((dev.sideflow.v1.CancelInstanceRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.CancelInstanceResponse>) responseObserver);
          break;
        case METHODID_TIME_OUT_RECEIVER:
          serviceImpl.timeOutReceiver((dev.sideflow.v1.TimeOutReceiverRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.TimeOutReceiverResponse>) responseObserver);
          break;
        case METHODID_RETRY_NODE:
          serviceImpl.retryNode((dev.sideflow.v1.RetryNodeRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.RetryNodeResponse>) responseObserver);
          break;
        case METHODID_GET_PENDING_RETRIES:
          serviceImpl.getPendingRetries((dev.sideflow.v1.GetPendingRetriesRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetPendingRetriesResponse>) responseObserver);
          break;
        case METHODID_GET_ACTION_INFO:
          serviceImpl.getActionInfo((dev.sideflow.v1.GetActionInfoRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetActionInfoResponse>) responseObserver);
          break;
        case METHODID_GET_HUMAN_TASK_INFO:
          serviceImpl.getHumanTaskInfo((dev.sideflow.v1.GetHumanTaskInfoRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetHumanTaskInfoResponse>) responseObserver);
          break;
        case METHODID_GET_RECEIVE_EVENT_INFO:
          serviceImpl.getReceiveEventInfo((dev.sideflow.v1.GetReceiveEventInfoRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetReceiveEventInfoResponse>) responseObserver);
          break;
        case METHODID_GET_WAIT_INFO:
          serviceImpl.getWaitInfo((dev.sideflow.v1.GetWaitInfoRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetWaitInfoResponse>) responseObserver);
          break;
        case METHODID_MATCHES_EVENT:
          serviceImpl.matchesEvent((dev.sideflow.v1.MatchesEventRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.MatchesEventResponse>) responseObserver);
          break;
        case METHODID_EVALUATE_EVENT_KEY:
          serviceImpl.evaluateEventKey((dev.sideflow.v1.EvaluateEventKeyRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.EvaluateEventKeyResponse>) responseObserver);
          break;
        case METHODID_RESOLVE_EXPRESSION:
          serviceImpl.resolveExpression((dev.sideflow.v1.ResolveExpressionRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ResolveExpressionResponse>) responseObserver);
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
          getValidateWorkflowMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ValidateWorkflowRequest,
              dev.sideflow.v1.ValidateWorkflowResponse>(
                service, METHODID_VALIDATE_WORKFLOW)))
        .addMethod(
          getStartInstanceMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.StartInstanceRequest,
              dev.sideflow.v1.StartInstanceResponse>(
                service, METHODID_START_INSTANCE)))
        .addMethod(
          getCompleteInstanceNodeMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.CompleteInstanceNodeRequest,
              dev.sideflow.v1.CompleteInstanceNodeResponse>(
                service, METHODID_COMPLETE_INSTANCE_NODE)))
        .addMethod(
          getCancelInstanceMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.CancelInstanceRequest,
              dev.sideflow.v1.CancelInstanceResponse>(
                service, METHODID_CANCEL_INSTANCE)))
        .addMethod(
          getTimeOutReceiverMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.TimeOutReceiverRequest,
              dev.sideflow.v1.TimeOutReceiverResponse>(
                service, METHODID_TIME_OUT_RECEIVER)))
        .addMethod(
          getRetryNodeMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.RetryNodeRequest,
              dev.sideflow.v1.RetryNodeResponse>(
                service, METHODID_RETRY_NODE)))
        .addMethod(
          getGetPendingRetriesMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetPendingRetriesRequest,
              dev.sideflow.v1.GetPendingRetriesResponse>(
                service, METHODID_GET_PENDING_RETRIES)))
        .addMethod(
          getGetActionInfoMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetActionInfoRequest,
              dev.sideflow.v1.GetActionInfoResponse>(
                service, METHODID_GET_ACTION_INFO)))
        .addMethod(
          getGetHumanTaskInfoMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetHumanTaskInfoRequest,
              dev.sideflow.v1.GetHumanTaskInfoResponse>(
                service, METHODID_GET_HUMAN_TASK_INFO)))
        .addMethod(
          getGetReceiveEventInfoMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetReceiveEventInfoRequest,
              dev.sideflow.v1.GetReceiveEventInfoResponse>(
                service, METHODID_GET_RECEIVE_EVENT_INFO)))
        .addMethod(
          getGetWaitInfoMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetWaitInfoRequest,
              dev.sideflow.v1.GetWaitInfoResponse>(
                service, METHODID_GET_WAIT_INFO)))
        .addMethod(
          getMatchesEventMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.MatchesEventRequest,
              dev.sideflow.v1.MatchesEventResponse>(
                service, METHODID_MATCHES_EVENT)))
        .addMethod(
          getEvaluateEventKeyMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.EvaluateEventKeyRequest,
              dev.sideflow.v1.EvaluateEventKeyResponse>(
                service, METHODID_EVALUATE_EVENT_KEY)))
        .addMethod(
          getResolveExpressionMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ResolveExpressionRequest,
              dev.sideflow.v1.ResolveExpressionResponse>(
                service, METHODID_RESOLVE_EXPRESSION)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (WorkflowEngineServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getValidateWorkflowMethod())
              .addMethod(getStartInstanceMethod())
              .addMethod(getCompleteInstanceNodeMethod())
              .addMethod(getCancelInstanceMethod())
              .addMethod(getTimeOutReceiverMethod())
              .addMethod(getRetryNodeMethod())
              .addMethod(getGetPendingRetriesMethod())
              .addMethod(getGetActionInfoMethod())
              .addMethod(getGetHumanTaskInfoMethod())
              .addMethod(getGetReceiveEventInfoMethod())
              .addMethod(getGetWaitInfoMethod())
              .addMethod(getMatchesEventMethod())
              .addMethod(getEvaluateEventKeyMethod())
              .addMethod(getResolveExpressionMethod())
              .build();
        }
      }
    }
    return result;
  }
}
