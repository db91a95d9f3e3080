CREATE TABLE river (id integer PRIMARY KEY, name text NOT NULL, km integer);
CREATE TABLE gauge (id integer PRIMARY KEY, river integer NOT NULL REFERENCES river, km integer, tilt double precision);
CREATE TABLE reading (gauge integer NOT NULL REFERENCES gauge, day date NOT NULL, flow integer, PRIMARY KEY (gauge, day));
CREATE TABLE alert (gauge integer NOT NULL REFERENCES gauge, level integer);
CREATE TABLE permit (code integer UNIQUE, holder text);
CREATE TABLE link (source integer NOT NULL, target integer NOT NULL, cost integer);
CREATE INDEX link_by_source ON link (source, cost);
CREATE INDEX link_by_target ON link (target);
