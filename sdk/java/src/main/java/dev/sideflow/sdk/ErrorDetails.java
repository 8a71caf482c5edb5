package dev.sideflow.sdk;

import com.google.protobuf.Any;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import dev.sideflow.v1.CallFailure;
import dev.sideflow.v1.ErrorDetail;
import io.grpc.Metadata;
import io.grpc.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Reads why the sidecar refused a call. */
public final class ErrorDetails {
  private static final Metadata.Key<byte[]> STATUS_DETAILS =
      Metadata.Key.of("grpc-status-details-bin", Metadata.BINARY_BYTE_MARSHALLER);
  private static final Metadata.Key<String> CODE =
      Metadata.Key.of("sideflow-code", Metadata.ASCII_STRING_MARSHALLER);

  /** The field {@code details} of {@code google.rpc.Status}, which the lite runtime lacks. */
  private static final int DETAILS_FIELD = 3;

  private ErrorDetails() {}

  /** Looks through the causes too. Any other failure, such as a lost connection, has no detail. */
  public static Optional<ErrorDetail> of(Throwable failure) {
    return Optional.ofNullable(Status.trailersFromThrowable(failure))
        .map(trailers -> trailers.get(STATUS_DETAILS))
        .flatMap(ErrorDetails::find);
  }

  /** The trailers with which a call that failed on the shared stream would have ended by itself. */
  static Metadata trailersOf(CallFailure failure) {
    var trailers = new Metadata();
    if (!failure.getCode().isEmpty()) {
      trailers.put(CODE, failure.getCode());
    }
    if (!failure.getDetails().isEmpty()) {
      trailers.put(STATUS_DETAILS, failure.getDetails().toByteArray());
    }
    return trailers;
  }

  private static Optional<ErrorDetail> find(byte[] status) {
    var input = CodedInputStream.newInstance(status);
    try {
      for (int tag = input.readTag(); tag != 0; tag = input.readTag()) {
        if (WireFormat.getTagFieldNumber(tag) != DETAILS_FIELD) {
          input.skipField(tag);
          continue;
        }
        Any detail = Any.parseFrom(input.readBytes());
        if (detail.getTypeUrl().endsWith("/sideflow.v1.ErrorDetail")) {
          return Optional.of(ErrorDetail.parseFrom(detail.getValue()));
        }
      }
      return Optional.empty();
    } catch (IOException malformed) {
      throw new UncheckedIOException("The details of a gRPC status are malformed", malformed);
    }
  }
}
