package dev.sideflow.sdk;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.MethodDescriptor;

/**
 * The connection as the generated stubs see it. It sends their unary calls over one stream, which
 * costs both sides far less than a call of its own for each. The contract of {@code CallService}
 * gives the rules.
 */
final class SharedCalls extends Channel {
  final Channel connection;
  private CallStream stream;

  SharedCalls(Channel connection) {
    this.connection = connection;
  }

  @Override
  public <Q, R> ClientCall<Q, R> newCall(MethodDescriptor<Q, R> method, CallOptions options) {
    boolean canShare =
        method.getType() == MethodDescriptor.MethodType.UNARY
            && method.getFullMethodName().startsWith("sideflow.v1.")
            && isOrdinary(options);
    return canShare ? new SharedCall<>(this, method, options) : connection.newCall(method, options);
  }

  @Override
  public String authority() {
    return connection.authority();
  }

  /** Gives the stream that has taken the call. */
  synchronized CallStream enqueue(CallStream.Pending call) {
    if (stream == null || !stream.add(call)) {
      stream = CallStream.open(connection, call);
    }
    return stream;
  }

  /** Whether the stream can do all that the options ask for. */
  private static boolean isOrdinary(CallOptions options) {
    return !options.isWaitForReady()
        && options.getCredentials() == null
        && options.getAuthority() == null
        && options.getCompressor() == null
        && options.getMaxInboundMessageSize() == null
        && options.getMaxOutboundMessageSize() == null
        && options.getStreamTracerFactories().isEmpty();
  }
}
