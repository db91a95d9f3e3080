package dev.iguazu.memo;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A map in which the first value offered for a key stays for good.
 *
 * <p>Lock-free, for any thread. It is a hash trie, so it grows a node at a time and never rehashes.
 * A slot only moves on, by CAS, from empty to a chain of entries with one hash, to a longer chain,
 * to a node that holds that chain. Entries are immutable and the CAS publishes them whole.
 */
public final class InternTable<K, V> {
  private static final int BITS = 4;
  private static final int WIDTH = 1 << BITS;
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);

  private record Entry<K, V>(int hash, K key, V value, @Nullable Entry<K, V> next) {}

  private final @Nullable Object[] root = new Object[WIDTH];

  public @Nullable V get(K key) {
    int hash = spread(key);
    Object content = root;
    for (int shift = 0; content instanceof Object[] node; shift += BITS) {
      content = SLOT.getAcquire(node, index(hash, shift));
    }
    return find(asChain(content), hash, key);
  }

  /**
   * Returns the key's value, which is made first if there is none. Threads that race may each make
   * one, so making a value must have no effect of its own; all get the same one back.
   */
  public V intern(K key, Function<? super K, ? extends V> factory) {
    int hash = spread(key);
    @Nullable Object[] node = root;
    int shift = 0;
    V made = null;
    while (true) {
      int index = index(hash, shift);
      Object content = SLOT.getAcquire(node, index);
      if (content instanceof Object[] child) {
        node = child;
        shift += BITS;
        continue;
      }
      Entry<K, V> chain = asChain(content);
      if (chain != null && chain.hash != hash) {
        @Nullable Object[] child = new Object[WIDTH];
        child[index(chain.hash, shift + BITS)] = chain;
        Contention.won(SLOT.compareAndSet(node, index, content, (Object) child));
        continue;
      }
      V existing = find(chain, hash, key);
      if (existing != null) {
        return existing;
      }
      made = made == null ? factory.apply(key) : made;
      if (Contention.won(
          SLOT.compareAndSet(node, index, content, (Object) new Entry<>(hash, key, made, chain)))) {
        return made;
      }
    }
  }

  /** Returns the values, in no particular order. Those added meanwhile may be missing. */
  public List<V> values() {
    List<V> values = new ArrayList<>();
    forEach((key, value) -> values.add(value));
    return values;
  }

  void forEach(BiConsumer<K, V> action) {
    visit(root, action);
  }

  private void visit(@Nullable Object content, BiConsumer<K, V> action) {
    if (content instanceof Object[] node) {
      for (int i = 0; i < WIDTH; i++) {
        visit(SLOT.getAcquire(node, i), action);
      }
    } else {
      for (Entry<K, V> entry = asChain(content); entry != null; entry = entry.next) {
        action.accept(entry.key, entry.value);
      }
    }
  }

  private @Nullable V find(@Nullable Entry<K, V> chain, int hash, K key) {
    for (Entry<K, V> entry = chain; entry != null; entry = entry.next) {
      if (entry.hash == hash && entry.key.equals(key)) {
        return entry.value;
      }
    }
    return null;
  }

  @SuppressWarnings("unchecked") // Only intern puts anything but a node in a slot.
  private @Nullable Entry<K, V> asChain(@Nullable Object content) {
    return (Entry<K, V>) content;
  }

  private static int spread(Object key) {
    int hash = key.hashCode() * 0x9E3779B9;
    return hash ^ (hash >>> 16);
  }

  private static int index(int hash, int shift) {
    return (hash >>> shift) & (WIDTH - 1);
  }
}
