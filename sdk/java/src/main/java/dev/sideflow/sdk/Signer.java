package dev.sideflow.sdk;

import com.google.protobuf.ByteString;
import dev.sideflow.v1.KeyScope;
import dev.sideflow.v1.Resource;
import dev.sideflow.v1.ResourceKey;
import dev.sideflow.v1.Script;
import dev.sideflow.v1.SignCallback;
import dev.sideflow.v1.Signed;
import dev.sideflow.v1.Witness;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.bouncycastle.crypto.digests.Blake2bDigest;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** Describes an account or a policy, and signs for it with the application's approval. */
public final class Signer implements HostedResource {
  private static final int KEY_HASH_BYTES = 28;
  private static final int TX_HASH_BYTES = 32;

  private final List<ScopedKey> keys;
  private final Resource description;
  private final Approval approval;

  /** The application's last word on a transaction. */
  @FunctionalInterface
  public interface Approval {
    /** False refuses the transaction. Throw a {@link RefusedException} to give a reason. */
    boolean approves(SignCallback request) throws Exception;
  }

  private record ScopedKey(KeyScope scope, SigningKey key) {}

  private Signer(Builder builder) {
    keys = List.copyOf(builder.keys);
    description = builder.description.build();
    approval = builder.approval;
  }

  public static Builder builder(Network network) {
    return new Builder(Objects.requireNonNull(network, "network"));
  }

  /** Empty if there is neither a payment key nor a given address. */
  public String address() {
    return description.getAddress();
  }

  @Override
  public Resource describe(String ref) {
    return description;
  }

  @Override
  public List<Witness> sign(SignCallback request) throws Exception {
    byte[] txHash = checkedHash(request);
    List<SigningKey> wanted =
        keys.stream()
            .filter(key -> request.getScopesList().contains(key.scope()))
            .map(ScopedKey::key)
            .distinct()
            .toList();
    if (wanted.isEmpty()) {
      throw new RefusedException(
          "%s has no key for %s".formatted(request.getRef(), request.getScopesList()));
    }
    if (!approval.approves(request)) {
      // An approval that gave up because it was withdrawn has not refused.
      throwIfWithdrawn();
      throw new RefusedException("The host did not approve transaction " + request.getTxHash());
    }
    var signed = Signed.newBuilder();
    for (SigningKey key : wanted) {
      // Meanwhile others may have signed, or the run been cancelled.
      throwIfWithdrawn();
      signed.addWitnesses(
          Witness.newBuilder()
              .setPublicKey(ByteString.copyFrom(key.publicKey()))
              .setSignature(ByteString.copyFrom(key.sign(txHash.clone()))));
    }
    return signed.getWitnessesList();
  }

  private static void throwIfWithdrawn() throws InterruptedException {
    if (Thread.interrupted() || Jobs.isWithdrawn()) {
      throw new InterruptedException("The request was withdrawn");
    }
  }

  /** What is signed is our own hash of the bytes that the approval sees, never one we were told. */
  private static byte[] checkedHash(SignCallback request) {
    byte[] hash = blake2b(request.getBodyCbor().toByteArray(), TX_HASH_BYTES);
    String hex = HexFormat.of().formatHex(hash);
    if (!hex.equals(request.getTxHash())) {
      throw new RefusedException(
          "The body hashes to %s, not to %s".formatted(hex, request.getTxHash()));
    }
    return hash;
  }

  private static byte[] blake2b(byte[] bytes, int hashBytes) {
    var digest = new Blake2bDigest(hashBytes * Byte.SIZE);
    digest.update(bytes, 0, bytes.length);
    byte[] hash = new byte[hashBytes];
    digest.doFinal(hash, 0);
    return hash;
  }

  /** The keys and rules of a signer. */
  public static final class Builder {
    private final Network network;
    private final List<ScopedKey> keys = new ArrayList<>();
    private final Resource.Builder description = Resource.newBuilder();
    private Approval approval = request -> true;

    private Builder(Network network) {
      this.network = network;
    }

    public Builder paymentKey(SigningKey key) {
      return key(KeyScope.KEY_SCOPE_PAYMENT, key);
    }

    /** Adds a key. A scope may have several. */
    public Builder key(KeyScope scope, SigningKey key) {
      byte[] publicKey = key.publicKey();
      if (publicKey.length != Ed25519.PUBLIC_KEY_SIZE) {
        throw new IllegalArgumentException(
            "The public key for %s has %d bytes; give the raw 32"
                .formatted(scope, publicKey.length));
      }
      byte[] keyHash = blake2b(publicKey, KEY_HASH_BYTES);
      description.addKeys(
          ResourceKey.newBuilder().setScope(scope).setKeyHash(HexFormat.of().formatHex(keyHash)));
      if (scope == KeyScope.KEY_SCOPE_PAYMENT && description.getAddress().isEmpty()) {
        description.setAddress(network.enterpriseAddress(keyHash));
      }
      keys.add(new ScopedKey(scope, key));
      return this;
    }

    /** Where the funds are. The default is the enterprise address of the first payment key. */
    public Builder address(String address) {
      description.setAddress(address);
      return this;
    }

    /** For a minting policy or a script account. */
    public Builder script(Script script) {
      description.setScript(script);
      return this;
    }

    /** Sees each request before a key does. Without one, every request is signed. */
    public Builder approval(Approval approval) {
      this.approval = Objects.requireNonNull(approval, "approval");
      return this;
    }

    public Signer build() {
      return new Signer(this);
    }
  }
}
