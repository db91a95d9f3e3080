package dev.iguazu.planner.codec;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The records and enums that a {@link ValueReader} may make: those that some records can hold, by
 * their declarations. So no bytes can have another class loaded or run.
 */
public final class RecordTypes {
  private final Map<String, Class<?>> byName = new HashMap<>();
  private final Map<String, Maker> makers = new ConcurrentHashMap<>();
  private final Map<String, Object[]> constants = new HashMap<>();

  /** A canonical constructor, which takes its arguments as an array. */
  record Maker(int components, MethodHandle constructor) {
    Object make(@Nullable Object[] arguments) {
      try {
        return (Object) constructor.invokeExact(arguments);
      } catch (RuntimeException | Error unchecked) {
        throw unchecked;
      } catch (Throwable checked) {
        throw new AssertionError("a canonical constructor declares no exception", checked);
      }
    }
  }

  public RecordTypes(Class<?>... roots) {
    Stream.of(roots).forEach(this::add);
  }

  private void add(Type type) {
    if (type instanceof ParameterizedType generic) {
      Stream.of(generic.getActualTypeArguments()).forEach(this::add);
    } else if (type instanceof Class<?> plain && byName.put(plain.getName(), plain) == null) {
      if (plain.isEnum()) {
        constants.put(plain.getName(), plain.getEnumConstants());
      } else if (plain.isRecord()) {
        Stream.of(plain.getRecordComponents()).forEach(part -> add(part.getGenericType()));
      } else if (plain.isSealed()) {
        Stream.of(plain.getPermittedSubclasses()).forEach(this::add);
      }
    }
  }

  public boolean contains(Class<?> type) {
    return byName.containsKey(type.getName());
  }

  Object constant(String name, int ordinal) {
    return requireNonNull(constants.get(name), name)[ordinal];
  }

  Maker maker(String name) {
    Maker known = makers.get(name);
    return known != null ? known : makers.computeIfAbsent(name, this::newMaker);
  }

  private Maker newMaker(String name) {
    Class<?> type = requireNonNull(byName.get(name), name);
    List<Class<?>> parts =
        Stream.of(type.getRecordComponents()).<Class<?>>map(RecordComponent::getType).toList();
    try {
      return new Maker(
          parts.size(),
          MethodHandles.lookup()
              .findConstructor(type, MethodType.methodType(void.class, parts))
              .asSpreader(Object[].class, parts.size())
              .asType(MethodType.methodType(Object.class, Object[].class)));
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(name + " is not public", e);
    }
  }
}
