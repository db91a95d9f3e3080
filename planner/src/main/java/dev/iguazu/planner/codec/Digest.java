package dev.iguazu.planner.codec;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.function.UnaryOperator;

/** The first 128 bits of a value's SHA-256. */
public record Digest(long high, long low) {
  /** Takes what a {@link ValueWriter} does. Equal values have equal digests, in any process. */
  public static Digest of(Object value, UnaryOperator<Object> standIn) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      ByteBuffer bits = ByteBuffer.wrap(sha.digest(ValueWriter.canonical(value, standIn)));
      return new Digest(bits.getLong(), bits.getLong());
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }

  public byte[] toBytes() {
    return ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array();
  }
}
