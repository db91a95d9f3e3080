package dev.iguazu.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.OptionConverters;

/** Converts between Scala's collections and Java's. */
final class Scala {
  private Scala() {}

  static <T> List<T> list(scala.collection.Iterable<T> values) {
    return new ArrayList<>(CollectionConverters.asJavaCollection(values));
  }

  static <T> Seq<T> seq(List<T> values) {
    return CollectionConverters.asScala(values).toSeq();
  }

  static <T> Optional<T> optional(Option<T> value) {
    return OptionConverters.toJava(value);
  }
}
