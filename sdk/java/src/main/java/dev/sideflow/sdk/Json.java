package dev.sideflow.sdk;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.Map;

/**
 * Reads and writes the {@code _json} fields exactly. An integer is read as an {@code Integer}, a
 * {@code Long} or a {@code BigInteger}, the first that holds it; any other number, {@code 2.0}
 * included, as a {@code Double}. Every method throws {@link IllegalArgumentException} for a value
 * that does not fit.
 */
public final class Json {
  private static final TypeReference<Map<String, Object>> OBJECT = new TypeReference<>() {};
  private static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNameLength(Sideflow.MAX_MESSAGE_BYTES)
                          .build())
                  // Bare, a NaN is refused by the sidecar. Quoted, it would pass as text.
                  .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
                  .build())
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private Json() {}

  /** Writes maps, lists, records, beans and plain values. */
  public static String write(Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException failure) {
      throw new IllegalArgumentException(failure.getOriginalMessage(), failure);
    }
  }

  /** Reads an object. Empty text and {@code null} give null. */
  public static Map<String, Object> readObject(String text) {
    try {
      return text.isEmpty() ? null : MAPPER.readValue(text, OBJECT);
    } catch (JsonProcessingException failure) {
      throw new IllegalArgumentException(failure.getOriginalMessage(), failure);
    }
  }

  /** Reads an object from a file's bytes, which may start with a byte order mark. */
  static Map<String, Object> readObject(byte[] content) throws IOException {
    return MAPPER.readValue(content, OBJECT);
  }

  /** Fills a record or a bean from a value that was read. A number is never rounded to fit. */
  public static <T> T bind(Object value, Class<T> type) {
    return MAPPER.convertValue(value, type);
  }

  static Map<String, Object> toObject(Object value) {
    return value == null ? Map.of() : MAPPER.convertValue(value, OBJECT);
  }
}
