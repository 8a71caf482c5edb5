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
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** Describes an account or a policy, and signs for it with the application's approval. */
public final class Signer implements HostedResource {
  private final List<ScopedKey> keys;
  private final Resource description;
  private final Approval approval;
  private final BodyApproval bodyApproval;
  private final BodyReader bodyReader;

  /** The application's last word on a transaction. */
  @FunctionalInterface
  public interface Approval {
    /** False refuses the transaction. Throw a {@link RefusedException} to give a reason. */
    boolean approves(SignCallback request) throws Exception;
  }

  /** As an {@link Approval}, with the body as the kit has decoded it. */
  @FunctionalInterface
  public interface BodyApproval {
    /** False refuses the transaction. Throw a {@link RefusedException} to give a reason. */
    boolean approves(SignCallback request, Body body) throws Exception;
  }

  private record ScopedKey(KeyScope scope, SigningKey key) {}

  private Signer(Builder builder) {
    keys = List.copyOf(builder.keys);
    String address = builder.address.isEmpty() ? builder.defaultAddress : builder.address;
    description = builder.description.setAddress(address).build();
    approval = builder.approval;
    bodyApproval = builder.bodyApproval;
    var ownAddresses = new HashSet<>(builder.ownAddresses);
    ownAddresses.add(address());
    bodyReader = new BodyReader(ownAddresses);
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
    if (!isApproved(request)) {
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

  private boolean isApproved(SignCallback request) throws Exception {
    if (bodyApproval != null) {
      Body body = bodyReader.read(request.getBodyCbor().toByteArray());
      if (!bodyApproval.approves(request, body)) {
        return false;
      }
    }
    return approval.approves(request);
  }

  private static void throwIfWithdrawn() throws InterruptedException {
    if (Thread.interrupted() || Jobs.isWithdrawn()) {
      throw new InterruptedException("The request was withdrawn");
    }
  }

  /** What is signed is our own hash of the bytes that the approval sees, never one we were told. */
  private static byte[] checkedHash(SignCallback request) {
    byte[] hash = Hashes.ofBody(request.getBodyCbor().toByteArray());
    String hex = HexFormat.of().formatHex(hash);
    if (!hex.equals(request.getTxHash())) {
      throw new RefusedException(
          "The body hashes to %s, not to %s".formatted(hex, request.getTxHash()));
    }
    return hash;
  }

  /** The keys and rules of a signer. */
  public static final class Builder {
    private final Network network;
    private final List<ScopedKey> keys = new ArrayList<>();
    private final Resource.Builder description = Resource.newBuilder();
    private final Set<String> ownAddresses = new HashSet<>();
    private String address = "";
    private String defaultAddress = "";
    private Approval approval = request -> true;
    private BodyApproval bodyApproval;

    private Builder(Network network) {
      this.network = network;
    }

    /** Adds a payment key and a stake key, as from {@link WalletKeys#fromMnemonic}. */
    public Builder wallet(WalletKeys wallet) {
      paymentKey(wallet.payment()).key(KeyScope.KEY_SCOPE_STAKE, wallet.stake());
      defaultAddress = Addresses.base(network, wallet.payment(), wallet.stake());
      return this;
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
      byte[] keyHash = Hashes.ofKey(publicKey);
      description.addKeys(
          ResourceKey.newBuilder().setScope(scope).setKeyHash(HexFormat.of().formatHex(keyHash)));
      if (scope == KeyScope.KEY_SCOPE_PAYMENT && defaultAddress.isEmpty()) {
        defaultAddress = Addresses.enterprise(network, key);
      }
      keys.add(new ScopedKey(scope, key));
      return this;
    }

    /**
     * Where the funds are. The default is the base address of the wallet, or else the enterprise
     * address of the first payment key.
     */
    public Builder address(String address) {
      this.address = Objects.requireNonNull(address, "address");
      return this;
    }

    /** Further addresses to which a payment is no outflow. */
    public Builder ownAddresses(String... addresses) {
      ownAddresses.addAll(List.of(addresses));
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

    /**
     * Like {@link #approval}, and is also given the decoded body, so it need not trust the sidecar.
     * A body that the kit cannot read is refused. If both are set, both must agree.
     */
    public Builder bodyApproval(BodyApproval bodyApproval) {
      this.bodyApproval = Objects.requireNonNull(bodyApproval, "bodyApproval");
      return this;
    }

    public Signer build() {
      return new Signer(this);
    }
  }
}
