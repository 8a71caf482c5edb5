package dev.sideflow.sdk;

import dev.sideflow.v1.Resource;
import dev.sideflow.v1.SignCallback;
import dev.sideflow.v1.Witness;
import java.util.List;

/** What stands behind a reference such as {@code account://treasury}. {@link Signer} is one. */
@FunctionalInterface
public interface HostedResource {
  /** Gives the public side: an address, key hashes, a script. */
  Resource describe(String ref) throws Exception;

  /** Hash the request's body yourself, and sign that hash. A bare script need not implement it. */
  default List<Witness> sign(SignCallback request) throws Exception {
    throw new RefusedException(
        "This host describes %s, but does not sign for it".formatted(request.getRef()));
  }
}
