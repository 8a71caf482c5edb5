package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Durable graph workflows. The sidecar keeps their state, timers and messages, and calls attached hosts for actions.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class WorkflowServiceGrpc {

  private WorkflowServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.WorkflowService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.RegisterWorkflowRequest,
      dev.sideflow.v1.RegisterWorkflowResponse> getRegisterWorkflowMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "RegisterWorkflow",
      requestType = dev.sideflow.v1.RegisterWorkflowRequest.class,
      responseType = dev.sideflow.v1.RegisterWorkflowResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.RegisterWorkflowRequest,
      dev.sideflow.v1.RegisterWorkflowResponse> getRegisterWorkflowMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.RegisterWorkflowRequest, dev.sideflow.v1.RegisterWorkflowResponse> getRegisterWorkflowMethod;
    if ((getRegisterWorkflowMethod = WorkflowServiceGrpc.getRegisterWorkflowMethod) == null) {
      synchronized (WorkflowServiceGrpc.class) {
        if ((getRegisterWorkflowMethod = WorkflowServiceGrpc.getRegisterWorkflowMethod) == null) {
          WorkflowServiceGrpc.getRegisterWorkflowMethod = getRegisterWorkflowMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.RegisterWorkflowRequest, dev.sideflow.v1.RegisterWorkflowResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "RegisterWorkflow"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RegisterWorkflowRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RegisterWorkflowResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getRegisterWorkflowMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.StartWorkflowRequest,
      dev.sideflow.v1.StartWorkflowResponse> getStartWorkflowMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "StartWorkflow",
      requestType = dev.sideflow.v1.StartWorkflowRequest.class,
      responseType = dev.sideflow.v1.StartWorkflowResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.StartWorkflowRequest,
      dev.sideflow.v1.StartWorkflowResponse> getStartWorkflowMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.StartWorkflowRequest, dev.sideflow.v1.StartWorkflowResponse> getStartWorkflowMethod;
    if ((getStartWorkflowMethod = WorkflowServiceGrpc.getStartWorkflowMethod) == null) {
      synchronized (WorkflowServiceGrpc.class) {
        if ((getStartWorkflowMethod = WorkflowServiceGrpc.getStartWorkflowMethod) == null) {
          WorkflowServiceGrpc.getStartWorkflowMethod = getStartWorkflowMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.StartWorkflowRequest, dev.sideflow.v1.StartWorkflowResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "StartWorkflow"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StartWorkflowRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StartWorkflowResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getStartWorkflowMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.StartWorkflowsRequest,
      dev.sideflow.v1.StartWorkflowsResponse> getStartWorkflowsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "StartWorkflows",
      requestType = dev.sideflow.v1.StartWorkflowsRequest.class,
      responseType = dev.sideflow.v1.StartWorkflowsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.StartWorkflowsRequest,
      dev.sideflow.v1.StartWorkflowsResponse> getStartWorkflowsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.StartWorkflowsRequest, dev.sideflow.v1.StartWorkflowsResponse> getStartWorkflowsMethod;
    if ((getStartWorkflowsMethod = WorkflowServiceGrpc.getStartWorkflowsMethod) == null) {
      synchronized (WorkflowServiceGrpc.class) {
        if ((getStartWorkflowsMethod = WorkflowServiceGrpc.getStartWorkflowsMethod) == null) {
          WorkflowServiceGrpc.getStartWorkflowsMethod = getStartWorkflowsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.StartWorkflowsRequest, dev.sideflow.v1.StartWorkflowsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "StartWorkflows"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StartWorkflowsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.StartWorkflowsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getStartWorkflowsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ImportInstanceRequest,
      dev.sideflow.v1.ImportInstanceResponse> getImportInstanceMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ImportInstance",
      requestType = dev.sideflow.v1.ImportInstanceRequest.class,
      responseType = dev.sideflow.v1.ImportInstanceResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ImportInstanceRequest,
      dev.sideflow.v1.ImportInstanceResponse> getImportInstanceMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ImportInstanceRequest, dev.sideflow.v1.ImportInstanceResponse> getImportInstanceMethod;
    if ((getImportInstanceMethod = WorkflowServiceGrpc.getImportInstanceMethod) == null) {
      synchronized (WorkflowServiceGrpc.class) {
        if ((getImportInstanceMethod = WorkflowServiceGrpc.getImportInstanceMethod) == null) {
          WorkflowServiceGrpc.getImportInstanceMethod = getImportInstanceMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ImportInstanceRequest, dev.sideflow.v1.ImportInstanceResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ImportInstance"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ImportInstanceRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ImportInstanceResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getImportInstanceMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.CompleteNodeRequest,
      dev.sideflow.v1.CompleteNodeResponse> getCompleteNodeMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "CompleteNode",
      requestType = dev.sideflow.v1.CompleteNodeRequest.class,
      responseType = dev.sideflow.v1.CompleteNodeResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.CompleteNodeRequest,
      dev.sideflow.v1.CompleteNodeResponse> getCompleteNodeMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.CompleteNodeRequest, dev.sideflow.v1.CompleteNodeResponse> getCompleteNodeMethod;
    if ((getCompleteNodeMethod = WorkflowServiceGrpc.getCompleteNodeMethod) == null) {
      synchronized (WorkflowServiceGrpc.class) {
        if ((getCompleteNodeMethod = WorkflowServiceGrpc.getCompleteNodeMethod) == null) {
          WorkflowServiceGrpc.getCompleteNodeMethod = getCompleteNodeMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.CompleteNodeRequest, dev.sideflow.v1.CompleteNodeResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "CompleteNode"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CompleteNodeRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CompleteNodeResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getCompleteNodeMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.PublishMessageRequest,
      dev.sideflow.v1.PublishMessageResponse> getPublishMessageMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "PublishMessage",
      requestType = dev.sideflow.v1.PublishMessageRequest.class,
      responseType = dev.sideflow.v1.PublishMessageResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.PublishMessageRequest,
      dev.sideflow.v1.PublishMessageResponse> getPublishMessageMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.PublishMessageRequest, dev.sideflow.v1.PublishMessageResponse> getPublishMessageMethod;
    if ((getPublishMessageMethod = WorkflowServiceGrpc.getPublishMessageMethod) == null) {
      synchronized (WorkflowServiceGrpc.class) {
        if ((getPublishMessageMethod = WorkflowServiceGrpc.getPublishMessageMethod) == null) {
          WorkflowServiceGrpc.getPublishMessageMethod = getPublishMessageMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.PublishMessageRequest, dev.sideflow.v1.PublishMessageResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "PublishMessage"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.PublishMessageRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.PublishMessageResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getPublishMessageMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ListTasksRequest,
      dev.sideflow.v1.ListTasksResponse> getListTasksMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListTasks",
      requestType = dev.sideflow.v1.ListTasksRequest.class,
      responseType = dev.sideflow.v1.ListTasksResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ListTasksRequest,
      dev.sideflow.v1.ListTasksResponse> getListTasksMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ListTasksRequest, dev.sideflow.v1.ListTasksResponse> getListTasksMethod;
    if ((getListTasksMethod = WorkflowServiceGrpc.getListTasksMethod) == null) {
      synchronized (WorkflowServiceGrpc.class) {
        if ((getListTasksMethod = WorkflowServiceGrpc.getListTasksMethod) == null) {
          WorkflowServiceGrpc.getListTasksMethod = getListTasksMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ListTasksRequest, dev.sideflow.v1.ListTasksResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListTasks"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListTasksRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListTasksResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getListTasksMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.CountTasksRequest,
      dev.sideflow.v1.CountTasksResponse> getCountTasksMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "CountTasks",
      requestType = dev.sideflow.v1.CountTasksRequest.class,
      responseType = dev.sideflow.v1.CountTasksResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.CountTasksRequest,
      dev.sideflow.v1.CountTasksResponse> getCountTasksMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.CountTasksRequest, dev.sideflow.v1.CountTasksResponse> getCountTasksMethod;
    if ((getCountTasksMethod = WorkflowServiceGrpc.getCountTasksMethod) == null) {
      synchronized (WorkflowServiceGrpc.class) {
        if ((getCountTasksMethod = WorkflowServiceGrpc.getCountTasksMethod) == null) {
          WorkflowServiceGrpc.getCountTasksMethod = getCountTasksMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.CountTasksRequest, dev.sideflow.v1.CountTasksResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "CountTasks"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CountTasksRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.CountTasksResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getCountTasksMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetTaskRequest,
      dev.sideflow.v1.GetTaskResponse> getGetTaskMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetTask",
      requestType = dev.sideflow.v1.GetTaskRequest.class,
      responseType = dev.sideflow.v1.GetTaskResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetTaskRequest,
      dev.sideflow.v1.GetTaskResponse> getGetTaskMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetTaskRequest, dev.sideflow.v1.GetTaskResponse> getGetTaskMethod;
    if ((getGetTaskMethod = WorkflowServiceGrpc.getGetTaskMethod) == null) {
      synchronized (WorkflowServiceGrpc.class) {
        if ((getGetTaskMethod = WorkflowServiceGrpc.getGetTaskMethod) == null) {
          WorkflowServiceGrpc.getGetTaskMethod = getGetTaskMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetTaskRequest, dev.sideflow.v1.GetTaskResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetTask"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetTaskRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetTaskResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetTaskMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.PreviewTaskRequest,
      dev.sideflow.v1.PreviewTaskResponse> getPreviewTaskMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "PreviewTask",
      requestType = dev.sideflow.v1.PreviewTaskRequest.class,
      responseType = dev.sideflow.v1.PreviewTaskResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.PreviewTaskRequest,
      dev.sideflow.v1.PreviewTaskResponse> getPreviewTaskMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.PreviewTaskRequest, dev.sideflow.v1.PreviewTaskResponse> getPreviewTaskMethod;
    if ((getPreviewTaskMethod = WorkflowServiceGrpc.getPreviewTaskMethod) == null) {
      synchronized (WorkflowServiceGrpc.class) {
        if ((getPreviewTaskMethod = WorkflowServiceGrpc.getPreviewTaskMethod) == null) {
          WorkflowServiceGrpc.getPreviewTaskMethod = getPreviewTaskMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.PreviewTaskRequest, dev.sideflow.v1.PreviewTaskResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "PreviewTask"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.PreviewTaskRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.PreviewTaskResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getPreviewTaskMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ClaimTaskRequest,
      dev.sideflow.v1.ClaimTaskResponse> getClaimTaskMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ClaimTask",
      requestType = dev.sideflow.v1.ClaimTaskRequest.class,
      responseType = dev.sideflow.v1.ClaimTaskResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ClaimTaskRequest,
      dev.sideflow.v1.ClaimTaskResponse> getClaimTaskMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ClaimTaskRequest, dev.sideflow.v1.ClaimTaskResponse> getClaimTaskMethod;
    if ((getClaimTaskMethod = WorkflowServiceGrpc.getClaimTaskMethod) == null) {
      synchronized (WorkflowServiceGrpc.class) {
        if ((getClaimTaskMethod = WorkflowServiceGrpc.getClaimTaskMethod) == null) {
          WorkflowServiceGrpc.getClaimTaskMethod = getClaimTaskMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ClaimTaskRequest, dev.sideflow.v1.ClaimTaskResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ClaimTask"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ClaimTaskRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ClaimTaskResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getClaimTaskMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ReleaseTaskRequest,
      dev.sideflow.v1.ReleaseTaskResponse> getReleaseTaskMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ReleaseTask",
      requestType = dev.sideflow.v1.ReleaseTaskRequest.class,
      responseType = dev.sideflow.v1.ReleaseTaskResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ReleaseTaskRequest,
      dev.sideflow.v1.ReleaseTaskResponse> getReleaseTaskMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ReleaseTaskRequest, dev.sideflow.v1.ReleaseTaskResponse> getReleaseTaskMethod;
    if ((getReleaseTaskMethod = WorkflowServiceGrpc.getReleaseTaskMethod) == null) {
      synchronized (WorkflowServiceGrpc.class) {
        if ((getReleaseTaskMethod = WorkflowServiceGrpc.getReleaseTaskMethod) == null) {
          WorkflowServiceGrpc.getReleaseTaskMethod = getReleaseTaskMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ReleaseTaskRequest, dev.sideflow.v1.ReleaseTaskResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ReleaseTask"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ReleaseTaskRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ReleaseTaskResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getReleaseTaskMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ListHistoryRequest,
      dev.sideflow.v1.ListHistoryResponse> getListHistoryMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListHistory",
      requestType = dev.sideflow.v1.ListHistoryRequest.class,
      responseType = dev.sideflow.v1.ListHistoryResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ListHistoryRequest,
      dev.sideflow.v1.ListHistoryResponse> getListHistoryMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ListHistoryRequest, dev.sideflow.v1.ListHistoryResponse> getListHistoryMethod;
    if ((getListHistoryMethod = WorkflowServiceGrpc.getListHistoryMethod) == null) {
      synchronized (WorkflowServiceGrpc.class) {
        if ((getListHistoryMethod = WorkflowServiceGrpc.getListHistoryMethod) == null) {
          WorkflowServiceGrpc.getListHistoryMethod = getListHistoryMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ListHistoryRequest, dev.sideflow.v1.ListHistoryResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListHistory"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListHistoryRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListHistoryResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getListHistoryMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static WorkflowServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<WorkflowServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<WorkflowServiceStub>() {
        @java.lang.Override
        public WorkflowServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new WorkflowServiceStub(channel, callOptions);
        }
      };
    return WorkflowServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static WorkflowServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<WorkflowServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<WorkflowServiceBlockingV2Stub>() {
        @java.lang.Override
        public WorkflowServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new WorkflowServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return WorkflowServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static WorkflowServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<WorkflowServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<WorkflowServiceBlockingStub>() {
        @java.lang.Override
        public WorkflowServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new WorkflowServiceBlockingStub(channel, callOptions);
        }
      };
    return WorkflowServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static WorkflowServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<WorkflowServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<WorkflowServiceFutureStub>() {
        @java.lang.Override
        public WorkflowServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new WorkflowServiceFutureStub(channel, callOptions);
        }
      };
    return WorkflowServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Durable graph workflows. The sidecar keeps their state, timers and messages, and calls attached hosts for actions.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Stores a definition by its content, and points its `id` at it. Runs under way keep the one they started with.
     * Only an operator may change a workflow that a wallet's `onlyThrough` lists, or anything that it runs.
     * </pre>
     */
    default void registerWorkflow(dev.sideflow.v1.RegisterWorkflowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RegisterWorkflowResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getRegisterWorkflowMethod(), responseObserver);
    }

    /**
     * <pre>
     * Starts a run. Repeating the call with its key or id gives the same run; with other input, `START_CONFLICT`.
     * The run keeps the TxFlows that are registered at that moment, and one that is missing gives `DEFINITION_NOT_FOUND`.
     * </pre>
     */
    default void startWorkflow(dev.sideflow.v1.StartWorkflowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StartWorkflowResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getStartWorkflowMethod(), responseObserver);
    }

    /**
     * <pre>
     * Starts up to 1,000 runs. Each succeeds or is refused by itself. The reply has 8 MiB of room for runs. One that does
     * not fit comes without `detail` and `waiting_for`, which `GetRun` gives.
     * </pre>
     */
    default void startWorkflows(dev.sideflow.v1.StartWorkflowsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StartWorkflowsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getStartWorkflowsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Makes a durable run of an instance that another engine stored, working out its timers and subscriptions.
     * Repeating the call gives the same run.
     * </pre>
     */
    default void importInstance(dev.sideflow.v1.ImportInstanceRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ImportInstanceResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getImportInstanceMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives a parked node its result: a person's answer to a task, or the end of a `PENDING` action. An answer that does
     * not fit the task's declared outputs, or has other keys than those, is refused, and the task stays open.
     * A task with `approvals` counts the answer, and stays open until enough people have approved or one has declined.
     * </pre>
     */
    default void completeNode(dev.sideflow.v1.CompleteNodeRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CompleteNodeResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getCompleteNodeMethod(), responseObserver);
    }

    /**
     * <pre>
     * Stores a message and offers it to every matching `receive-event` node, now or, as its `lookback` allows, later.
     * A run consumes a message at most once.
     * </pre>
     */
    default void publishMessage(dev.sideflow.v1.PublishMessageRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.PublishMessageResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getPublishMessageMethod(), responseObserver);
    }

    /**
     * <pre>
     * Lists open human tasks. A task goes to the end of the list when it is opened, claimed, released or approved.
     * </pre>
     */
    default void listTasks(dev.sideflow.v1.ListTasksRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListTasksResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListTasksMethod(), responseObserver);
    }

    /**
     * <pre>
     * Counts the open tasks that a list would have.
     * </pre>
     */
    default void countTasks(dev.sideflow.v1.CountTasksRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CountTasksResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getCountTasksMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives a task that is open, or tells how it ended. A visit that was to no task gives `TASK_NOT_FOUND`.
     * </pre>
     */
    default void getTask(dev.sideflow.v1.GetTaskRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetTaskResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetTaskMethod(), responseObserver);
    }

    /**
     * <pre>
     * Works out the fee of the payout or payment that an open task shows, as `PreviewPayout` does. A payment is taken by
     * itself, although it may come to share a transaction. A task that shows no figures gives `NOTHING_TO_APPROVE`.
     * </pre>
     */
    default void previewTask(dev.sideflow.v1.PreviewTaskRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.PreviewTaskResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getPreviewTaskMethod(), responseObserver);
    }

    /**
     * <pre>
     * Marks a task as being worked on. It is refused if somebody else has claimed it.
     * </pre>
     */
    default void claimTask(dev.sideflow.v1.ClaimTaskRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ClaimTaskResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getClaimTaskMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives a claimed task back.
     * </pre>
     */
    default void releaseTask(dev.sideflow.v1.ReleaseTaskRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ReleaseTaskResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getReleaseTaskMethod(), responseObserver);
    }

    /**
     * <pre>
     * Reads a run's history, oldest first.
     * </pre>
     */
    default void listHistory(dev.sideflow.v1.ListHistoryRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListHistoryResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListHistoryMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service WorkflowService.
   * <pre>
   * Durable graph workflows. The sidecar keeps their state, timers and messages, and calls attached hosts for actions.
   * </pre>
   */
  public static abstract class WorkflowServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return WorkflowServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service WorkflowService.
   * <pre>
   * Durable graph workflows. The sidecar keeps their state, timers and messages, and calls attached hosts for actions.
   * </pre>
   */
  public static final class WorkflowServiceStub
      extends io.grpc.stub.AbstractAsyncStub<WorkflowServiceStub> {
    private WorkflowServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected WorkflowServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new WorkflowServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a definition by its content, and points its `id` at it. Runs under way keep the one they started with.
     * Only an operator may change a workflow that a wallet's `onlyThrough` lists, or anything that it runs.
     * </pre>
     */
    public void registerWorkflow(dev.sideflow.v1.RegisterWorkflowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RegisterWorkflowResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getRegisterWorkflowMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Starts a run. Repeating the call with its key or id gives the same run; with other input, `START_CONFLICT`.
     * The run keeps the TxFlows that are registered at that moment, and one that is missing gives `DEFINITION_NOT_FOUND`.
     * </pre>
     */
    public void startWorkflow(dev.sideflow.v1.StartWorkflowRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StartWorkflowResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getStartWorkflowMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Starts up to 1,000 runs. Each succeeds or is refused by itself. The reply has 8 MiB of room for runs. One that does
     * not fit comes without `detail` and `waiting_for`, which `GetRun` gives.
     * </pre>
     */
    public void startWorkflows(dev.sideflow.v1.StartWorkflowsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.StartWorkflowsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getStartWorkflowsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Makes a durable run of an instance that another engine stored, working out its timers and subscriptions.
     * Repeating the call gives the same run.
     * </pre>
     */
    public void importInstance(dev.sideflow.v1.ImportInstanceRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ImportInstanceResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getImportInstanceMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives a parked node its result: a person's answer to a task, or the end of a `PENDING` action. An answer that does
     * not fit the task's declared outputs, or has other keys than those, is refused, and the task stays open.
     * A task with `approvals` counts the answer, and stays open until enough people have approved or one has declined.
     * </pre>
     */
    public void completeNode(dev.sideflow.v1.CompleteNodeRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CompleteNodeResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getCompleteNodeMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Stores a message and offers it to every matching `receive-event` node, now or, as its `lookback` allows, later.
     * A run consumes a message at most once.
     * </pre>
     */
    public void publishMessage(dev.sideflow.v1.PublishMessageRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.PublishMessageResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getPublishMessageMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Lists open human tasks. A task goes to the end of the list when it is opened, claimed, released or approved.
     * </pre>
     */
    public void listTasks(dev.sideflow.v1.ListTasksRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListTasksResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListTasksMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Counts the open tasks that a list would have.
     * </pre>
     */
    public void countTasks(dev.sideflow.v1.CountTasksRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.CountTasksResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getCountTasksMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives a task that is open, or tells how it ended. A visit that was to no task gives `TASK_NOT_FOUND`.
     * </pre>
     */
    public void getTask(dev.sideflow.v1.GetTaskRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetTaskResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetTaskMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Works out the fee of the payout or payment that an open task shows, as `PreviewPayout` does. A payment is taken by
     * itself, although it may come to share a transaction. A task that shows no figures gives `NOTHING_TO_APPROVE`.
     * </pre>
     */
    public void previewTask(dev.sideflow.v1.PreviewTaskRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.PreviewTaskResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getPreviewTaskMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Marks a task as being worked on. It is refused if somebody else has claimed it.
     * </pre>
     */
    public void claimTask(dev.sideflow.v1.ClaimTaskRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ClaimTaskResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getClaimTaskMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives a claimed task back.
     * </pre>
     */
    public void releaseTask(dev.sideflow.v1.ReleaseTaskRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ReleaseTaskResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getReleaseTaskMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Reads a run's history, oldest first.
     * </pre>
     */
    public void listHistory(dev.sideflow.v1.ListHistoryRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListHistoryResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListHistoryMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service WorkflowService.
   * <pre>
   * Durable graph workflows. The sidecar keeps their state, timers and messages, and calls attached hosts for actions.
   * </pre>
   */
  public static final class WorkflowServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<WorkflowServiceBlockingV2Stub> {
    private WorkflowServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected WorkflowServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new WorkflowServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a definition by its content, and points its `id` at it. Runs under way keep the one they started with.
     * Only an operator may change a workflow that a wallet's `onlyThrough` lists, or anything that it runs.
     * </pre>
     */
    public dev.sideflow.v1.RegisterWorkflowResponse registerWorkflow(dev.sideflow.v1.RegisterWorkflowRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getRegisterWorkflowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Starts a run. Repeating the call with its key or id gives the same run; with other input, `START_CONFLICT`.
     * The run keeps the TxFlows that are registered at that moment, and one that is missing gives `DEFINITION_NOT_FOUND`.
     * </pre>
     */
    public dev.sideflow.v1.StartWorkflowResponse startWorkflow(dev.sideflow.v1.StartWorkflowRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getStartWorkflowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Starts up to 1,000 runs. Each succeeds or is refused by itself. The reply has 8 MiB of room for runs. One that does
     * not fit comes without `detail` and `waiting_for`, which `GetRun` gives.
     * </pre>
     */
    public dev.sideflow.v1.StartWorkflowsResponse startWorkflows(dev.sideflow.v1.StartWorkflowsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getStartWorkflowsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Makes a durable run of an instance that another engine stored, working out its timers and subscriptions.
     * Repeating the call gives the same run.
     * </pre>
     */
    public dev.sideflow.v1.ImportInstanceResponse importInstance(dev.sideflow.v1.ImportInstanceRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getImportInstanceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a parked node its result: a person's answer to a task, or the end of a `PENDING` action. An answer that does
     * not fit the task's declared outputs, or has other keys than those, is refused, and the task stays open.
     * A task with `approvals` counts the answer, and stays open until enough people have approved or one has declined.
     * </pre>
     */
    public dev.sideflow.v1.CompleteNodeResponse completeNode(dev.sideflow.v1.CompleteNodeRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getCompleteNodeMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Stores a message and offers it to every matching `receive-event` node, now or, as its `lookback` allows, later.
     * A run consumes a message at most once.
     * </pre>
     */
    public dev.sideflow.v1.PublishMessageResponse publishMessage(dev.sideflow.v1.PublishMessageRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getPublishMessageMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists open human tasks. A task goes to the end of the list when it is opened, claimed, released or approved.
     * </pre>
     */
    public dev.sideflow.v1.ListTasksResponse listTasks(dev.sideflow.v1.ListTasksRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListTasksMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Counts the open tasks that a list would have.
     * </pre>
     */
    public dev.sideflow.v1.CountTasksResponse countTasks(dev.sideflow.v1.CountTasksRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getCountTasksMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a task that is open, or tells how it ended. A visit that was to no task gives `TASK_NOT_FOUND`.
     * </pre>
     */
    public dev.sideflow.v1.GetTaskResponse getTask(dev.sideflow.v1.GetTaskRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetTaskMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Works out the fee of the payout or payment that an open task shows, as `PreviewPayout` does. A payment is taken by
     * itself, although it may come to share a transaction. A task that shows no figures gives `NOTHING_TO_APPROVE`.
     * </pre>
     */
    public dev.sideflow.v1.PreviewTaskResponse previewTask(dev.sideflow.v1.PreviewTaskRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getPreviewTaskMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Marks a task as being worked on. It is refused if somebody else has claimed it.
     * </pre>
     */
    public dev.sideflow.v1.ClaimTaskResponse claimTask(dev.sideflow.v1.ClaimTaskRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getClaimTaskMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a claimed task back.
     * </pre>
     */
    public dev.sideflow.v1.ReleaseTaskResponse releaseTask(dev.sideflow.v1.ReleaseTaskRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getReleaseTaskMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads a run's history, oldest first.
     * </pre>
     */
    public dev.sideflow.v1.ListHistoryResponse listHistory(dev.sideflow.v1.ListHistoryRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListHistoryMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service WorkflowService.
   * <pre>
   * Durable graph workflows. The sidecar keeps their state, timers and messages, and calls attached hosts for actions.
   * </pre>
   */
  public static final class WorkflowServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<WorkflowServiceBlockingStub> {
    private WorkflowServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected WorkflowServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new WorkflowServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a definition by its content, and points its `id` at it. Runs under way keep the one they started with.
     * Only an operator may change a workflow that a wallet's `onlyThrough` lists, or anything that it runs.
     * </pre>
     */
    public dev.sideflow.v1.RegisterWorkflowResponse registerWorkflow(dev.sideflow.v1.RegisterWorkflowRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getRegisterWorkflowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Starts a run. Repeating the call with its key or id gives the same run; with other input, `START_CONFLICT`.
     * The run keeps the TxFlows that are registered at that moment, and one that is missing gives `DEFINITION_NOT_FOUND`.
     * </pre>
     */
    public dev.sideflow.v1.StartWorkflowResponse startWorkflow(dev.sideflow.v1.StartWorkflowRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getStartWorkflowMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Starts up to 1,000 runs. Each succeeds or is refused by itself. The reply has 8 MiB of room for runs. One that does
     * not fit comes without `detail` and `waiting_for`, which `GetRun` gives.
     * </pre>
     */
    public dev.sideflow.v1.StartWorkflowsResponse startWorkflows(dev.sideflow.v1.StartWorkflowsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getStartWorkflowsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Makes a durable run of an instance that another engine stored, working out its timers and subscriptions.
     * Repeating the call gives the same run.
     * </pre>
     */
    public dev.sideflow.v1.ImportInstanceResponse importInstance(dev.sideflow.v1.ImportInstanceRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getImportInstanceMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a parked node its result: a person's answer to a task, or the end of a `PENDING` action. An answer that does
     * not fit the task's declared outputs, or has other keys than those, is refused, and the task stays open.
     * A task with `approvals` counts the answer, and stays open until enough people have approved or one has declined.
     * </pre>
     */
    public dev.sideflow.v1.CompleteNodeResponse completeNode(dev.sideflow.v1.CompleteNodeRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getCompleteNodeMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Stores a message and offers it to every matching `receive-event` node, now or, as its `lookback` allows, later.
     * A run consumes a message at most once.
     * </pre>
     */
    public dev.sideflow.v1.PublishMessageResponse publishMessage(dev.sideflow.v1.PublishMessageRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getPublishMessageMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists open human tasks. A task goes to the end of the list when it is opened, claimed, released or approved.
     * </pre>
     */
    public dev.sideflow.v1.ListTasksResponse listTasks(dev.sideflow.v1.ListTasksRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListTasksMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Counts the open tasks that a list would have.
     * </pre>
     */
    public dev.sideflow.v1.CountTasksResponse countTasks(dev.sideflow.v1.CountTasksRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getCountTasksMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a task that is open, or tells how it ended. A visit that was to no task gives `TASK_NOT_FOUND`.
     * </pre>
     */
    public dev.sideflow.v1.GetTaskResponse getTask(dev.sideflow.v1.GetTaskRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetTaskMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Works out the fee of the payout or payment that an open task shows, as `PreviewPayout` does. A payment is taken by
     * itself, although it may come to share a transaction. A task that shows no figures gives `NOTHING_TO_APPROVE`.
     * </pre>
     */
    public dev.sideflow.v1.PreviewTaskResponse previewTask(dev.sideflow.v1.PreviewTaskRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getPreviewTaskMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Marks a task as being worked on. It is refused if somebody else has claimed it.
     * </pre>
     */
    public dev.sideflow.v1.ClaimTaskResponse claimTask(dev.sideflow.v1.ClaimTaskRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getClaimTaskMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a claimed task back.
     * </pre>
     */
    public dev.sideflow.v1.ReleaseTaskResponse releaseTask(dev.sideflow.v1.ReleaseTaskRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getReleaseTaskMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Reads a run's history, oldest first.
     * </pre>
     */
    public dev.sideflow.v1.ListHistoryResponse listHistory(dev.sideflow.v1.ListHistoryRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListHistoryMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service WorkflowService.
   * <pre>
   * Durable graph workflows. The sidecar keeps their state, timers and messages, and calls attached hosts for actions.
   * </pre>
   */
  public static final class WorkflowServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<WorkflowServiceFutureStub> {
    private WorkflowServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected WorkflowServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new WorkflowServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Stores a definition by its content, and points its `id` at it. Runs under way keep the one they started with.
     * Only an operator may change a workflow that a wallet's `onlyThrough` lists, or anything that it runs.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.RegisterWorkflowResponse> registerWorkflow(
        dev.sideflow.v1.RegisterWorkflowRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getRegisterWorkflowMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Starts a run. Repeating the call with its key or id gives the same run; with other input, `START_CONFLICT`.
     * The run keeps the TxFlows that are registered at that moment, and one that is missing gives `DEFINITION_NOT_FOUND`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.StartWorkflowResponse> startWorkflow(
        dev.sideflow.v1.StartWorkflowRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getStartWorkflowMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Starts up to 1,000 runs. Each succeeds or is refused by itself. The reply has 8 MiB of room for runs. One that does
     * not fit comes without `detail` and `waiting_for`, which `GetRun` gives.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.StartWorkflowsResponse> startWorkflows(
        dev.sideflow.v1.StartWorkflowsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getStartWorkflowsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Makes a durable run of an instance that another engine stored, working out its timers and subscriptions.
     * Repeating the call gives the same run.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ImportInstanceResponse> importInstance(
        dev.sideflow.v1.ImportInstanceRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getImportInstanceMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives a parked node its result: a person's answer to a task, or the end of a `PENDING` action. An answer that does
     * not fit the task's declared outputs, or has other keys than those, is refused, and the task stays open.
     * A task with `approvals` counts the answer, and stays open until enough people have approved or one has declined.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.CompleteNodeResponse> completeNode(
        dev.sideflow.v1.CompleteNodeRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getCompleteNodeMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Stores a message and offers it to every matching `receive-event` node, now or, as its `lookback` allows, later.
     * A run consumes a message at most once.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.PublishMessageResponse> publishMessage(
        dev.sideflow.v1.PublishMessageRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getPublishMessageMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Lists open human tasks. A task goes to the end of the list when it is opened, claimed, released or approved.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ListTasksResponse> listTasks(
        dev.sideflow.v1.ListTasksRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListTasksMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Counts the open tasks that a list would have.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.CountTasksResponse> countTasks(
        dev.sideflow.v1.CountTasksRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getCountTasksMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives a task that is open, or tells how it ended. A visit that was to no task gives `TASK_NOT_FOUND`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetTaskResponse> getTask(
        dev.sideflow.v1.GetTaskRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetTaskMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Works out the fee of the payout or payment that an open task shows, as `PreviewPayout` does. A payment is taken by
     * itself, although it may come to share a transaction. A task that shows no figures gives `NOTHING_TO_APPROVE`.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.PreviewTaskResponse> previewTask(
        dev.sideflow.v1.PreviewTaskRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getPreviewTaskMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Marks a task as being worked on. It is refused if somebody else has claimed it.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ClaimTaskResponse> claimTask(
        dev.sideflow.v1.ClaimTaskRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getClaimTaskMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives a claimed task back.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ReleaseTaskResponse> releaseTask(
        dev.sideflow.v1.ReleaseTaskRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getReleaseTaskMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Reads a run's history, oldest first.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ListHistoryResponse> listHistory(
        dev.sideflow.v1.ListHistoryRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListHistoryMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_REGISTER_WORKFLOW = 0;
  private static final int METHODID_START_WORKFLOW = 1;
  private static final int METHODID_START_WORKFLOWS = 2;
  private static final int METHODID_IMPORT_INSTANCE = 3;
  private static final int METHODID_COMPLETE_NODE = 4;
  private static final int METHODID_PUBLISH_MESSAGE = 5;
  private static final int METHODID_LIST_TASKS = 6;
  private static final int METHODID_COUNT_TASKS = 7;
  private static final int METHODID_GET_TASK = 8;
  private static final int METHODID_PREVIEW_TASK = 9;
  private static final int METHODID_CLAIM_TASK = 10;
  private static final int METHODID_RELEASE_TASK = 11;
  private static final int METHODID_LIST_HISTORY = 12;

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
        case METHODID_REGISTER_WORKFLOW:
          serviceImpl.registerWorkflow((dev.sideflow.v1.RegisterWorkflowRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.RegisterWorkflowResponse>) responseObserver);
          break;
        case METHODID_START_WORKFLOW:
          serviceImpl.startWorkflow((dev.sideflow.v1.StartWorkflowRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.StartWorkflowResponse>) responseObserver);
          break;
        case METHODID_START_WORKFLOWS:
          serviceImpl.startWorkflows((dev.sideflow.v1.StartWorkflowsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.StartWorkflowsResponse>) responseObserver);
          break;
        case METHODID_IMPORT_INSTANCE:
          serviceImpl.importInstance((dev.sideflow.v1.ImportInstanceRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ImportInstanceResponse>) responseObserver);
          break;
        case METHODID_COMPLETE_NODE:
          serviceImpl.completeNode((dev.sideflow.v1.CompleteNodeRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.CompleteNodeResponse>) responseObserver);
          break;
        case METHODID_PUBLISH_MESSAGE:
          serviceImpl.publishMessage((dev.sideflow.v1.PublishMessageRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.PublishMessageResponse>) responseObserver);
          break;
        case METHODID_LIST_TASKS:
          serviceImpl.listTasks((dev.sideflow.v1.ListTasksRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ListTasksResponse>) responseObserver);
          break;
        case METHODID_COUNT_TASKS:
          serviceImpl.countTasks((dev.sideflow.v1.CountTasksRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.CountTasksResponse>) responseObserver);
          break;
        case METHODID_GET_TASK:
          serviceImpl.getTask((dev.sideflow.v1.GetTaskRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetTaskResponse>) responseObserver);
          break;
        case METHODID_PREVIEW_TASK:
          serviceImpl.previewTask((dev.sideflow.v1.PreviewTaskRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.PreviewTaskResponse>) responseObserver);
          break;
        case METHODID_CLAIM_TASK:
          serviceImpl.claimTask((dev.sideflow.v1.ClaimTaskRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ClaimTaskResponse>) responseObserver);
          break;
        case METHODID_RELEASE_TASK:
          serviceImpl.releaseTask((dev.sideflow.v1.ReleaseTaskRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ReleaseTaskResponse>) responseObserver);
          break;
        case METHODID_LIST_HISTORY:
          serviceImpl.listHistory((dev.sideflow.v1.ListHistoryRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ListHistoryResponse>) responseObserver);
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
          getRegisterWorkflowMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.RegisterWorkflowRequest,
              dev.sideflow.v1.RegisterWorkflowResponse>(
                service, METHODID_REGISTER_WORKFLOW)))
        .addMethod(
          getStartWorkflowMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.StartWorkflowRequest,
              dev.sideflow.v1.StartWorkflowResponse>(
                service, METHODID_START_WORKFLOW)))
        .addMethod(
          getStartWorkflowsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.StartWorkflowsRequest,
              dev.sideflow.v1.StartWorkflowsResponse>(
                service, METHODID_START_WORKFLOWS)))
        .addMethod(
          getImportInstanceMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ImportInstanceRequest,
              dev.sideflow.v1.ImportInstanceResponse>(
                service, METHODID_IMPORT_INSTANCE)))
        .addMethod(
          getCompleteNodeMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.CompleteNodeRequest,
              dev.sideflow.v1.CompleteNodeResponse>(
                service, METHODID_COMPLETE_NODE)))
        .addMethod(
          getPublishMessageMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.PublishMessageRequest,
              dev.sideflow.v1.PublishMessageResponse>(
                service, METHODID_PUBLISH_MESSAGE)))
        .addMethod(
          getListTasksMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ListTasksRequest,
              dev.sideflow.v1.ListTasksResponse>(
                service, METHODID_LIST_TASKS)))
        .addMethod(
          getCountTasksMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.CountTasksRequest,
              dev.sideflow.v1.CountTasksResponse>(
                service, METHODID_COUNT_TASKS)))
        .addMethod(
          getGetTaskMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetTaskRequest,
              dev.sideflow.v1.GetTaskResponse>(
                service, METHODID_GET_TASK)))
        .addMethod(
          getPreviewTaskMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.PreviewTaskRequest,
              dev.sideflow.v1.PreviewTaskResponse>(
                service, METHODID_PREVIEW_TASK)))
        .addMethod(
          getClaimTaskMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ClaimTaskRequest,
              dev.sideflow.v1.ClaimTaskResponse>(
                service, METHODID_CLAIM_TASK)))
        .addMethod(
          getReleaseTaskMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ReleaseTaskRequest,
              dev.sideflow.v1.ReleaseTaskResponse>(
                service, METHODID_RELEASE_TASK)))
        .addMethod(
          getListHistoryMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ListHistoryRequest,
              dev.sideflow.v1.ListHistoryResponse>(
                service, METHODID_LIST_HISTORY)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (WorkflowServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getRegisterWorkflowMethod())
              .addMethod(getStartWorkflowMethod())
              .addMethod(getStartWorkflowsMethod())
              .addMethod(getImportInstanceMethod())
              .addMethod(getCompleteNodeMethod())
              .addMethod(getPublishMessageMethod())
              .addMethod(getListTasksMethod())
              .addMethod(getCountTasksMethod())
              .addMethod(getGetTaskMethod())
              .addMethod(getPreviewTaskMethod())
              .addMethod(getClaimTaskMethod())
              .addMethod(getReleaseTaskMethod())
              .addMethod(getListHistoryMethod())
              .build();
        }
      }
    }
    return result;
  }
}
