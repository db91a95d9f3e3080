package dev.iguazu.algebra.type;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** A data type without its parameters, and the Java class of its boxed values. */
public enum TypeKind {
  BOOLEAN(Boolean.class),
  SMALLINT(Long.class),
  INTEGER(Long.class),
  BIGINT(Long.class),
  DECIMAL(BigDecimal.class),
  DOUBLE(Double.class),
  TEXT(String.class),
  DATE(LocalDate.class),
  TIMESTAMP(LocalDateTime.class),
  INTERVAL(Interval.class);

  private final Class<?> valueClass;

  TypeKind(Class<?> valueClass) {
    this.valueClass = valueClass;
  }

  public Class<?> valueClass() {
    return valueClass;
  }

  public boolean isInteger() {
    return this == SMALLINT || this == INTEGER || this == BIGINT;
  }

  public boolean isNumeric() {
    return isInteger() || this == DECIMAL || this == DOUBLE;
  }
}
