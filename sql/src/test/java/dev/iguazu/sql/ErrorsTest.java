package dev.iguazu.sql;

import static dev.iguazu.sql.Fixtures.assertFails;
import static dev.iguazu.sql.Fixtures.query;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.SourceException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          §SELEC 1 => syntax error: found "selec", expected a statement, such as SELECT or CREATE TABLE
          SELECT i, §FROM t => syntax error: found FROM, expected an expression
          SELECT i FROM§ => syntax error: found the end of the statement, expected a name, "(" or LATERAL
          SELECT (i + 1 §FROM t => syntax error: found FROM, expected "," or ")"
          SELECT i j §k FROM t => syntax error: found "k", expected ",", a keyword such as FROM or the end of the statement
          SELECT i FROM t ORDER §i => syntax error: found "i", expected BY
          SELECT i FROM t ORDER BY i NULLS §up => syntax error: found "up", expected FIRST or LAST
          SELECT 1 < 2 §< 3 => syntax error: found "<", expected AND or OR between two conditions
          SELECT x NOT §NULL FROM t => syntax error: found NULL, expected BETWEEN, IN, LIKE or ILIKE
          SELECT 1; §SELECT 2 => syntax error: found SELECT, expected the end of the statement
          SELECT i::§5 => syntax error: found "5", expected a type
          SELECT §'abc => this string is never closed
          SELECT 1 §/* a /* b */ => this comment is never closed
          SELECT §12abc => "12abc" is not a number
          SELECT §{ => unexpected character "{"
          SELECT §"" FROM t => a quoted name cannot be empty
          """)
  void syntax(String sql, String reason) {
    assertFails(sql, reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT 1 FROM §nope => table "nope" does not exist
          SELECT §nope FROM t => column "nope" does not exist
          SELECT t.§nope FROM t => table "t" has no column "nope"
          SELECT §t.i FROM t AS a => there is no table "t" in FROM
          SELECT §id FROM t, u => column "id" is ambiguous
          SELECT 1 FROM t, §t => FROM has two tables named "t"; give one an alias
          SELECT 1 FROM t, u JOIN u v ON §t.id = v.id => table "t" is not part of this join, so its ON condition cannot use it
          SELECT 1 FROM t, u JOIN u v ON §i = v.id => column "i" does not exist in the tables of this join
          SELECT 1 FROM u JOIN u v ON §t.id = v.id, t => there is no table "t" in FROM
          SELECT 1 FROM §"mixed" => table "mixed" does not exist
          SELECT §"userid" FROM mixed => column "userid" does not exist
          SELECT §ab FROM mixed => column "ab" is ambiguous
          SELECT §* => SELECT * needs a table in FROM
          SELECT §i, count(*) FROM t => column "t.i" must be in GROUP BY or inside an aggregate
          SELECT §y FROM u GROUP BY id => column "u.y" must be in GROUP BY or inside an aggregate
          SELECT 1 FROM t HAVING §p => column "t.p" must be in GROUP BY or inside an aggregate
          SELECT §i FROM t ORDER BY count(*) => column "t.i" must be in GROUP BY or inside an aggregate
          SELECT 1 FROM t WHERE §sum(i) > 1 => an aggregate is not allowed in WHERE
          SELECT sum(§min(i)) FROM t => an aggregate is not allowed in another aggregate
          SELECT count(*) FROM t GROUP BY §1 => an aggregate is not allowed in GROUP BY
          SELECT §sum(*) FROM t => sum takes one expression
          SELECT i FROM t ORDER BY §2 => a constant in ORDER BY must be a position in the select list, from 1 to 1
          SELECT i FROM t GROUP BY §'i' => a constant in GROUP BY must be a position in the select list, from 1 to 1
          SELECT i a, s a FROM t ORDER BY §a => ORDER BY "a" is ambiguous
          SELECT (SELECT 1 LIMIT §i) FROM t => LIMIT needs a constant number
          SELECT 1 OFFSET §-1 => OFFSET must not be negative
          """)
  void names(String sql, String reason) {
    assertFails(sql, reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT i = §x FROM t => cannot compare integer with text
          SELECT x §+ 1 FROM t => cannot apply + to text and integer
          SELECT f §% 2 FROM t => cannot apply % to a double
          SELECT §-x FROM t => a sign needs a number, not text
          SELECT 1 FROM t WHERE §i => WHERE needs boolean, not integer
          SELECT §i LIKE '1' FROM t => LIKE needs text, not integer
          SELECT x LIKE 'a' ESCAPE §'ab' FROM t => ESCAPE needs a quoted character, or '' for none
          SELECT CASE WHEN p THEN i ELSE §x END FROM t => CASE cannot give both integer and text
          SELECT §avg(x) FROM t => avg needs a number, not text
          SELECT day§::int FROM t => cannot cast date to integer
          SELECT d = §'abc' FROM t => "abc" is not a valid number
          SELECT §123456789012345678901234567890123456789 => a number has at most 38 digits
          SELECT 1::§decimal(39) => a decimal has from 1 to 38 digits, and no more than those after the point
          """)
  void types(String sql, String reason) {
    assertFails(sql, reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT §(SELECT i, s FROM t) => a subquery that stands for a value must have one column
          SELECT 1 §IN (SELECT i, s FROM t) => cannot compare 1 values with 2
          SELECT 1 FROM t, (SELECT §i) a => column "i" does not exist
          SELECT 1 FROM t §FULL JOIN LATERAL (SELECT i) a ON true => a LATERAL item cannot read the other side of a FULL JOIN
          SELECT 1 FROM t JOIN u USING (§i) => the right side of the join has no column "i"
          SELECT 1 FROM t JOIN u USING (id, §id) => USING names "id" twice
          SELECT 1 §UNION SELECT 1, 2 => these rows have 2 columns, but the first have 1
          SELECT i FROM t §EXCEPT SELECT y FROM u => one column cannot hold both integer and text
          VALUES (1), (§2, 3) => these rows have 2 columns, but the first have 1
          WITH a AS (SELECT 1), §a AS (SELECT 2) SELECT 1 => WITH defines "a" twice
          WITH RECURSIVE §a AS (SELECT * FROM a) SELECT 1 => a recursive query must be a first part, UNION [ALL], and a last part that alone reads "a"
          SELECT DISTINCT i FROM t ORDER BY §s => with DISTINCT, the keys of ORDER BY must be in the select list
          SELECT §grouping(s) FROM t GROUP BY ROLLUP (i) => the arguments of GROUPING must be in GROUP BY
          SELECT §(SELECT s) FROM t GROUP BY i => column "t.s" must be in GROUP BY or inside an aggregate
          SELECT §i, (SELECT sum(t.i)) FROM t => column "t.i" must be in GROUP BY or inside an aggregate
          SELECT 1 FROM t WHERE (SELECT §sum(i)) > 1 => an aggregate is not allowed in WHERE
          SELECT 1 FROM t, LATERAL (SELECT §sum(i)) a => an aggregate is not allowed in FROM
          SELECT §rank() FROM t => rank needs OVER
          SELECT rank() OVER §w FROM t => window "w" does not exist
          SELECT 1 FROM t WHERE §rank() OVER () = 1 => a window function is not allowed in WHERE
          """)
  void analyticQueries(String sql, String reason) {
    assertFails(sql, reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"day < '2023-02-29'", "i     = '1.5'", "s     = '70000'", "f     = 1e999999999"})
  void aBadLiteralFailsWhereItStands(String condition) {
    assertThatThrownBy(() -> query("SELECT 1 FROM t WHERE\n" + condition))
        .isInstanceOf(SourceException.class)
        .hasMessageStartingWith("q:2:" + (condition.lastIndexOf(' ') + 2) + ": ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT 1 FROM t §SEMI JOIN u ON true => SEMI JOIN
          SELECT 1 FROM §public.t => a name qualified by a schema
          SELECT i FROM t ORDER BY i FETCH FIRST 1 ROW §WITH TIES => WITH TIES
          SELECT i FROM t §FOR UPDATE => a locking clause
          SELECT i BETWEEN §SYMMETRIC 2 AND 1 FROM t => BETWEEN SYMMETRIC
          SELECT at §AT TIME ZONE 'UTC' FROM t => AT TIME ZONE
          SELECT timestamp §with time zone '2020-01-01' => a type WITH TIME ZONE
          SELECT §E'a' => a string with the prefix E
          SELECT x::§json FROM t => the type json
          CREATE TABLE v (a int, CONSTRAINT c §CHECK (a > 1)) => CHECK
          CREATE TABLE v (a int REFERENCES t §ON DELETE CASCADE) => ON DELETE
          ALTER TABLE u ADD FOREIGN KEY (id) REFERENCES t §NOT VALID => NOT VALID
          ALTER TABLE u ADD §z int => ALTER TABLE ... ADD COLUMN
          ALTER TABLE u §DROP COLUMN y => ALTER TABLE ... DROP
          SELECT i FROM t ORDER BY §ALL => ORDER BY ALL
          SELECT i FROM t §QUALIFY rank() OVER () = 1 => QUALIFY
          SELECT §any_value(i ORDER BY s) FROM t => ORDER BY in any_value
          SELECT 1 FROM §unnest(1) => the table function unnest
          SELECT §(i, s) FROM t => a row as a value
          WITH a AS (§DELETE FROM t) SELECT 1 => DELETE as a common table
          TRUNCATE t§, u => TRUNCATE of several tables
          DELETE FROM t §RETURNING i => RETURNING
          """)
  void unsupportedSqlIsRefusedByName(String sql, String construct) {
    assertFails(sql, construct + " is not supported");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT at::§timestamp(0) FROM t => a cast to a timestamp of limited precision is not supported; cast to timestamp
          """)
  void aCastThatWouldCutItsValueIsNotIgnored(String sql, String reason) {
    assertFails(sql, reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          CREATE TABLE §T (a int) => table "t" already exists
          CREATE TABLE v (a int, §A int) => column "a" is declared twice
          CREATE TABLE v (a int, PRIMARY KEY (§b)) => table "v" has no column "b"
          CREATE TABLE v (a int, UNIQUE (a, §a)) => column "a" appears twice in a key
          ALTER TABLE t ADD §PRIMARY KEY (i) => table "t" already has a primary key
          CREATE TABLE v (a int REFERENCES §u) => table "u" has no primary key
          CREATE TABLE v (a int REFERENCES §t (i)) => table "t" has no key on i
          CREATE TABLE v (§a text REFERENCES t) => a column of type text cannot refer to one of type integer
          ALTER TABLE t ADD FOREIGN KEY (i, s) REFERENCES §t => a foreign key needs as many columns as the key that it refers to
          """)
  void definitions(String sql, String reason) {
    assertFails(sql, reason);
  }
}
