package dev.iguazu.planner.codec;

/** The first byte of a value. */
enum Tag {
  NULL,
  TRUE,
  FALSE,
  INT,
  LONG,
  DOUBLE,
  DECIMAL,
  TEXT,
  DATE,
  TIMESTAMP,
  LIST,
  COLUMN_SET,
  ENUM,
  RECORD,
  /** Something that the reader has its own of, known by a value that stands in for it. */
  OUTSIDE,
  /** The very text, record or outside thing that was finished at an earlier count. */
  REPEAT
}
