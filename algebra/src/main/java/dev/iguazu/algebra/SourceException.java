package dev.iguazu.algebra;

/** Text that is wrong, or that asks for something unsupported, at a known place. */
public final class SourceException extends IguazuException {
  private static final long serialVersionUID = 1;

  private final Position position;
  private final String reason;

  public SourceException(Position position, String reason) {
    super(position + ": " + reason);
    this.position = position;
    this.reason = reason;
  }

  public Position position() {
    return position;
  }

  /** Returns the message without the position. */
  public String reason() {
    return reason;
  }
}
