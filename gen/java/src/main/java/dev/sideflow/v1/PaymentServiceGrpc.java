package dev.sideflow.v1;

import static io.grpc.MethodDescriptor.generateFullMethodName;

/**
 * <pre>
 * Single payments, with no document. Each wallet has a queue: a lone payment goes at once, and those that arrive while
 * a transaction is on its way share the next one. A payment is a run, so `RunService` awaits and cancels it,
 * `EventService` follows it, and `RecoveryService.ResumeExecution` queues a failed or cancelled one again.
 * </pre>
 */
@io.grpc.stub.annotations.GrpcGenerated
public final class PaymentServiceGrpc {

  private PaymentServiceGrpc() {}

  public static final java.lang.String SERVICE_NAME = "sideflow.v1.PaymentService";

  // Static method descriptors that strictly reflect the proto.
  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.SendPaymentRequest,
      dev.sideflow.v1.SendPaymentResponse> getSendPaymentMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "SendPayment",
      requestType = dev.sideflow.v1.SendPaymentRequest.class,
      responseType = dev.sideflow.v1.SendPaymentResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.SendPaymentRequest,
      dev.sideflow.v1.SendPaymentResponse> getSendPaymentMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.SendPaymentRequest, dev.sideflow.v1.SendPaymentResponse> getSendPaymentMethod;
    if ((getSendPaymentMethod = PaymentServiceGrpc.getSendPaymentMethod) == null) {
      synchronized (PaymentServiceGrpc.class) {
        if ((getSendPaymentMethod = PaymentServiceGrpc.getSendPaymentMethod) == null) {
          PaymentServiceGrpc.getSendPaymentMethod = getSendPaymentMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.SendPaymentRequest, dev.sideflow.v1.SendPaymentResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "SendPayment"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.SendPaymentRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.SendPaymentResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getSendPaymentMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.SendPaymentsRequest,
      dev.sideflow.v1.SendPaymentsResponse> getSendPaymentsMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "SendPayments",
      requestType = dev.sideflow.v1.SendPaymentsRequest.class,
      responseType = dev.sideflow.v1.SendPaymentsResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.SendPaymentsRequest,
      dev.sideflow.v1.SendPaymentsResponse> getSendPaymentsMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.SendPaymentsRequest, dev.sideflow.v1.SendPaymentsResponse> getSendPaymentsMethod;
    if ((getSendPaymentsMethod = PaymentServiceGrpc.getSendPaymentsMethod) == null) {
      synchronized (PaymentServiceGrpc.class) {
        if ((getSendPaymentsMethod = PaymentServiceGrpc.getSendPaymentsMethod) == null) {
          PaymentServiceGrpc.getSendPaymentsMethod = getSendPaymentsMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.SendPaymentsRequest, dev.sideflow.v1.SendPaymentsResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "SendPayments"))
              .setIdempotent(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.SendPaymentsRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.SendPaymentsResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getSendPaymentsMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.GetPaymentRequest,
      dev.sideflow.v1.GetPaymentResponse> getGetPaymentMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "GetPayment",
      requestType = dev.sideflow.v1.GetPaymentRequest.class,
      responseType = dev.sideflow.v1.GetPaymentResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.GetPaymentRequest,
      dev.sideflow.v1.GetPaymentResponse> getGetPaymentMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.GetPaymentRequest, dev.sideflow.v1.GetPaymentResponse> getGetPaymentMethod;
    if ((getGetPaymentMethod = PaymentServiceGrpc.getGetPaymentMethod) == null) {
      synchronized (PaymentServiceGrpc.class) {
        if ((getGetPaymentMethod = PaymentServiceGrpc.getGetPaymentMethod) == null) {
          PaymentServiceGrpc.getGetPaymentMethod = getGetPaymentMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.GetPaymentRequest, dev.sideflow.v1.GetPaymentResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "GetPayment"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetPaymentRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.GetPaymentResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getGetPaymentMethod;
  }

  private static volatile io.grpc.MethodDescriptor<dev.sideflow.v1.ListWalletEntriesRequest,
      dev.sideflow.v1.ListWalletEntriesResponse> getListWalletEntriesMethod;

  @io.grpc.stub.annotations.RpcMethod(
      fullMethodName = SERVICE_NAME + '/' + "ListWalletEntries",
      requestType = dev.sideflow.v1.ListWalletEntriesRequest.class,
      responseType = dev.sideflow.v1.ListWalletEntriesResponse.class,
      methodType = io.grpc.MethodDescriptor.MethodType.UNARY)
  public static io.grpc.MethodDescriptor<dev.sideflow.v1.ListWalletEntriesRequest,
      dev.sideflow.v1.ListWalletEntriesResponse> getListWalletEntriesMethod() {
    io.grpc.MethodDescriptor<dev.sideflow.v1.ListWalletEntriesRequest, dev.sideflow.v1.ListWalletEntriesResponse> getListWalletEntriesMethod;
    if ((getListWalletEntriesMethod = PaymentServiceGrpc.getListWalletEntriesMethod) == null) {
      synchronized (PaymentServiceGrpc.class) {
        if ((getListWalletEntriesMethod = PaymentServiceGrpc.getListWalletEntriesMethod) == null) {
          PaymentServiceGrpc.getListWalletEntriesMethod = getListWalletEntriesMethod =
              io.grpc.MethodDescriptor.<dev.sideflow.v1.ListWalletEntriesRequest, dev.sideflow.v1.ListWalletEntriesResponse>newBuilder()
              .setType(io.grpc.MethodDescriptor.MethodType.UNARY)
              .setFullMethodName(generateFullMethodName(SERVICE_NAME, "ListWalletEntries"))
              .setSafe(true)
              .setSampledToLocalTracing(true)
              .setRequestMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListWalletEntriesRequest.getDefaultInstance()))
              .setResponseMarshaller(io.grpc.protobuf.lite.ProtoLiteUtils.marshaller(
                  dev.sideflow.v1.ListWalletEntriesResponse.getDefaultInstance()))
              .build();
        }
      }
    }
    return getListWalletEntriesMethod;
  }

  /**
   * Creates a new async stub that supports all call types for the service
   */
  public static PaymentServiceStub newStub(io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<PaymentServiceStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<PaymentServiceStub>() {
        @java.lang.Override
        public PaymentServiceStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new PaymentServiceStub(channel, callOptions);
        }
      };
    return PaymentServiceStub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports all types of calls on the service
   */
  public static PaymentServiceBlockingV2Stub newBlockingV2Stub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<PaymentServiceBlockingV2Stub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<PaymentServiceBlockingV2Stub>() {
        @java.lang.Override
        public PaymentServiceBlockingV2Stub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new PaymentServiceBlockingV2Stub(channel, callOptions);
        }
      };
    return PaymentServiceBlockingV2Stub.newStub(factory, channel);
  }

  /**
   * Creates a new blocking-style stub that supports unary and streaming output calls on the service
   */
  public static PaymentServiceBlockingStub newBlockingStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<PaymentServiceBlockingStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<PaymentServiceBlockingStub>() {
        @java.lang.Override
        public PaymentServiceBlockingStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new PaymentServiceBlockingStub(channel, callOptions);
        }
      };
    return PaymentServiceBlockingStub.newStub(factory, channel);
  }

  /**
   * Creates a new ListenableFuture-style stub that supports unary calls on the service
   */
  public static PaymentServiceFutureStub newFutureStub(
      io.grpc.Channel channel) {
    io.grpc.stub.AbstractStub.StubFactory<PaymentServiceFutureStub> factory =
      new io.grpc.stub.AbstractStub.StubFactory<PaymentServiceFutureStub>() {
        @java.lang.Override
        public PaymentServiceFutureStub newStub(io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
          return new PaymentServiceFutureStub(channel, callOptions);
        }
      };
    return PaymentServiceFutureStub.newStub(factory, channel);
  }

  /**
   * <pre>
   * Single payments, with no document. Each wallet has a queue: a lone payment goes at once, and those that arrive while
   * a transaction is on its way share the next one. A payment is a run, so `RunService` awaits and cancels it,
   * `EventService` follows it, and `RecoveryService.ResumeExecution` queues a failed or cancelled one again.
   * </pre>
   */
  public interface AsyncService {

    /**
     * <pre>
     * Queues a payment. An id is paid once for each wallet, for ever: a repeat gives the payment as it stands, and one
     * with another address or amount is refused with `PAYMENT_CONFLICT`. A call that is refused leaves its id free.
     * </pre>
     */
    default void sendPayment(dev.sideflow.v1.SendPaymentRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.SendPaymentResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getSendPaymentMethod(), responseObserver);
    }

    /**
     * <pre>
     * Queues many payments from one wallet. Each is taken or refused by itself.
     * </pre>
     */
    default void sendPayments(dev.sideflow.v1.SendPaymentsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.SendPaymentsResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getSendPaymentsMethod(), responseObserver);
    }

