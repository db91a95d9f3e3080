CREATE TABLE t (id int PRIMARY KEY, a int, b int, x text);
CREATE TABLE u (a int, c int);
INSERT INTO t VALUES (1, 1, 10, 'p'), (2, 1, NULL, 'q'), (3, 2, 30, NULL), (4, NULL, 40, 'p'), (5, 3, 10, 'r');
INSERT INTO u VALUES (1, 10), (1, 10), (2, NULL), (4, 40), (NULL, 30);

-- Aggregates of an outer query
SELECT (SELECT sum(t.b)) FROM t;
SELECT a, (SELECT count(*) + max(t.b) FROM u WHERE u.a = t.a) FROM t GROUP BY a;
SELECT a FROM t GROUP BY a HAVING EXISTS (SELECT 1 FROM u WHERE c = min(t.b));
SELECT a, (SELECT (SELECT min(t.b) + min(u.c)) FROM u) FROM t GROUP BY a;
SELECT a, (SELECT max(t.b) FROM u ORDER BY 1 LIMIT 1) FROM t GROUP BY ROLLUP (a);

-- Subqueries in the conditions of outer joins
SELECT * FROM t FULL JOIN u ON EXISTS (SELECT 1 FROM u v WHERE v.a = t.a AND v.c = u.c);
SELECT * FROM t FULL JOIN u ON t.a = u.a AND t.b IN (SELECT c FROM u v WHERE v.a <= u.a);
SELECT * FROM t RIGHT JOIN u ON t.b = (SELECT max(c) FROM u v WHERE v.a BETWEEN t.a AND u.a);

-- Merged columns
SELECT a, id, c FROM t FULL JOIN u USING (a) FULL JOIN (VALUES (4), (7)) v (a) USING (a);
SELECT a, t.a, u.a FROM t NATURAL RIGHT JOIN u;
SELECT a, count(*) FROM t FULL JOIN u USING (a) GROUP BY a;
SELECT a, (SELECT count(*) FROM u v WHERE v.c > b) FROM t FULL JOIN u USING (a);
SELECT j.a, j.id, j.c FROM (t JOIN u USING (a)) j;
SELECT a, n FROM t FULL JOIN u USING (a), LATERAL (SELECT a + 1 AS n) l;

-- Rows
SELECT id, (a, b) IN (SELECT a, c FROM u WHERE a IS NOT NULL AND c IS NOT NULL) FROM t WHERE a + b > 0;
SELECT id, a > ALL (SELECT a FROM u WHERE c < b), a <> ANY (SELECT a FROM u WHERE c = b) FROM t;
SELECT id, (SELECT max(c) FROM u WHERE u.a = t.a) IN (SELECT b FROM t s WHERE s.id <> t.id) FROM t;

-- Grouping sets
SELECT a, x, grouping(a, x), sum(a), count(DISTINCT b) FROM t GROUP BY CUBE (a, x);
SELECT a, count(*) FROM t WHERE false GROUP BY GROUPING SETS ((), (a), ());
SELECT a + 1, rank() OVER (PARTITION BY grouping(a + 1) ORDER BY sum(b)) FROM t GROUP BY ROLLUP (a + 1);
SELECT a, (SELECT count(*) FROM u WHERE u.a = t.a) FROM t GROUP BY ROLLUP (a);
SELECT id, l.* FROM t, LATERAL (SELECT c, count(*) FROM u WHERE u.a = t.a GROUP BY ROLLUP (c)) l;
SELECT 1 AS k, count(*) FROM t GROUP BY ROLLUP (a), a;

-- Correlation through every operator
SELECT id, l.* FROM t LEFT JOIN LATERAL (SELECT c, 1 AS one FROM u WHERE u.a >= t.a ORDER BY c LIMIT 2 OFFSET 1) l ON true;
SELECT id, l.* FROM t, LATERAL (SELECT c FROM u EXCEPT ALL SELECT t.b) l;
SELECT id, l.* FROM t, LATERAL (SELECT t.a INTERSECT SELECT a FROM u) l;
SELECT id, l.* FROM t, LATERAL (SELECT DISTINCT t.a, sum(c + t.b) OVER (ORDER BY u.a) FROM u) l;
SELECT id, l.* FROM t, LATERAL (VALUES (a, x), (b, 'z')) l (v, w);
SELECT id, n FROM t, generate_series(1, a) s (n);
SELECT id, (WITH w AS (SELECT c FROM u WHERE u.a = t.a) SELECT count(*) FROM w, w v) FROM t;
SELECT id, (WITH RECURSIVE r (n) AS (SELECT a UNION ALL SELECT n + 1 FROM r WHERE n < id) SELECT sum(n) FROM r) FROM t;
SELECT id, (SELECT count(*) FROM (SELECT * FROM u WHERE c > b) p FULL JOIN (SELECT * FROM u WHERE u.a > t.a) q ON p.a = q.a) FROM t;
SELECT id, (SELECT count(*) FROM u GROUP BY t.a HAVING t.a > 1) FROM t;
SELECT id, sum((SELECT count(*) FROM u WHERE u.a = t.a)) OVER (ORDER BY (SELECT -t.id)) FROM t;
SELECT count(*) FILTER (WHERE a IN (SELECT a FROM u)), sum((SELECT max(c) FROM u WHERE c < b)) FROM t;
SELECT (SELECT max(c) FROM u WHERE u.a = t.a) AS k, count(*) FROM t GROUP BY 1;

-- Common tables and set operations
WITH t AS (SELECT a + 1 AS a FROM t) SELECT * FROM t, (WITH t AS (SELECT a * 2 AS d FROM t) SELECT max(d) FROM t) m;
WITH RECURSIVE r (n) AS (SELECT 1 UNION SELECT (n + a) % 7 FROM r, u) SELECT * FROM r;
WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n IN (SELECT a FROM u)), s AS (SELECT * FROM r) SELECT * FROM r, s;
SELECT a, a FROM t EXCEPT SELECT a, c FROM u;
SELECT a, a FROM t INTERSECT ALL SELECT a, a FROM u;
SELECT a FROM t UNION SELECT c FROM u UNION ALL SELECT a FROM u INTERSECT SELECT a FROM t ORDER BY 1 DESC NULLS LAST LIMIT 6;
SELECT * FROM (SELECT a, a AS d FROM t) s FULL JOIN (SELECT 1 AS one, a FROM u) v ON s.d = v.a;
SELECT DISTINCT ON (a) a, id FROM t ORDER BY a, b DESC NULLS LAST;

-- A typed constant that does not convert fails only where it is computed
SELECT CASE WHEN a > 9 THEN CAST('p'::text AS integer) ELSE a END FROM t;
SELECT CASE WHEN a > 9 THEN CAST(70000 AS smallint) END FROM t;
