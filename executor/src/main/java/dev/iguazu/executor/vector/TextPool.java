package dev.iguazu.executor.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.iguazu.algebra.IguazuException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Texts in UTF-8, each known by a code that counts from 0. A pool only grows, so a code stays valid
 * and operators move codes, not bytes. One thread fills it; after that any may read it.
 *
 * <p>The bytes lie in pages, as one array would end at 2 GB. A text's span packs its page, offset
 * and length into a long.
 */
public final class TextPool {
  private static final int LENGTH_BITS = 28;
  private static final int OFFSET_BITS = 22;
  private static final int MAX_PAGES = 1 << (Long.SIZE - LENGTH_BITS - OFFSET_BITS);

  /** Leaves room for the array's header, so that a page fills whole regions of the heap. */
  private static final int PAGE_BYTES = (1 << OFFSET_BITS) - 64;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private byte[][] pages = {new byte[0]};
  private int usedInLastPage;
  private long[] spans = new long[0];
  private int size;
  private int @Nullable [] dictionaryHashes;

  public int size() {
    return size;
  }

  long bytes() {
    return (pages.length - 1L) * PAGE_BYTES + usedInLastPage + (long) spans.length * Long.BYTES;
  }

  /** Whether the pool is complete and its texts differ, so that equal texts have equal codes. */
  public boolean isDictionary() {
    return dictionaryHashes != null;
  }

  /** Declares the pool a dictionary, given the hash of each text. */
  public void sealAsDictionary(int[] hashes) {
    dictionaryHashes = hashes;
  }

  public int add(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return add(bytes, 0, bytes.length);
  }

  public int add(TextPool other, int code) {
    return add(other.page(code), other.start(code), other.end(code));
  }

  /** Copies a text into the pool, and returns its code. */
  public int add(byte[] bytes, int from, int to) {
    int length = to - from;
    byte[] page = pageWithRoom(length);
    System.arraycopy(bytes, from, page, usedInLastPage, length);
    spans = Capacity.atLeast(spans, size + 1);
    spans[size] = ((((pages.length - 1L) << OFFSET_BITS) | usedInLastPage) << LENGTH_BITS) | length;
    usedInLastPage += length;
    return size++;
  }

  private byte[] pageWithRoom(int length) {
    if (length >= 1 << LENGTH_BITS) {
      throw new IguazuException("a text is longer than 256 MB");
    }
    if (usedInLastPage > 0 && usedInLastPage + length > PAGE_BYTES) {
      if (pages.length == MAX_PAGES) {
        throw new IguazuException("a column holds more text than fits in 64 GB");
      }
      pages = Arrays.copyOf(pages, pages.length + 1);
      pages[pages.length - 1] = new byte[PAGE_BYTES];
      usedInLastPage = 0;
    }
    int last = pages.length - 1;
    int needed = usedInLastPage + length;
    if (needed > pages[last].length) {
      pages[last] = Arrays.copyOf(pages[last], Math.max(needed, Math.min(2 * needed, PAGE_BYTES)));
    }
    return pages[last];
  }

  /** Returns the array that holds a text, from {@link #start} to {@link #end}. */
  public byte[] page(int code) {
    return pages[(int) (spans[code] >>> (OFFSET_BITS + LENGTH_BITS))];
  }

  public int start(int code) {
    return (int) (spans[code] >>> LENGTH_BITS) & ((1 << OFFSET_BITS) - 1);
  }

  public int end(int code) {
    return start(code) + length(code);
  }

  public int length(int code) {
    return (int) spans[code] & ((1 << LENGTH_BITS) - 1);
  }

  /** Whether two texts are equal. Their lengths and first bytes mostly decide that. */
  public boolean isEqual(int code, TextPool other, int otherCode) {
    return length(code) == other.length(otherCode)
        && prefix(code) == other.prefix(otherCode)
        && (length(code) <= Long.BYTES || compare(code, other, otherCode) == 0);
  }

  public String get(int code) {
    return new String(page(code), start(code), end(code) - start(code), UTF_8);
  }

  /** Compares by code point, which is the order of UTF-8's bytes. */
  public int compare(int code, TextPool other, int otherCode) {
    if (this == other && code == otherCode) {
      return 0;
    }
    int sign = Long.compareUnsigned(prefix(code), other.prefix(otherCode));
    return sign != 0
        ? sign
        : compare(code, other.page(otherCode), other.start(otherCode), other.end(otherCode));
  }

  public int compare(int code, byte[] bytes, int from, int to) {
    return Arrays.compareUnsigned(page(code), start(code), end(code), bytes, from, to);
  }

  /** Returns a text's first eight bytes as an unsigned number, padded with zeros. */
  public long prefix(int code) {
    return word(page(code), start(code), end(code));
  }

  public int hash(int code) {
    return dictionaryHashes != null
        ? dictionaryHashes[code]
        : hash(page(code), start(code), end(code));
  }

  public static int hash(byte[] bytes, int from, int to) {
    long hash = (long) to - from;
    for (int at = from; at < to; at += Long.BYTES) {
      hash = Hashes.mix(hash) ^ word(bytes, at, to);
    }
    return Hashes.of(hash);
  }

  private static long word(byte[] bytes, int from, int to) {
    int length = to - from;
    if (from + Long.BYTES <= bytes.length) {
      long word = (long) WORDS.get(bytes, from);
      return length >= Long.BYTES ? word : word & ~(-1L >>> (length * Byte.SIZE));
    }
    long word = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      word = (word << Byte.SIZE) | (i < length ? bytes[from + i] & 0xFF : 0);
    }
    return word;
  }
}
