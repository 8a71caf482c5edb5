import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.el.ELManager;
import jakarta.el.ELProcessor;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {"roots": {…}, "expressions": […]} and prints what Expressly makes of each expression, one JSON line each. */
public class Oracle {
  private static final ObjectMapper JSON = new ObjectMapper();

  record Request(Map<String, Object> roots, List<String> expressions) {}

  public static void main(String[] args) throws IOException {
    Request request = JSON.readValue(System.in, Request.class);
    for (String expression : request.expressions()) {
      System.out.write(JSON.writeValueAsBytes(outcome(expression, request.roots())));
      System.out.write('\n');
    }
    System.out.flush();
  }

  private static Map<String, Object> outcome(String expression, Map<String, Object> roots) {
    ELProcessor processor = new ELProcessor();
    roots.forEach(processor::defineBean);
    try {
      ELManager.getExpressionFactory()
          .createValueExpression(processor.getELManager().getELContext(), "${" + expression + "}", Object.class);
    } catch (RuntimeException failure) {
      return Map.of("fails", "syntax");
    }
    try {
      Map<String, Object> outcome = new LinkedHashMap<>();
      outcome.put("value", requireJson(processor.eval(expression)));
      return outcome;
    } catch (RuntimeException failure) {
      return Map.of("fails", "evaluation");
    }
  }

  /** Jackson then writes integers without a point and floats with one, which is how types are compared. */
  private static Object requireJson(Object value) {
    if (value instanceof Object[] array) return requireJson(Arrays.asList(array));
    if (value instanceof Collection<?> items) items.forEach(Oracle::requireJson);
    else if (value instanceof Map<?, ?> members) members.values().forEach(Oracle::requireJson);
    else if (!isJsonScalar(value)) throw new IllegalArgumentException("No JSON form");
    return value;
  }

  private static boolean isJsonScalar(Object value) {
    if (value instanceof Number number) return Double.isFinite(number.doubleValue());
    return value == null || value instanceof String || value instanceof Boolean;
  }
}
