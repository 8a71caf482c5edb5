package example;

import dev.sideflow.sdk.Action;
import dev.sideflow.sdk.Host;
import dev.sideflow.sdk.Result;
import dev.sideflow.sdk.Sideflow;
import dev.sideflow.sdk.Signer;
import java.io.IOException;
import java.nio.file.Path;

/** Checks orders and signs their payments. Arguments: ADDRESS KEY_FOLDER. */
public final class OrderHost {
  private static final long MIN_LOVELACE = 2_000_000;
  private static final long MAX_LOVELACE = 500_000_000;

  record Order(String orderId, long lovelace) {}

  record Verdict(boolean payable, String staging) {}

  private OrderHost() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    String address = args.length > 0 ? args[0] : "127.0.0.1:7410";
    Path keyFolder = Path.of(args.length > 1 ? args[1] : "keys");
    Signer treasury = Keys.loadSigner(keyFolder, "treasury");
    Signer staging = Keys.loadSigner(keyFolder, "staging");

    try (var sideflow = Sideflow.connect(address);
        var host =
            Host.builder()
                .name("order-payout")
                .executor("check-order", action -> checkOrder(action, staging.address()))
                .resource("account://treasury", treasury)
                .resource("account://staging", staging)
                .attach(sideflow)) {
      Runtime.getRuntime().addShutdownHook(new Thread(host::close));
      host.awaitId();
      System.out.println("Attached. The treasury is " + treasury.address());
      host.awaitClosed();
    }
  }

  /**
   * An action may be delivered again. One that changes something should use its idempotency key.
   */
  private static Result checkOrder(Action action, String stagingAddress) {
    Order order = action.inputs(Order.class);
    boolean payable = order.lovelace() >= MIN_LOVELACE && order.lovelace() <= MAX_LOVELACE;
    System.out.println(
        "Order " + order.orderId() + (payable ? " is payable" : " is outside the limits"));
    return Result.completed(new Verdict(payable, stagingAddress));
  }
}
