package dev.sideflow.sdk;

import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The settings of a connection. */
public final class SideflowBuilder {
  private static final Pattern UNIX = Pattern.compile("unix:(?://)?(.+)");
  private static final Pattern TCP = Pattern.compile("[^/@]+:\\d+");
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  /** The least that grpc-java allows. The sidecar's own pings are more frequent. */
  private static final int KEEPALIVE_SECONDS = 10;

  private final String address;
  private final Metadata headers = new Metadata();
  private ChannelCredentials credentials = InsecureChannelCredentials.create();

  SideflowBuilder(String address) {
    if (!UNIX.matcher(address).matches() && !TCP.matcher(address).matches()) {
      throw new IllegalArgumentException(
          "\"%s\" is not an address; write HOST:PORT or unix:PATH".formatted(address));
    }
    this.address = address;
  }

  /** Sends a bearer token with every call. */
  public SideflowBuilder token(String token) {
    headers.discardAll(AUTHORIZATION);
    headers.put(AUTHORIZATION, "Bearer " + token);
    return this;
  }

  /** Uses TLS, trusting the authorities in a PEM file. */
  public SideflowBuilder tls(Path authorities) throws IOException {
    credentials = trusting(authorities).build();
    return this;
  }

  /** Uses TLS with a client certificate. All three are PEM files, and the key is PKCS #8. */
  public SideflowBuilder tls(Path authorities, Path certificate, Path key) throws IOException {
    credentials = trusting(authorities).keyManager(certificate.toFile(), key.toFile()).build();
    return this;
  }

  /** Returns at once, whether or not the sidecar is up. */
  public Sideflow connect() {
    var sentHeaders = new Metadata();
    sentHeaders.merge(headers);
    return new Sideflow(
        address,
        channelBuilder()
            .maxInboundMessageSize(Sideflow.MAX_MESSAGE_BYTES)
            .keepAliveTime(KEEPALIVE_SECONDS, TimeUnit.SECONDS)
            .keepAliveTimeout(KEEPALIVE_SECONDS, TimeUnit.SECONDS)
            .intercept(MetadataUtils.newAttachHeadersInterceptor(sentHeaders))
            .build());
  }

  private ManagedChannelBuilder<?> channelBuilder() {
    Matcher unix = UNIX.matcher(address);
    if (!unix.matches()) {
      return Grpc.newChannelBuilder("dns:///" + address, credentials);
    }
    String target = "unix://" + Path.of(unix.group(1)).toUri().getRawPath();
    return ((NettyChannelBuilder) Grpc.newChannelBuilder(target, credentials))
        // The default authority is the socket's path, for which an HTTP/2 server resets the stream.
        .overrideAuthority("localhost")
        // Netty would warn at every connection that a Unix socket has no such option.
        .withOption(ChannelOption.SO_KEEPALIVE, null);
  }

  private static TlsChannelCredentials.Builder trusting(Path authorities) throws IOException {
    return TlsChannelCredentials.newBuilder().trustManager(authorities.toFile());
  }
}
