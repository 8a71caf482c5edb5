package dev.sideflow.sdk;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sideflow.v1.AttachRequest;
import dev.sideflow.v1.AttachResponse;
import dev.sideflow.v1.HostServiceGrpc;
import io.grpc.InsecureServerCredentials;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerCredentials;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ConnectionTest {
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  @TempDir Path folder;
  private Server server;

  @AfterEach
  void stop() {
    if (server != null) {
      server.shutdownNow();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"localhost", "http://localhost:7410", "unix:"})
  void refusesWhatIsNotAnAddress(String address) {
    assertThrows(IllegalArgumentException.class, () -> Sideflow.connect(address));
  }

  @Test
  void attachesWithATokenAndAClientCertificate() throws Exception {
    Path certificate = folder.resolve("certificate.pem");
    Path key = folder.resolve("key.pem");
    writeSelfSigned(certificate, key);
    String address =
        serve(
            TlsServerCredentials.newBuilder()
                .keyManager(certificate.toFile(), key.toFile())
                .trustManager(certificate.toFile())
                .clientAuth(TlsServerCredentials.ClientAuth.REQUIRE)
                .build());
    try (var sideflow =
            Sideflow.builder(address).token("right").tls(certificate, certificate, key).connect();
        var host = Host.builder().attach(sideflow)) {
      assertEquals("host-1", host.awaitId());
    }
  }

  @Test
  void givesUpOnATokenThatIsRefused() throws Exception {
    try (var sideflow =
            Sideflow.builder(serve(InsecureServerCredentials.create())).token("wrong").connect();
        var host = Host.builder().attach(sideflow)) {
      for (Executable wait : List.<Executable>of(host::awaitId, host::awaitClosed)) {
        assertEquals(
            Status.Code.UNAUTHENTICATED,
            assertThrows(StatusRuntimeException.class, wait).getStatus().getCode());
      }
    }
  }

  @Test
  void closingTheConnectionEndsItsHostsAndFollowers() throws Exception {
    var sideflow = Sideflow.connect("unix:" + folder.resolve("no sidecar.sock"));
    Host host = Host.builder().attach(sideflow);
    var follower = sideflow.followRun("run", 0);
    var hasEvent = CompletableFuture.supplyAsync(() -> follower.iterator().hasNext());
    sideflow.close();
    host.awaitClosed();
    assertThrows(IllegalStateException.class, host::awaitId);
    assertFalse(hasEvent.get());
  }

  @Test
  void anInterruptedFollowerDoesNotPassForAnEndedRun() {
    try (var sideflow = Sideflow.connect("unix:" + folder.resolve("absent.sock"))) {
      Thread.currentThread().interrupt();
      assertThrows(StatusRuntimeException.class, sideflow.followRun("run", 0).iterator()::hasNext);
      assertTrue(Thread.interrupted());
    }
  }

  private String serve(ServerCredentials credentials) throws IOException {
    server =
        NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0), credentials)
            .addService(new Greeter())
            .intercept(new TokenCheck())
            .build()
            .start();
    return "127.0.0.1:" + server.getPort();
  }

  private void writeSelfSigned(Path certificate, Path key) throws Exception {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    String options = "-genkeypair -alias a -keyalg EC -dname CN=test -ext san=ip:127.0.0.1";
    var command = new ArrayList<>(List.of(keytool, "-keystore", "store", "-storepass", "password"));
    command.addAll(List.of(options.split(" ")));
    assertEquals(0, new ProcessBuilder(command).directory(folder.toFile()).start().waitFor());
    char[] password = "password".toCharArray();
    var store = KeyStore.getInstance(folder.resolve("store").toFile(), password);
    Files.writeString(certificate, pem("CERTIFICATE", store.getCertificate("a").getEncoded()));
    Files.writeString(key, pem("PRIVATE KEY", store.getKey("a", password).getEncoded()));
  }

  private static String pem(String label, byte[] der) {
    return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
        .formatted(label, Base64.getMimeEncoder().encodeToString(der));
  }

  private static final class Greeter extends HostServiceGrpc.HostServiceImplBase {
    @Override
    public StreamObserver<AttachRequest> attach(StreamObserver<AttachResponse> responses) {
      return new StreamObserver<>() {
        @Override
        public void onNext(AttachRequest hello) {
          responses.onNext(AttachResponse.newBuilder().setHostId("host-1").build());
        }

        @Override
        public void onError(Throwable failure) {}

        @Override
        public void onCompleted() {
          responses.onCompleted();
        }
      };
    }
  }

  private static final class TokenCheck implements ServerInterceptor {
    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
        ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
      if ("Bearer right".equals(headers.get(AUTHORIZATION))) {
        return next.startCall(call, headers);
      }
      call.close(Status.UNAUTHENTICATED, new Metadata());
      return new ServerCall.Listener<>() {};
    }
  }
}
