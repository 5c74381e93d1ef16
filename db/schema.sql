CREATE TABLE meta (
  name  TEXT PRIMARY KEY, -- next_id: the number that the next new object gets
  value NOT NULL
) WITHOUT ROWID;

CREATE TABLE objects (
  id           INTEGER PRIMARY KEY,
  type         INTEGER, -- 1 room, 2 thing, 3 player, 4 link, 5 script
  name         TEXT,
  owner        INTEGER,
  flags        INTEGER,
  home         INTEGER, -- or a room's drop-to; -1 none, -3 HOME
  destinations TEXT,    -- a link's, with spaces between; -3 HOME, -4 NIL
  pennies      INTEGER,
  created      INTEGER, -- Unix seconds, like modified and used
  modified     INTEGER,
  used         INTEGER,
  uses         INTEGER
);

CREATE TABLE places (
  id       INTEGER PRIMARY KEY,
  location INTEGER, -- a room's parent, a link's source, or where anything else is
  arrival  INTEGER  -- orders the objects in one location
);

CREATE TABLE properties (
  object  INTEGER,
  path    TEXT,
  kind    INTEGER, -- 1 text, 2 int, 3 float, 4 bool, 5 ref, 6 lock, 7 list, 8 table
  value,
  blessed INTEGER,
  PRIMARY KEY (object, path)
) WITHOUT ROWID;

CREATE TABLE passwords (
  player INTEGER PRIMARY KEY,
  hash   TEXT
);

CREATE TABLE records (
  kind  TEXT, -- state that is no object's property: settings, timers, bans, history
  key   TEXT,
  value TEXT,
  PRIMARY KEY (kind, key)
) WITHOUT ROWID;

CREATE VIEW object_list AS
SELECT o.id,
  CASE o.type WHEN 1 THEN 'room' WHEN 2 THEN 'thing' WHEN 3 THEN 'player' WHEN 4 THEN 'link' WHEN 5 THEN 'script' END AS type,
  o.name, owner.name AS owner, p.location, around.name AS location_name, o.destinations,
  datetime(o.created, 'unixepoch') AS created, datetime(o.used, 'unixepoch') AS used
FROM objects o
LEFT JOIN places p ON p.id = o.id
LEFT JOIN objects owner ON owner.id = o.owner
LEFT JOIN objects around ON around.id = p.location;

CREATE VIEW property_list AS
SELECT p.object, o.name, p.path,
  CASE p.kind WHEN 1 THEN 'text' WHEN 2 THEN 'int' WHEN 3 THEN 'float' WHEN 4 THEN 'bool' WHEN 5 THEN 'ref'
    WHEN 6 THEN 'lock' WHEN 7 THEN 'list' WHEN 8 THEN 'table' END AS kind,
  p.value
FROM properties p
LEFT JOIN objects o ON o.id = p.object;
