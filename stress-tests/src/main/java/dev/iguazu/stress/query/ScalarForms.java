package dev.iguazu.stress.query;

import java.util.List;

/**
 * The operators and functions, in the forms that mean the same in DuckDB as in PostgreSQL. All but
 * {@link #ROUNDED} are exact, so their results can be compared and grouped.
 */
final class ScalarForms {
  static final List<Form> OF_ANY_TYPE =
      Form.lines(
          """
          coalesce($x, {$x;@x;$x, @x})
          nullif($x, {$x;@x})
          {greatest;least}($x, $x)
          CASE WHEN $p THEN $x {;ELSE $x;WHEN $p THEN @x ELSE $x} END
          CASE $i WHEN @i THEN $x WHEN $i THEN $x {;ELSE @x} END
          """);

  /** Conditions on values of any one type. */
  static final List<Form> COMPARISONS =
      Form.lines(
          """
          ($x {=;<>;<;<=;>;>=} $x)
          ($x {=;<>;<;<=;>;>=} @x)
          ($x {<>;<=;>=} @x)
          ($x IS {;NOT ;NOT }NULL)
          ($x IS {;NOT }DISTINCT FROM $x)
          ($x {;NOT }BETWEEN {@x;$x} AND {@x;$x})
          ($x {;NOT }IN (@x, @x{;, NULL;, $x;, @x, @x}))
          (#x = @x OR #x = @x{; OR $p})
          """);

  /** Numbers whose last digits each database rounds in its own way. */
  static final List<Form> ROUNDED =
      Form.lines(
          """
          CASE WHEN #n <> 0 THEN {@n;$i} % 100 / (#n % 100 + 200) END
          CASE WHEN #f > 0 THEN {sqrt;ln;log10}(#f) END
          CASE WHEN #i BETWEEN 1 AND 9 THEN {exp(#i);power(#i, 1.5);log(2, #i);$f / #i} END
          extract(epoch FROM {$t;$d})
          """);

  private static final List<Form> INTEGERS =
      Form.lines(
          """
          ($i {+;-;*} $i)
          ($i {+;-;*} @i)
          ($i {/;%} {2;3;(-2)})
          ($i / nullif($i, 0))
          CASE WHEN #i <> 0 THEN $i {/;%} #i {;ELSE @i} END
          CASE WHEN #i = 0 THEN @i ELSE mod($i, #i) END
          CASE WHEN #s IN ('1', '2') THEN CAST(#s AS integer) END
          {abs;-}($i)
          CAST({sign($i);sign($n);$n;$p;round($f * 4)} AS integer)
          {length($s);strpos($s, $s);position($s IN $s)}
          CAST(extract({year;month;day;dow;isodow;doy;quarter;week;isoyear;decade;century} FROM {$d;$t}) AS integer)
          CAST(date_part('{hour;minute;millennium}', $t) AS integer)
          ($d - $d)
          """);

  private static final List<Form> DECIMALS =
      Form.lines(
          """
          ($n {+;-} {$n;$i})
          CAST($n * {@n;$n;@i} AS decimal(18,2))
          CAST($i AS decimal(24,2))
          {abs;-;floor;ceil;round;trunc}($n)
          {round;trunc}($n, 1)
          CASE WHEN #n <> 0 THEN $n % #n END
          """);

  private static final List<Form> DOUBLES =
      Form.lines(
          """
          ($f {+;-;*} {$f;$i})
          ($f / {2;4})
          {abs;-;floor;ceil;trunc}($f)
          CAST($i AS float8)
          """);

  private static final List<Form> TEXTS =
      Form.lines(
          """
          ($s || $s)
          {concat($s, $i);concat_ws('-', $s, $s)}
          {upper;lower;reverse;trim;ltrim;rtrim}($s)
          {trim(LEADING 'a' FROM $s);rtrim($s, 'ab')}
          {left;right;repeat}($s, CAST($i % 3 AS integer))
          {substring($s FROM {1;2} FOR {0;1;2});substr($s, {1;2;3})}
          {lpad;rpad}($s, {0;1;4}, 'xy')
          {replace($s, $s, @s);split_part($s, {'b';' '}, {1;2})}
          regexp_replace($s, '{a+;[ab];^.;b|1}', 'z'{;, 'g';, 'i'})
          CAST({$i;$p;$d;$t;CAST($n AS decimal(24,2))} AS text)
          """);

  private static final List<Form> BOOLEANS =
      Form.lines(
          """
          ($p {AND;OR} $p)
          ($p {AND;OR} $p)
          (NOT $p)
          (#p AND $p OR #p AND $p)
          ($p AND $p OR $p AND $p)
          ($p IS {;NOT }{TRUE;FALSE;UNKNOWN})
          ($s {;NOT }{LIKE;ILIKE} {'a%';'%b';'_';'%a%b%';'';'%';'a!_' ESCAPE '!'})
          {starts_with($s, $s);($s LIKE $s)}
          ({$i;$d IS NULL OR $i} {=;<;>=} $n)
          ($d {=;<;>=} $t)
          ((coalesce($i, 0), coalesce($s, '')) {=;<>} (@i, coalesce($s, 'a')))
          """);

  private static final List<Form> DATES =
      Form.lines(
          """
          ($d {+;-} CAST($i % 40 AS integer))
          CAST($t AS date)
          """);

  private static final List<Form> TIMESTAMPS =
      Form.lines(
          """
          ({$t;$d} {+;-} $v)
          ($t + {($v + $v);($v - $v);$v * 2;($t - $t);INTERVAL '90' DAY})
          CAST($d AS timestamp)
          CAST(date_trunc('{year;quarter;month;week;day;hour;minute}', $t) AS timestamp)
          """);

  private ScalarForms() {}

  static List<Form> giving(ValueType type) {
    return switch (type) {
      case INTEGER -> INTEGERS;
      case DECIMAL -> DECIMALS;
      case DOUBLE -> DOUBLES;
      case TEXT -> TEXTS;
      case BOOLEAN -> BOOLEANS;
      case DATE -> DATES;
      case TIMESTAMP -> TIMESTAMPS;
      case INTERVAL -> OF_ANY_TYPE;
    };
  }
}
