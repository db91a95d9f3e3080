package dev.iguazu.planstore;

import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.hash.serialization.SizedReader;
import net.openhft.chronicle.hash.serialization.SizedWriter;
import org.jspecify.annotations.Nullable;

/**
 * Moves an entry to and from the file. Chronicle Map writes this class's name into the file's
 * header, by which a plan store is known, so the name must never change.
 *
 * @hidden
 */
@SuppressWarnings("rawtypes") // As the interfaces are.
public final class EntryMarshaller implements SizedReader<byte[]>, SizedWriter<byte[]> {
  @Override
  public byte[] read(Bytes in, long size, byte @Nullable [] unused) {
    byte[] entry = new byte[(int) size];
    in.read(entry);
    return entry;
  }

  @Override
  public long size(byte[] entry) {
    return entry.length;
  }

  @Override
  public void write(Bytes out, long size, byte[] entry) {
    out.write(entry);
  }
}
