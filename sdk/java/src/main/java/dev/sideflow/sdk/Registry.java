package dev.sideflow.sdk;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Offers of one kind, by name. */
final class Registry<T> {
  private final String kind;
  private final Map<String, T> byName = new LinkedHashMap<>();

  Registry(String kind) {
    this.kind = kind;
  }

  Registry<T> copy() {
    var copy = new Registry<T>(kind);
    copy.byName.putAll(byName);
    return copy;
  }

  void add(String name, T offer) {
    if (name == null || name.isBlank()) {
      throw new IllegalArgumentException("Every %s needs a name that is not blank".formatted(kind));
    }
    Objects.requireNonNull(offer, () -> "The %s for \"%s\" is null".formatted(kind, name));
    if (byName.putIfAbsent(name, offer) != null) {
      throw new IllegalArgumentException(
          "More than one %s is registered for \"%s\"".formatted(kind, name));
    }
  }

  Set<String> names() {
    return byName.keySet();
  }

  Optional<T> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /**
   * Takes the exact reference if it is offered, and otherwise the longest pattern that covers it.
   */
  T covering(String ref) {
    return find(ref)
        .or(() -> longestPattern(ref).map(byName::get))
        .orElseThrow(() -> new RefusedException("This host has no %s for %s".formatted(kind, ref)));
  }

  private Optional<String> longestPattern(String ref) {
    return names().stream()
        .filter(name -> name.endsWith("*") && ref.regionMatches(0, name, 0, name.length() - 1))
        .max(Comparator.comparingInt(String::length));
  }
}
