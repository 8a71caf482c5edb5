package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Bulk payouts: a list of items that is drafted, sealed under a digest, and paid in as few transactions as will hold it.
 * A payout is a run, so `RunService` awaits and cancels it, `EventService` follows it, and
 * `RecoveryService.ResumeExecution` takes up all its unpaid items again.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class PayoutServiceGrpc {

  private PayoutServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.PayoutService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.DraftPayoutRequest,
      dev.sideflow.v1.DraftPayoutResponse> getDraftPayoutMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "DraftPayout",
      requestType = dev.sideflow.v1.DraftPayoutRequest.class,
      responseType = dev.sideflow.v1.DraftPayoutResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.DraftPayoutRequest,
      dev.sideflow.v1.DraftPayoutResponse> getDraftPayoutMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.DraftPayoutRequest, dev.sideflow.v1.DraftPayoutResponse> getDraftPayoutMethod;
    if ((getDraftPayoutMethod = PayoutServiceGrpc.getDraftPayoutMethod) == null) {
      synchronized (PayoutServiceGrpc.class) {
        if ((getDraftPayoutMethod = PayoutServiceGrpc.getDraftPayoutMethod) == null) {
          PayoutServiceGrpc.getDraftPayoutMethod = getDraftPayoutMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.DraftPayoutRequest, dev.sideflow.v1.DraftPayoutResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "DraftPayout"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.DraftPayoutRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.DraftPayoutResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getDraftPayoutMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.AddPayoutItemsRequest,
      dev.sideflow.v1.AddPayoutItemsResponse> getAddPayoutItemsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "AddPayoutItems",
      requestType = dev.sideflow.v1.AddPayoutItemsRequest.class,
      responseType = dev.sideflow.v1.AddPayoutItemsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.AddPayoutItemsRequest,
      dev.sideflow.v1.AddPayoutItemsResponse> getAddPayoutItemsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.AddPayoutItemsRequest, dev.sideflow.v1.AddPayoutItemsResponse> getAddPayoutItemsMethod;
    if ((getAddPayoutItemsMethod = PayoutServiceGrpc.getAddPayoutItemsMethod) == null) {
      synchronized (PayoutServiceGrpc.class) {
        if ((getAddPayoutItemsMethod = PayoutServiceGrpc.getAddPayoutItemsMethod) == null) {
          PayoutServiceGrpc.getAddPayoutItemsMethod = getAddPayoutItemsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.AddPayoutItemsRequest, dev.sideflow.v1.AddPayoutItemsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "AddPayoutItems"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AddPayoutItemsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.AddPayoutItemsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getAddPayoutItemsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.SealPayoutRequest,
      dev.sideflow.v1.SealPayoutResponse> getSealPayoutMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "SealPayout",
      requestType = dev.sideflow.v1.SealPayoutRequest.class,
      responseType = dev.sideflow.v1.SealPayoutResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.SealPayoutRequest,
      dev.sideflow.v1.SealPayoutResponse> getSealPayoutMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.SealPayoutRequest, dev.sideflow.v1.SealPayoutResponse> getSealPayoutMethod;
    if ((getSealPayoutMethod = PayoutServiceGrpc.getSealPayoutMethod) == null) {
      synchronized (PayoutServiceGrpc.class) {
        if ((getSealPayoutMethod = PayoutServiceGrpc.getSealPayoutMethod) == null) {
          PayoutServiceGrpc.getSealPayoutMethod = getSealPayoutMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.SealPayoutRequest, dev.sideflow.v1.SealPayoutResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "SealPayout"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.SealPayoutRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.SealPayoutResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getSealPayoutMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.PreviewPayoutRequest,
      dev.sideflow.v1.PreviewPayoutResponse> getPreviewPayoutMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "PreviewPayout",
      requestType = dev.sideflow.v1.PreviewPayoutRequest.class,
      responseType = dev.sideflow.v1.PreviewPayoutResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.PreviewPayoutRequest,
      dev.sideflow.v1.PreviewPayoutResponse> getPreviewPayoutMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.PreviewPayoutRequest, dev.sideflow.v1.PreviewPayoutResponse> getPreviewPayoutMethod;
    if ((getPreviewPayoutMethod = PayoutServiceGrpc.getPreviewPayoutMethod) == null) {
      synchronized (PayoutServiceGrpc.class) {
        if ((getPreviewPayoutMethod = PayoutServiceGrpc.getPreviewPayoutMethod) == null) {
          PayoutServiceGrpc.getPreviewPayoutMethod = getPreviewPayoutMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.PreviewPayoutRequest, dev.sideflow.v1.PreviewPayoutResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "PreviewPayout"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.PreviewPayoutRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.PreviewPayoutResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getPreviewPayoutMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.DryRunPayoutRequest,
      dev.sideflow.v1.DryRunPayoutResponse> getDryRunPayoutMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "DryRunPayout",
      requestType = dev.sideflow.v1.DryRunPayoutRequest.class,
      responseType = dev.sideflow.v1.DryRunPayoutResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.BIDI_STREAMING)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.DryRunPayoutRequest,
      dev.sideflow.v1.DryRunPayoutResponse> getDryRunPayoutMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.DryRunPayoutRequest, dev.sideflow.v1.DryRunPayoutResponse> getDryRunPayoutMethod;
    if ((getDryRunPayoutMethod = PayoutServiceGrpc.getDryRunPayoutMethod) == null) {
      synchronized (PayoutServiceGrpc.class) {
        if ((getDryRunPayoutMethod = PayoutServiceGrpc.getDryRunPayoutMethod) == null) {
          PayoutServiceGrpc.getDryRunPayoutMethod = getDryRunPayoutMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.DryRunPayoutRequest, dev.sideflow.v1.DryRunPayoutResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.BIDI_STREAMING)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "DryRunPayout"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.DryRunPayoutRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.DryRunPayoutResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getDryRunPayoutMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ListEarlierItemsRequest,
      dev.sideflow.v1.ListEarlierItemsResponse> getListEarlierItemsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListEarlierItems",
      requestType = dev.sideflow.v1.ListEarlierItemsRequest.class,
      responseType = dev.sideflow.v1.ListEarlierItemsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ListEarlierItemsRequest,
      dev.sideflow.v1.ListEarlierItemsResponse> getListEarlierItemsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ListEarlierItemsRequest, dev.sideflow.v1.ListEarlierItemsResponse> getListEarlierItemsMethod;
    if ((getListEarlierItemsMethod = PayoutServiceGrpc.getListEarlierItemsMethod) == null) {
      synchronized (PayoutServiceGrpc.class) {
        if ((getListEarlierItemsMethod = PayoutServiceGrpc.getListEarlierItemsMethod) == null) {
          PayoutServiceGrpc.getListEarlierItemsMethod = getListEarlierItemsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ListEarlierItemsRequest, dev.sideflow.v1.ListEarlierItemsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListEarlierItems"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListEarlierItemsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListEarlierItemsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getListEarlierItemsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ExecutePayoutRequest,
      dev.sideflow.v1.ExecutePayoutResponse> getExecutePayoutMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ExecutePayout",
      requestType = dev.sideflow.v1.ExecutePayoutRequest.class,
      responseType = dev.sideflow.v1.ExecutePayoutResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ExecutePayoutRequest,
      dev.sideflow.v1.ExecutePayoutResponse> getExecutePayoutMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ExecutePayoutRequest, dev.sideflow.v1.ExecutePayoutResponse> getExecutePayoutMethod;
    if ((getExecutePayoutMethod = PayoutServiceGrpc.getExecutePayoutMethod) == null) {
      synchronized (PayoutServiceGrpc.class) {
        if ((getExecutePayoutMethod = PayoutServiceGrpc.getExecutePayoutMethod) == null) {
          PayoutServiceGrpc.getExecutePayoutMethod = getExecutePayoutMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ExecutePayoutRequest, dev.sideflow.v1.ExecutePayoutResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ExecutePayout"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ExecutePayoutRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ExecutePayoutResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getExecutePayoutMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetPayoutRequest,
      dev.sideflow.v1.GetPayoutResponse> getGetPayoutMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetPayout",
      requestType = dev.sideflow.v1.GetPayoutRequest.class,
      responseType = dev.sideflow.v1.GetPayoutResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetPayoutRequest,
      dev.sideflow.v1.GetPayoutResponse> getGetPayoutMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetPayoutRequest, dev.sideflow.v1.GetPayoutResponse> getGetPayoutMethod;
    if ((getGetPayoutMethod = PayoutServiceGrpc.getGetPayoutMethod) == null) {
      synchronized (PayoutServiceGrpc.class) {
        if ((getGetPayoutMethod = PayoutServiceGrpc.getGetPayoutMethod) == null) {
          PayoutServiceGrpc.getGetPayoutMethod = getGetPayoutMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetPayoutRequest, dev.sideflow.v1.GetPayoutResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetPayout"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetPayoutRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetPayoutResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetPayoutMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ListReceiptsRequest,
      dev.sideflow.v1.ListReceiptsResponse> getListReceiptsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListReceipts",
      requestType = dev.sideflow.v1.ListReceiptsRequest.class,
      responseType = dev.sideflow.v1.ListReceiptsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ListReceiptsRequest,
      dev.sideflow.v1.ListReceiptsResponse> getListReceiptsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ListReceiptsRequest, dev.sideflow.v1.ListReceiptsResponse> getListReceiptsMethod;
    if ((getListReceiptsMethod = PayoutServiceGrpc.getListReceiptsMethod) == null) {
      synchronized (PayoutServiceGrpc.class) {
        if ((getListReceiptsMethod = PayoutServiceGrpc.getListReceiptsMethod) == null) {
          PayoutServiceGrpc.getListReceiptsMethod = getListReceiptsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ListReceiptsRequest, dev.sideflow.v1.ListReceiptsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListReceipts"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListReceiptsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListReceiptsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getListReceiptsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ExportReceiptsRequest,
      dev.sideflow.v1.ExportReceiptsResponse> getExportReceiptsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ExportReceipts",
      requestType = dev.sideflow.v1.ExportReceiptsRequest.class,
      responseType = dev.sideflow.v1.ExportReceiptsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ExportReceiptsRequest,
      dev.sideflow.v1.ExportReceiptsResponse> getExportReceiptsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ExportReceiptsRequest, dev.sideflow.v1.ExportReceiptsResponse> getExportReceiptsMethod;
    if ((getExportReceiptsMethod = PayoutServiceGrpc.getExportReceiptsMethod) == null) {
      synchronized (PayoutServiceGrpc.class) {
        if ((getExportReceiptsMethod = PayoutServiceGrpc.getExportReceiptsMethod) == null) {
          PayoutServiceGrpc.getExportReceiptsMethod = getExportReceiptsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ExportReceiptsRequest, dev.sideflow.v1.ExportReceiptsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ExportReceipts"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ExportReceiptsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ExportReceiptsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getExportReceiptsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.RetryPayoutItemsRequest,
      dev.sideflow.v1.RetryPayoutItemsResponse> getRetryPayoutItemsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "RetryPayoutItems",
      requestType = dev.sideflow.v1.RetryPayoutItemsRequest.class,
      responseType = dev.sideflow.v1.RetryPayoutItemsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.RetryPayoutItemsRequest,
      dev.sideflow.v1.RetryPayoutItemsResponse> getRetryPayoutItemsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.RetryPayoutItemsRequest, dev.sideflow.v1.RetryPayoutItemsResponse> getRetryPayoutItemsMethod;
    if ((getRetryPayoutItemsMethod = PayoutServiceGrpc.getRetryPayoutItemsMethod) == null) {
      synchronized (PayoutServiceGrpc.class) {
        if ((getRetryPayoutItemsMethod = PayoutServiceGrpc.getRetryPayoutItemsMethod) == null) {
          PayoutServiceGrpc.getRetryPayoutItemsMethod = getRetryPayoutItemsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.RetryPayoutItemsRequest, dev.sideflow.v1.RetryPayoutItemsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "RetryPayoutItems"))
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RetryPayoutItemsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.RetryPayoutItemsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getRetryPayoutItemsMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static PayoutServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<PayoutServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<PayoutServiceStub>() {
        @java.lang.Override
        public PayoutServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new PayoutServiceStub(channel, callOptions);
        }
      };
    return PayoutServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static PayoutServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<PayoutServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<PayoutServiceBlockingV2Stub>() {
        @java.lang.Override
        public PayoutServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new PayoutServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return PayoutServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static PayoutServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<PayoutServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<PayoutServiceBlockingStub>() {
        @java.lang.Override
        public PayoutServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new PayoutServiceBlockingStub(channel, callOptions);
        }
      };
    return PayoutServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static PayoutServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<PayoutServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<PayoutServiceFutureStub>() {
        @java.lang.Override
        public PayoutServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new PayoutServiceFutureStub(channel, callOptions);
        }
      };
    return PayoutServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Bulk payouts: a list of items that is drafted, sealed under a digest, and paid in as few transactions as will hold it.
   * A payout is a run, so `RunService` awaits and cancels it, `EventService` follows it, and
   * `RecoveryService.ResumeExecution` takes up all its unpaid items again.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Begins an empty list. Repeating the request with its key gives the same payout, whatever its state.
     * </pre>
     */
    default void draftPayout(dev.sideflow.v1.DraftPayoutRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.DraftPayoutResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getDraftPayoutMethod(), responseObserver);
    }

    /**
     * <pre>
     * Checks a chunk of items, and adds either all of them or none. An id that the list has counts once if its content
     * is the same, even after sealing, and is a problem otherwise.
     * </pre>
     */
    default void addPayoutItems(dev.sideflow.v1.AddPayoutItemsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AddPayoutItemsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getAddPayoutItemsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Closes the list and gives it its digest.
     * </pre>
     */
    default void sealPayout(dev.sideflow.v1.SealPayoutRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.SealPayoutResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getSealPayoutMethod(), responseObserver);
    }

    /**
     * <pre>
     * Builds every transaction of a sealed list against the payer's coins as they are now. It signs, sends and stores
     * nothing. A host must offer the payer's reference, to describe it.
     * </pre>
     */
    default void previewPayout(dev.sideflow.v1.PreviewPayoutRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.PreviewPayoutResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getPreviewPayoutMethod(), responseObserver);
    }

    /**
     * <pre>
     * Checks and previews a list that is not stored, so that nothing is left of it however the call ends. Each request
     * is answered with its problems. If none had any, a last reply has the preview, once the requests have ended.
     * </pre>
     */
    default io.grpc.stub.StreamObserver<dev.sideflow.v1.DryRunPayoutRequest> dryRunPayout(
        io.grpc.stub.StreamObserver<dev.sideflow.v1.DryRunPayoutResponse> responseObserver) {
      return io.grpc.stub.ServerCalls.asyncUnimplementedStreamingCall(getDryRunPayoutMethod(), responseObserver);
    }

    /**
     * <pre>
     * Lists the items of a payer's payouts that have any of these ids or addresses, and that are paid or may yet be.
     * That is all of them, save those of a payout that was cancelled before it was executed: a draft can still be
     * executed, and a resume pays an expired or cancelled item. The newest payout comes first. Of a payout that
     * retention has deleted, only the paid items are listed.
     * </pre>
     */
    default void listEarlierItems(dev.sideflow.v1.ListEarlierItemsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListEarlierItemsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListEarlierItemsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Starts paying a sealed list. A payout executes once; a repeat attaches and sends nothing more.
     * </pre>
     */
    default void executePayout(dev.sideflow.v1.ExecutePayoutRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ExecutePayoutResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getExecutePayoutMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives a payout as it stands.
     * </pre>
     */
    default void getPayout(dev.sideflow.v1.GetPayoutRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetPayoutResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetPayoutMethod(), responseObserver);
    }

    /**
     * <pre>
     * Lists what became of each item, in the order of adding.
     * </pre>
     */
    default void listReceipts(dev.sideflow.v1.ListReceiptsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListReceiptsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListReceiptsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives a page of receipts as CSV, with the columns of `sideflow receipts`. The pages, joined, are the file.
     * </pre>
     */
    default void exportReceipts(dev.sideflow.v1.ExportReceiptsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ExportReceiptsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getExportReceiptsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Pays chosen items after all. It is refused with `PAYOUT_ITEM_NOT_RETRYABLE` unless each is expired or cancelled.
     * </pre>
     */
    default void retryPayoutItems(dev.sideflow.v1.RetryPayoutItemsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RetryPayoutItemsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getRetryPayoutItemsMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service PayoutService.
   * <pre>
   * Bulk payouts: a list of items that is drafted, sealed under a digest, and paid in as few transactions as will hold it.
   * A payout is a run, so `RunService` awaits and cancels it, `EventService` follows it, and
   * `RecoveryService.ResumeExecution` takes up all its unpaid items again.
   * </pre>
   */
  public static abstract class PayoutServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return PayoutServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service PayoutService.
   * <pre>
   * Bulk payouts: a list of items that is drafted, sealed under a digest, and paid in as few transactions as will hold it.
   * A payout is a run, so `RunService` awaits and cancels it, `EventService` follows it, and
   * `RecoveryService.ResumeExecution` takes up all its unpaid items again.
   * </pre>
   */
  public static final class PayoutServiceStub
      extends io.grpc.stub.AbstractAsyncStub<PayoutServiceStub> {
    private PayoutServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected PayoutServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new PayoutServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Begins an empty list. Repeating the request with its key gives the same payout, whatever its state.
     * </pre>
     */
    public void draftPayout(dev.sideflow.v1.DraftPayoutRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.DraftPayoutResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getDraftPayoutMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Checks a chunk of items, and adds either all of them or none. An id that the list has counts once if its content
     * is the same, even after sealing, and is a problem otherwise.
     * </pre>
     */
    public void addPayoutItems(dev.sideflow.v1.AddPayoutItemsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.AddPayoutItemsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getAddPayoutItemsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Closes the list and gives it its digest.
     * </pre>
     */
    public void sealPayout(dev.sideflow.v1.SealPayoutRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.SealPayoutResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getSealPayoutMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Builds every transaction of a sealed list against the payer's coins as they are now. It signs, sends and stores
     * nothing. A host must offer the payer's reference, to describe it.
     * </pre>
     */
    public void previewPayout(dev.sideflow.v1.PreviewPayoutRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.PreviewPayoutResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getPreviewPayoutMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Checks and previews a list that is not stored, so that nothing is left of it however the call ends. Each request
     * is answered with its problems. If none had any, a last reply has the preview, once the requests have ended.
     * </pre>
     */
    public io.grpc.stub.StreamObserver<dev.sideflow.v1.DryRunPayoutRequest> dryRunPayout(
        io.grpc.stub.StreamObserver<dev.sideflow.v1.DryRunPayoutResponse> responseObserver) {
      return io.grpc.stub.ClientCalls.asyncBidiStreamingCall(
          getChannel().newCall(getDryRunPayoutMethod(), getCallOptions()), responseObserver);
    }

    /**
     * <pre>
     * Lists the items of a payer's payouts that have any of these ids or addresses, and that are paid or may yet be.
     * That is all of them, save those of a payout that was cancelled before it was executed: a draft can still be
     * executed, and a resume pays an expired or cancelled item. The newest payout comes first. Of a payout that
     * retention has deleted, only the paid items are listed.
     * </pre>
     */
    public void listEarlierItems(dev.sideflow.v1.ListEarlierItemsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListEarlierItemsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListEarlierItemsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Starts paying a sealed list. A payout executes once; a repeat attaches and sends nothing more.
     * </pre>
     */
    public void executePayout(dev.sideflow.v1.ExecutePayoutRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ExecutePayoutResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getExecutePayoutMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives a payout as it stands.
     * </pre>
     */
    public void getPayout(dev.sideflow.v1.GetPayoutRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetPayoutResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetPayoutMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Lists what became of each item, in the order of adding.
     * </pre>
     */
    public void listReceipts(dev.sideflow.v1.ListReceiptsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListReceiptsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListReceiptsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives a page of receipts as CSV, with the columns of `sideflow receipts`. The pages, joined, are the file.
     * </pre>
     */
    public void exportReceipts(dev.sideflow.v1.ExportReceiptsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ExportReceiptsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getExportReceiptsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Pays chosen items after all. It is refused with `PAYOUT_ITEM_NOT_RETRYABLE` unless each is expired or cancelled.
     * </pre>
     */
    public void retryPayoutItems(dev.sideflow.v1.RetryPayoutItemsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.RetryPayoutItemsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getRetryPayoutItemsMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service PayoutService.
   * <pre>
   * Bulk payouts: a list of items that is drafted, sealed under a digest, and paid in as few transactions as will hold it.
   * A payout is a run, so `RunService` awaits and cancels it, `EventService` follows it, and
   * `RecoveryService.ResumeExecution` takes up all its unpaid items again.
   * </pre>
   */
  public static final class PayoutServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<PayoutServiceBlockingV2Stub> {
    private PayoutServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected PayoutServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new PayoutServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Begins an empty list. Repeating the request with its key gives the same payout, whatever its state.
     * </pre>
     */
    public dev.sideflow.v1.DraftPayoutResponse draftPayout(dev.sideflow.v1.DraftPayoutRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getDraftPayoutMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Checks a chunk of items, and adds either all of them or none. An id that the list has counts once if its content
     * is the same, even after sealing, and is a problem otherwise.
     * </pre>
     */
    public dev.sideflow.v1.AddPayoutItemsResponse addPayoutItems(dev.sideflow.v1.AddPayoutItemsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getAddPayoutItemsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Closes the list and gives it its digest.
     * </pre>
     */
    public dev.sideflow.v1.SealPayoutResponse sealPayout(dev.sideflow.v1.SealPayoutRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getSealPayoutMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Builds every transaction of a sealed list against the payer's coins as they are now. It signs, sends and stores
     * nothing. A host must offer the payer's reference, to describe it.
     * </pre>
     */
    public dev.sideflow.v1.PreviewPayoutResponse previewPayout(dev.sideflow.v1.PreviewPayoutRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getPreviewPayoutMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Checks and previews a list that is not stored, so that nothing is left of it however the call ends. Each request
     * is answered with its problems. If none had any, a last reply has the preview, once the requests have ended.
     * </pre>
     */
    @io.grpc.ExperimentalApi("https://github.com/grpc/grpc-java/issues/10918")
    public io.grpc.stub.BlockingClientCall<dev.sideflow.v1.DryRunPayoutRequest, dev.sideflow.v1.DryRunPayoutResponse>
        dryRunPayout() {
      return io.grpc.stub.ClientCalls.blockingBidiStreamingCall(
          getChannel(), getDryRunPayoutMethod(), getCallOptions());
    }

    /**
     * <pre>
     * Lists the items of a payer's payouts that have any of these ids or addresses, and that are paid or may yet be.
     * That is all of them, save those of a payout that was cancelled before it was executed: a draft can still be
     * executed, and a resume pays an expired or cancelled item. The newest payout comes first. Of a payout that
     * retention has deleted, only the paid items are listed.
     * </pre>
     */
    public dev.sideflow.v1.ListEarlierItemsResponse listEarlierItems(dev.sideflow.v1.ListEarlierItemsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListEarlierItemsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Starts paying a sealed list. A payout executes once; a repeat attaches and sends nothing more.
     * </pre>
     */
    public dev.sideflow.v1.ExecutePayoutResponse executePayout(dev.sideflow.v1.ExecutePayoutRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getExecutePayoutMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a payout as it stands.
     * </pre>
     */
    public dev.sideflow.v1.GetPayoutResponse getPayout(dev.sideflow.v1.GetPayoutRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetPayoutMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists what became of each item, in the order of adding.
     * </pre>
     */
    public dev.sideflow.v1.ListReceiptsResponse listReceipts(dev.sideflow.v1.ListReceiptsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListReceiptsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a page of receipts as CSV, with the columns of `sideflow receipts`. The pages, joined, are the file.
     * </pre>
     */
    public dev.sideflow.v1.ExportReceiptsResponse exportReceipts(dev.sideflow.v1.ExportReceiptsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getExportReceiptsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Pays chosen items after all. It is refused with `PAYOUT_ITEM_NOT_RETRYABLE` unless each is expired or cancelled.
     * </pre>
     */
    public dev.sideflow.v1.RetryPayoutItemsResponse retryPayoutItems(dev.sideflow.v1.RetryPayoutItemsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getRetryPayoutItemsMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service PayoutService.
   * <pre>
   * Bulk payouts: a list of items that is drafted, sealed under a digest, and paid in as few transactions as will hold it.
   * A payout is a run, so `RunService` awaits and cancels it, `EventService` follows it, and
   * `RecoveryService.ResumeExecution` takes up all its unpaid items again.
   * </pre>
   */
  public static final class PayoutServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<PayoutServiceBlockingStub> {
    private PayoutServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected PayoutServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new PayoutServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Begins an empty list. Repeating the request with its key gives the same payout, whatever its state.
     * </pre>
     */
    public dev.sideflow.v1.DraftPayoutResponse draftPayout(dev.sideflow.v1.DraftPayoutRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getDraftPayoutMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Checks a chunk of items, and adds either all of them or none. An id that the list has counts once if its content
     * is the same, even after sealing, and is a problem otherwise.
     * </pre>
     */
    public dev.sideflow.v1.AddPayoutItemsResponse addPayoutItems(dev.sideflow.v1.AddPayoutItemsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getAddPayoutItemsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Closes the list and gives it its digest.
     * </pre>
     */
    public dev.sideflow.v1.SealPayoutResponse sealPayout(dev.sideflow.v1.SealPayoutRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getSealPayoutMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Builds every transaction of a sealed list against the payer's coins as they are now. It signs, sends and stores
     * nothing. A host must offer the payer's reference, to describe it.
     * </pre>
     */
    public dev.sideflow.v1.PreviewPayoutResponse previewPayout(dev.sideflow.v1.PreviewPayoutRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getPreviewPayoutMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists the items of a payer's payouts that have any of these ids or addresses, and that are paid or may yet be.
     * That is all of them, save those of a payout that was cancelled before it was executed: a draft can still be
     * executed, and a resume pays an expired or cancelled item. The newest payout comes first. Of a payout that
     * retention has deleted, only the paid items are listed.
     * </pre>
     */
    public dev.sideflow.v1.ListEarlierItemsResponse listEarlierItems(dev.sideflow.v1.ListEarlierItemsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListEarlierItemsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Starts paying a sealed list. A payout executes once; a repeat attaches and sends nothing more.
     * </pre>
     */
    public dev.sideflow.v1.ExecutePayoutResponse executePayout(dev.sideflow.v1.ExecutePayoutRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getExecutePayoutMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a payout as it stands.
     * </pre>
     */
    public dev.sideflow.v1.GetPayoutResponse getPayout(dev.sideflow.v1.GetPayoutRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetPayoutMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Lists what became of each item, in the order of adding.
     * </pre>
     */
    public dev.sideflow.v1.ListReceiptsResponse listReceipts(dev.sideflow.v1.ListReceiptsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListReceiptsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a page of receipts as CSV, with the columns of `sideflow receipts`. The pages, joined, are the file.
     * </pre>
     */
    public dev.sideflow.v1.ExportReceiptsResponse exportReceipts(dev.sideflow.v1.ExportReceiptsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getExportReceiptsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Pays chosen items after all. It is refused with `PAYOUT_ITEM_NOT_RETRYABLE` unless each is expired or cancelled.
     * </pre>
     */
    public dev.sideflow.v1.RetryPayoutItemsResponse retryPayoutItems(dev.sideflow.v1.RetryPayoutItemsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getRetryPayoutItemsMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service PayoutService.
   * <pre>
   * Bulk payouts: a list of items that is drafted, sealed under a digest, and paid in as few transactions as will hold it.
   * A payout is a run, so `RunService` awaits and cancels it, `EventService` follows it, and
   * `RecoveryService.ResumeExecution` takes up all its unpaid items again.
   * </pre>
   */
  public static final class PayoutServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<PayoutServiceFutureStub> {
    private PayoutServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected PayoutServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new PayoutServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Begins an empty list. Repeating the request with its key gives the same payout, whatever its state.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.DraftPayoutResponse> draftPayout(
        dev.sideflow.v1.DraftPayoutRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getDraftPayoutMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Checks a chunk of items, and adds either all of them or none. An id that the list has counts once if its content
     * is the same, even after sealing, and is a problem otherwise.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.AddPayoutItemsResponse> addPayoutItems(
        dev.sideflow.v1.AddPayoutItemsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getAddPayoutItemsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Closes the list and gives it its digest.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.SealPayoutResponse> sealPayout(
        dev.sideflow.v1.SealPayoutRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getSealPayoutMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Builds every transaction of a sealed list against the payer's coins as they are now. It signs, sends and stores
     * nothing. A host must offer the payer's reference, to describe it.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.PreviewPayoutResponse> previewPayout(
        dev.sideflow.v1.PreviewPayoutRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getPreviewPayoutMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Lists the items of a payer's payouts that have any of these ids or addresses, and that are paid or may yet be.
     * That is all of them, save those of a payout that was cancelled before it was executed: a draft can still be
     * executed, and a resume pays an expired or cancelled item. The newest payout comes first. Of a payout that
     * retention has deleted, only the paid items are listed.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ListEarlierItemsResponse> listEarlierItems(
        dev.sideflow.v1.ListEarlierItemsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListEarlierItemsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Starts paying a sealed list. A payout executes once; a repeat attaches and sends nothing more.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ExecutePayoutResponse> executePayout(
        dev.sideflow.v1.ExecutePayoutRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getExecutePayoutMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives a payout as it stands.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetPayoutResponse> getPayout(
        dev.sideflow.v1.GetPayoutRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetPayoutMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Lists what became of each item, in the order of adding.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ListReceiptsResponse> listReceipts(
        dev.sideflow.v1.ListReceiptsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListReceiptsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives a page of receipts as CSV, with the columns of `sideflow receipts`. The pages, joined, are the file.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ExportReceiptsResponse> exportReceipts(
        dev.sideflow.v1.ExportReceiptsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getExportReceiptsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Pays chosen items after all. It is refused with `PAYOUT_ITEM_NOT_RETRYABLE` unless each is expired or cancelled.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.RetryPayoutItemsResponse> retryPayoutItems(
        dev.sideflow.v1.RetryPayoutItemsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getRetryPayoutItemsMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_DRAFT_PAYOUT = 0;
  private static final int METHODID_ADD_PAYOUT_ITEMS = 1;
  private static final int METHODID_SEAL_PAYOUT = 2;
  private static final int METHODID_PREVIEW_PAYOUT = 3;
  private static final int METHODID_LIST_EARLIER_ITEMS = 4;
  private static final int METHODID_EXECUTE_PAYOUT = 5;
  private static final int METHODID_GET_PAYOUT = 6;
  private static final int METHODID_LIST_RECEIPTS = 7;
  private static final int METHODID_EXPORT_RECEIPTS = 8;
  private static final int METHODID_RETRY_PAYOUT_ITEMS = 9;
  private static final int METHODID_DRY_RUN_PAYOUT = 10;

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
        case METHODID_DRAFT_PAYOUT:
          serviceImpl.draftPayout((dev.sideflow.v1.DraftPayoutRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.DraftPayoutResponse>) responseObserver);
          break;
        case METHODID_ADD_PAYOUT_ITEMS:
          serviceImpl.addPayoutItems((dev.sideflow.v1.AddPayoutItemsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.AddPayoutItemsResponse>) responseObserver);
          break;
        case METHODID_SEAL_PAYOUT:
          serviceImpl.sealPayout((dev.sideflow.v1.SealPayoutRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.SealPayoutResponse>) responseObserver);
          break;
        case METHODID_PREVIEW_PAYOUT:
          serviceImpl.previewPayout((dev.sideflow.v1.PreviewPayoutRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.PreviewPayoutResponse>) responseObserver);
          break;
        case METHODID_LIST_EARLIER_ITEMS:
          serviceImpl.listEarlierItems((dev.sideflow.v1.ListEarlierItemsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ListEarlierItemsResponse>) responseObserver);
          break;
        case METHODID_EXECUTE_PAYOUT:
          serviceImpl.executePayout((dev.sideflow.v1.ExecutePayoutRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ExecutePayoutResponse>) responseObserver);
          break;
        case METHODID_GET_PAYOUT:
          serviceImpl.getPayout((dev.sideflow.v1.GetPayoutRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetPayoutResponse>) responseObserver);
          break;
        case METHODID_LIST_RECEIPTS:
          serviceImpl.listReceipts((dev.sideflow.v1.ListReceiptsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ListReceiptsResponse>) responseObserver);
          break;
        case METHODID_EXPORT_RECEIPTS:
          serviceImpl.exportReceipts((dev.sideflow.v1.ExportReceiptsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ExportReceiptsResponse>) responseObserver);
          break;
        case METHODID_RETRY_PAYOUT_ITEMS:
          serviceImpl.retryPayoutItems((dev.sideflow.v1.RetryPayoutItemsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.RetryPayoutItemsResponse>) responseObserver);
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
        case METHODID_DRY_RUN_PAYOUT:
          return (io.grpc.stub.StreamObserver<Req>) serviceImpl.dryRunPayout(
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.DryRunPayoutResponse>) responseObserver);
        default:
          throw new AssertionError();
      }
    }
  }

  public static final io.grpc.ServerServiceDefinition bindService(AsyncService service) {
    return io.grpc.ServerServiceDefinition.builder(getServiceDescriptor())
        .addMethod(
          getDraftPayoutMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.DraftPayoutRequest,
              dev.sideflow.v1.DraftPayoutResponse>(
                service, METHODID_DRAFT_PAYOUT)))
        .addMethod(
          getAddPayoutItemsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.AddPayoutItemsRequest,
              dev.sideflow.v1.AddPayoutItemsResponse>(
                service, METHODID_ADD_PAYOUT_ITEMS)))
        .addMethod(
          getSealPayoutMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.SealPayoutRequest,
              dev.sideflow.v1.SealPayoutResponse>(
                service, METHODID_SEAL_PAYOUT)))
        .addMethod(
          getPreviewPayoutMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.PreviewPayoutRequest,
              dev.sideflow.v1.PreviewPayoutResponse>(
                service, METHODID_PREVIEW_PAYOUT)))
        .addMethod(
          getDryRunPayoutMethod(),
          io.grpc.stub.ServerCalls.asyncBidiStreamingCall(
            new MethodHandlers<
              dev.sideflow.v1.DryRunPayoutRequest,
              dev.sideflow.v1.DryRunPayoutResponse>(
                service, METHODID_DRY_RUN_PAYOUT)))
        .addMethod(
          getListEarlierItemsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ListEarlierItemsRequest,
              dev.sideflow.v1.ListEarlierItemsResponse>(
                service, METHODID_LIST_EARLIER_ITEMS)))
        .addMethod(
          getExecutePayoutMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ExecutePayoutRequest,
              dev.sideflow.v1.ExecutePayoutResponse>(
                service, METHODID_EXECUTE_PAYOUT)))
        .addMethod(
          getGetPayoutMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetPayoutRequest,
              dev.sideflow.v1.GetPayoutResponse>(
                service, METHODID_GET_PAYOUT)))
        .addMethod(
          getListReceiptsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ListReceiptsRequest,
              dev.sideflow.v1.ListReceiptsResponse>(
                service, METHODID_LIST_RECEIPTS)))
        .addMethod(
          getExportReceiptsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ExportReceiptsRequest,
              dev.sideflow.v1.ExportReceiptsResponse>(
                service, METHODID_EXPORT_RECEIPTS)))
        .addMethod(
          getRetryPayoutItemsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.RetryPayoutItemsRequest,
              dev.sideflow.v1.RetryPayoutItemsResponse>(
                service, METHODID_RETRY_PAYOUT_ITEMS)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (PayoutServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getDraftPayoutMethod())
              .addMethod(getAddPayoutItemsMethod())
              .addMethod(getSealPayoutMethod())
              .addMethod(getPreviewPayoutMethod())
              .addMethod(getDryRunPayoutMethod())
              .addMethod(getListEarlierItemsMethod())
              .addMethod(getExecutePayoutMethod())
              .addMethod(getGetPayoutMethod())
              .addMethod(getListReceiptsMethod())
              .addMethod(getExportReceiptsMethod())
              .addMethod(getRetryPayoutItemsMethod())
              .build();
        }
      }
    }
    return result;
  }
}
