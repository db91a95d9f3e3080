package dev.iguazu.stress.query;

import java.util.List;

/**
 * Queries in the shapes that some rules need and that chance seldom makes. Each gives two integers,
 * and its holes read the table {@code x}.
 */
final class RareShapes {
  static final List<ValueType> COLUMNS = List.of(ValueType.INTEGER, ValueType.INTEGER);

  static final Scope SCOPE =
      Scope.top(0)
          .reading(
              List.of(new Field("x.i0", ValueType.INTEGER), new Field("x.i1", ValueType.INTEGER)));

  static final List<Form> FORMS =
      Form.lines(
          """
          SELECT n, {count;max}(i0) OVER w FROM (SELECT i0, i1, rank() OVER (ORDER BY i1) n FROM TABLE) x WINDOW w AS (ORDER BY i1)
          SELECT $i, y.i1 FROM TABLE x JOIN (BRANCHES) y ON x.i0 = y.i{0;1}
          SELECT i1, {count(*);min($i);count($i) FILTER (WHERE $p)} FROM (BRANCHES) x GROUP BY 1
          SELECT x.i1, {count(*);max(y.i1);count(y.i0)} FROM TABLE x {;LEFT }JOIN (BRANCHES) y ON x.i0 {=;<=} y.i1 GROUP BY x.i1
          SELECT x.i0 % 2, count(DISTINCT $i) FROM TABLE x, TABLE y GROUP BY x.i0 % 2
          SELECT x.i1, w.i0 FROM TABLE x, TABLE y, TABLE z, TABLE w WHERE x.i0 = y.i{0;1} AND y.i0 = z.i{0;1} AND z.i0 = w.i1
          SELECT x.i0, w.i1 FROM (TABLE x JOIN TABLE y ON x.i0 = y.i0) JOIN (TABLE z JOIN TABLE w ON z.i1 = w.i1) ON y.i1 = z.i0
          SELECT x.i0, $i FROM TABLE x JOIN TABLE y USING (i0) JOIN TABLE z USING (i0) JOIN TABLE w ON w.i0 = z.i1
          SELECT any_value(#i), count({*;DISTINCT i0}) FROM TABLE x GROUP BY i1 HAVING min(#i) = max(#i)
          SELECT i0, count(*) OVER (ORDER BY DATE '2024-01-30' + CAST(i1 % 40 AS integer){; DESC} RANGE INTERVAL '{1 day;36 hours;1 month}' PRECEDING) FROM TABLE x
          SELECT x.i0, x.i1 FROM TABLE x ORDER BY i1{; DESC}, i0 {;LIMIT ALL }OFFSET {0;2}
          SELECT x.i0, $i FROM t0 x WHERE x.i0 NOT IN (SELECT y.i1 FROM TABLE y WHERE y.i1 {>;<>} @i)
          SELECT x.i0, n FROM TABLE x, generate_series(0, x.i1 % 3) s(n) WHERE $p
          SELECT x.i0, x.i1 FROM TABLE x LEFT JOIN TABLE y ON x.i1 = y.i{0;1} ORDER BY 1, 2 LIMIT {2;3 OFFSET 1}
          SELECT x.i0, (SELECT y.i1 FROM t0 y WHERE y.i0 = $i) FROM TABLE x
          SELECT x.i0, CASE WHEN (SELECT count(*) FROM t1 y WHERE y.i1 = #i) < 2 THEN (SELECT y.i0 FROM t1 y WHERE y.i1 = #i) END FROM TABLE x
          SELECT x.i0, (SELECT count(*) + max(x.i1) FROM TABLE y WHERE y.i1 = x.i0) FROM TABLE x GROUP BY x.i0
          SELECT {x.i0;z.i1}, {y.i1;$i} FROM TABLE x, TABLE y, TABLE z WHERE x.i1 = y.i0 AND y.i1 = z.i0 AND z.i1 = x.i0
          SELECT count(*), {min;count}($i) FROM TABLE x, TABLE y, TABLE z WHERE x.i1 = y.i1 AND y.i0 = z.i1{; AND z.i0 = x.i0}
          SELECT {min;max}(i0), max(i{0;1}) FROM TABLE x{; WHERE $p}
          SELECT x.i0, x.i1 FROM t0 x WHERE {i0 IN (1, 3);i0 = 2 OR i1 < 1;i0 > 0 AND i1 <= 2} ORDER BY i0{; DESC} LIMIT {1;2}
          SELECT x.i0, {count;max}(y.i1) FROM t0 x LEFT JOIN TABLE y ON x.i{0;1} = y.i1 % 4 GROUP BY x.i0
          SELECT x.i0, y.i1 FROM TABLE x JOIN TABLE y ON x.i0 = y.i1 WHERE x.i1 = @i AND y.i0 > @i OR $p AND y.i0 = @i
          """
              .replace(
                  "BRANCHES",
                  "SELECT i0, i1 FROM TABLE UNION ALL SELECT y.i1, z.i0 FROM TABLE y, TABLE z")
              .replace("TABLE", "t{0;1;2;3;4}"));

  private RareShapes() {}
}