    /**
     * <pre>
     * Gives a payment as it stands. One that was paid is given even after retention has deleted its run.
     * </pre>
     */
    default void getPayment(dev.sideflow.v1.GetPaymentRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetPaymentResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getGetPaymentMethod(), responseObserver);
    }

    /**
     * <pre>
     * Tells how each entry of the setting `wallets` stands. It asks no host.
     * </pre>
     */
    default void listWalletEntries(dev.sideflow.v1.ListWalletEntriesRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListWalletEntriesResponse> responseObserver) {
      io.grpc.stub.ServerCalls.asyncUnimplementedUnaryCall(getListWalletEntriesMethod(), responseObserver);
    }
  }

  /**
   * Base class for the server implementation of the service PaymentService.
   * <pre>
   * Single payments, with no document. Each wallet has a queue: a lone payment goes at once, and those that arrive while
   * a transaction is on its way share the next one. A payment is a run, so `RunService` awaits and cancels it,
   * `EventService` follows it, and `RecoveryService.ResumeExecution` queues a failed or cancelled one again.
   * </pre>
   */
  public static abstract class PaymentServiceImplBase
      implements io.grpc.BindableService, AsyncService {

    @java.lang.Override public final io.grpc.ServerServiceDefinition bindService() {
      return PaymentServiceGrpc.bindService(this);
    }
  }

  /**
   * A stub to allow clients to do asynchronous rpc calls to service PaymentService.
   * <pre>
   * Single payments, with no document. Each wallet has a queue: a lone payment goes at once, and those that arrive while
   * a transaction is on its way share the next one. A payment is a run, so `RunService` awaits and cancels it,
   * `EventService` follows it, and `RecoveryService.ResumeExecution` queues a failed or cancelled one again.
   * </pre>
   */
  public static final class PaymentServiceStub
      extends io.grpc.stub.AbstractAsyncStub<PaymentServiceStub> {
    private PaymentServiceStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected PaymentServiceStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new PaymentServiceStub(channel, callOptions);
    }

    /**
     * <pre>
     * Queues a payment. An id is paid once for each wallet, for ever: a repeat gives the payment as it stands, and one
     * with another address or amount is refused with `PAYMENT_CONFLICT`. A call that is refused leaves its id free.
     * </pre>
     */
    public void sendPayment(dev.sideflow.v1.SendPaymentRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.SendPaymentResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getSendPaymentMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Queues many payments from one wallet. Each is taken or refused by itself.
     * </pre>
     */
    public void sendPayments(dev.sideflow.v1.SendPaymentsRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.SendPaymentsResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getSendPaymentsMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Gives a payment as it stands. One that was paid is given even after retention has deleted its run.
     * </pre>
     */
    public void getPayment(dev.sideflow.v1.GetPaymentRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.GetPaymentResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getGetPaymentMethod(), getCallOptions()), request, responseObserver);
    }

    /**
     * <pre>
     * Tells how each entry of the setting `wallets` stands. It asks no host.
     * </pre>
     */
    public void listWalletEntries(dev.sideflow.v1.ListWalletEntriesRequest request,
        io.grpc.stub.StreamObserver<dev.sideflow.v1.ListWalletEntriesResponse> responseObserver) {
      io.grpc.stub.ClientCalls.asyncUnaryCall(
          getChannel().newCall(getListWalletEntriesMethod(), getCallOptions()), request, responseObserver);
    }
  }

  /**
   * A stub to allow clients to do synchronous rpc calls to service PaymentService.
   * <pre>
   * Single payments, with no document. Each wallet has a queue: a lone payment goes at once, and those that arrive while
   * a transaction is on its way share the next one. A payment is a run, so `RunService` awaits and cancels it,
   * `EventService` follows it, and `RecoveryService.ResumeExecution` queues a failed or cancelled one again.
   * </pre>
   */
  public static final class PaymentServiceBlockingV2Stub
      extends io.grpc.stub.AbstractBlockingStub<PaymentServiceBlockingV2Stub> {
    private PaymentServiceBlockingV2Stub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected PaymentServiceBlockingV2Stub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new PaymentServiceBlockingV2Stub(channel, callOptions);
    }

    /**
     * <pre>
     * Queues a payment. An id is paid once for each wallet, for ever: a repeat gives the payment as it stands, and one
     * with another address or amount is refused with `PAYMENT_CONFLICT`. A call that is refused leaves its id free.
     * </pre>
     */
    public dev.sideflow.v1.SendPaymentResponse sendPayment(dev.sideflow.v1.SendPaymentRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getSendPaymentMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Queues many payments from one wallet. Each is taken or refused by itself.
     * </pre>
     */
    public dev.sideflow.v1.SendPaymentsResponse sendPayments(dev.sideflow.v1.SendPaymentsRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getSendPaymentsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a payment as it stands. One that was paid is given even after retention has deleted its run.
     * </pre>
     */
    public dev.sideflow.v1.GetPaymentResponse getPayment(dev.sideflow.v1.GetPaymentRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getGetPaymentMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Tells how each entry of the setting `wallets` stands. It asks no host.
     * </pre>
     */
    public dev.sideflow.v1.ListWalletEntriesResponse listWalletEntries(dev.sideflow.v1.ListWalletEntriesRequest request) throws io.grpc.StatusException {
      return io.grpc.stub.ClientCalls.blockingV2UnaryCall(
          getChannel(), getListWalletEntriesMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do limited synchronous rpc calls to service PaymentService.
   * <pre>
   * Single payments, with no document. Each wallet has a queue: a lone payment goes at once, and those that arrive while
   * a transaction is on its way share the next one. A payment is a run, so `RunService` awaits and cancels it,
   * `EventService` follows it, and `RecoveryService.ResumeExecution` queues a failed or cancelled one again.
   * </pre>
   */
  public static final class PaymentServiceBlockingStub
      extends io.grpc.stub.AbstractBlockingStub<PaymentServiceBlockingStub> {
    private PaymentServiceBlockingStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected PaymentServiceBlockingStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new PaymentServiceBlockingStub(channel, callOptions);
    }

    /**
     * <pre>
     * Queues a payment. An id is paid once for each wallet, for ever: a repeat gives the payment as it stands, and one
     * with another address or amount is refused with `PAYMENT_CONFLICT`. A call that is refused leaves its id free.
     * </pre>
     */
    public dev.sideflow.v1.SendPaymentResponse sendPayment(dev.sideflow.v1.SendPaymentRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getSendPaymentMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Queues many payments from one wallet. Each is taken or refused by itself.
     * </pre>
     */
    public dev.sideflow.v1.SendPaymentsResponse sendPayments(dev.sideflow.v1.SendPaymentsRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getSendPaymentsMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Gives a payment as it stands. One that was paid is given even after retention has deleted its run.
     * </pre>
     */
    public dev.sideflow.v1.GetPaymentResponse getPayment(dev.sideflow.v1.GetPaymentRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getGetPaymentMethod(), getCallOptions(), request);
    }

    /**
     * <pre>
     * Tells how each entry of the setting `wallets` stands. It asks no host.
     * </pre>
     */
    public dev.sideflow.v1.ListWalletEntriesResponse listWalletEntries(dev.sideflow.v1.ListWalletEntriesRequest request) {
      return io.grpc.stub.ClientCalls.blockingUnaryCall(
          getChannel(), getListWalletEntriesMethod(), getCallOptions(), request);
    }
  }

  /**
   * A stub to allow clients to do ListenableFuture-style rpc calls to service PaymentService.
   * <pre>
   * Single payments, with no document. Each wallet has a queue: a lone payment goes at once, and those that arrive while
   * a transaction is on its way share the next one. A payment is a run, so `RunService` awaits and cancels it,
   * `EventService` follows it, and `RecoveryService.ResumeExecution` queues a failed or cancelled one again.
   * </pre>
   */
  public static final class PaymentServiceFutureStub
      extends io.grpc.stub.AbstractFutureStub<PaymentServiceFutureStub> {
    private PaymentServiceFutureStub(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      super(channel, callOptions);
    }

    @java.lang.Override
    protected PaymentServiceFutureStub build(
        io.grpc.Channel channel, io.grpc.CallOptions callOptions) {
      return new PaymentServiceFutureStub(channel, callOptions);
    }

    /**
     * <pre>
     * Queues a payment. An id is paid once for each wallet, for ever: a repeat gives the payment as it stands, and one
     * with another address or amount is refused with `PAYMENT_CONFLICT`. A call that is refused leaves its id free.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.SendPaymentResponse> sendPayment(
        dev.sideflow.v1.SendPaymentRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getSendPaymentMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Queues many payments from one wallet. Each is taken or refused by itself.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.SendPaymentsResponse> sendPayments(
        dev.sideflow.v1.SendPaymentsRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getSendPaymentsMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Gives a payment as it stands. One that was paid is given even after retention has deleted its run.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.GetPaymentResponse> getPayment(
        dev.sideflow.v1.GetPaymentRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getGetPaymentMethod(), getCallOptions()), request);
    }

    /**
     * <pre>
     * Tells how each entry of the setting `wallets` stands. It asks no host.
     * </pre>
     */
    public com.google.common.util.concurrent.ListenableFuture<dev.sideflow.v1.ListWalletEntriesResponse> listWalletEntries(
        dev.sideflow.v1.ListWalletEntriesRequest request) {
      return io.grpc.stub.ClientCalls.futureUnaryCall(
          getChannel().newCall(getListWalletEntriesMethod(), getCallOptions()), request);
    }
  }

  private static final int METHODID_SEND_PAYMENT = 0;
  private static final int METHODID_SEND_PAYMENTS = 1;
  private static final int METHODID_GET_PAYMENT = 2;
  private static final int METHODID_LIST_WALLET_ENTRIES = 3;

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
        case METHODID_SEND_PAYMENT:
          serviceImpl.sendPayment((dev.sideflow.v1.SendPaymentRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.SendPaymentResponse>) responseObserver);
          break;
        case METHODID_SEND_PAYMENTS:
          serviceImpl.sendPayments((dev.sideflow.v1.SendPaymentsRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.SendPaymentsResponse>) responseObserver);
          break;
        case METHODID_GET_PAYMENT:
          serviceImpl.getPayment((dev.sideflow.v1.GetPaymentRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.GetPaymentResponse>) responseObserver);
          break;
        case METHODID_LIST_WALLET_ENTRIES:
          serviceImpl.listWalletEntries((dev.sideflow.v1.ListWalletEntriesRequest) request,
              (io.grpc.stub.StreamObserver<dev.sideflow.v1.ListWalletEntriesResponse>) responseObserver);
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
          getSendPaymentMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.SendPaymentRequest,
              dev.sideflow.v1.SendPaymentResponse>(
                service, METHODID_SEND_PAYMENT)))
        .addMethod(
          getSendPaymentsMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.SendPaymentsRequest,
              dev.sideflow.v1.SendPaymentsResponse>(
                service, METHODID_SEND_PAYMENTS)))
        .addMethod(
          getGetPaymentMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.GetPaymentRequest,
              dev.sideflow.v1.GetPaymentResponse>(
                service, METHODID_GET_PAYMENT)))
        .addMethod(
          getListWalletEntriesMethod(),
          io.grpc.stub.ServerCalls.asyncUnaryCall(
            new MethodHandlers<
              dev.sideflow.v1.ListWalletEntriesRequest,
              dev.sideflow.v1.ListWalletEntriesResponse>(
                service, METHODID_LIST_WALLET_ENTRIES)))
        .build();
  }

  private static volatile io.grpc.ServiceDescriptor serviceDescriptor;

  public static io.grpc.ServiceDescriptor getServiceDescriptor() {
    io.grpc.ServiceDescriptor result = serviceDescriptor;
    if (result == null) {
      synchronized (PaymentServiceGrpc.class) {
        result = serviceDescriptor;
        if (result == null) {
          serviceDescriptor = result = io.grpc.ServiceDescriptor.newBuilder(SERVICE_NAME)
              .addMethod(getSendPaymentMethod())
              .addMethod(getSendPaymentsMethod())
              .addMethod(getGetPaymentMethod())
              .addMethod(getListWalletEntriesMethod())
              .build();
        }
      }
    }
    return result;
  }
}
