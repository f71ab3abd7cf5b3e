-- A database as the first release wrote it. Never change this: every release must open it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE events (
	table_id VARCHAR(24) NOT NULL,
	number INTEGER NOT NULL,
	kind VARCHAR(16) NOT NULL,
	seat INTEGER,
	kept INTEGER NOT NULL,
	texts TEXT NOT NULL,
	PRIMARY KEY (table_id, number),
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "events" VALUES('b0c6e557af208b228e1fc84a',0,'start',NULL,0,'["draw OY","draw BO","draw YP","draw RY","draw GY","draw GY","draw GY","draw GO","draw RB","draw YP","draw OO","draw GO","draw BO","draw BY","draw GP","draw GP","draw RG","draw OY"]');
INSERT INTO "events" VALUES('b0c6e557af208b228e1fc84a',1,'move',0,0,'["place O:d8 Y:c9","draw RB"]');
INSERT INTO "events" VALUES('b0c6e557af208b228e1fc84a',2,'move',1,1,'["place G:m4 Y:l4","draw GP"]');
INSERT INTO "events" VALUES('b0c6e557af208b228e1fc84a',3,'move',2,2,'["place B:g14 O:g13","draw OY"]');
INSERT INTO "events" VALUES('b0c6e557af208b228e1fc84a',4,'move',0,3,'["place Y:c14 P:d14","draw BY"]');
INSERT INTO "events" VALUES('b0c6e557af208b228e1fc84a',5,'undo',0,3,'[]');
INSERT INTO "events" VALUES('b0c6e557af208b228e1fc84a',6,'move',0,3,'["place B:f13 O:f14","draw BP"]');
INSERT INTO "events" VALUES('b9b7387f1250904bb018171a',0,'start',NULL,0,'["inventor b","inventor c","inventor e","deal a","deal d"]');
INSERT INTO "events" VALUES('b9b7387f1250904bb018171a',1,'move',0,0,'["take GG"]');
INSERT INTO "events" VALUES('b9b7387f1250904bb018171a',2,'move',1,1,'["take BB"]');
INSERT INTO "events" VALUES('b9b7387f1250904bb018171a',3,'move',2,2,'["take RBGY"]');
INSERT INTO "events" VALUES('b9b7387f1250904bb018171a',4,'move',0,3,'["take RBGY"]');
INSERT INTO "events" VALUES('b9b7387f1250904bb018171a',5,'undo',0,3,'[]');
INSERT INTO "events" VALUES('b9b7387f1250904bb018171a',6,'move',0,3,'["take BB"]');
CREATE TABLE presence (
	process VARCHAR(24) NOT NULL,
	seen DOUBLE NOT NULL,
	seats TEXT NOT NULL,
	PRIMARY KEY (process)
);
CREATE TABLE table_options (
	table_id VARCHAR(24) NOT NULL,
	options TEXT NOT NULL,
	PRIMARY KEY (table_id),
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "table_options" VALUES('b0c6e557af208b228e1fc84a','{"rules":"published","winner":"lowest","must_score":false,"two_tiles":false,"teams":false}');
INSERT INTO "table_options" VALUES('b9b7387f1250904bb018171a','{"cards":[{"id":"a","level":"1","colour":"red","red":"1"},{"id":"d","level":"2","colour":"red","red":"9"},{"id":"b","level":"inventor"},{"id":"c","level":"inventor"},{"id":"e","level":"inventor"}],"target":16,"start":"rising","start_black":true,"chain":"endless"}');
CREATE TABLE tables (
	id VARCHAR(24) NOT NULL,
	game VARCHAR(40) NOT NULL,
	version INTEGER NOT NULL,
	number INTEGER NOT NULL,
	moves INTEGER NOT NULL,
	to_move INTEGER,
	bot_to_move BOOLEAN NOT NULL,
	scores TEXT NOT NULL,
	ranks TEXT NOT NULL,
	created DOUBLE NOT NULL,
	changed DOUBLE NOT NULL,
	seating TEXT NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('b0c6e557af208b228e1fc84a','ingenious',25,6,4,1,0,'[0,0,0]','null',1.7981722998126657009e+09,1.79817230102826786045e+09,'{"seats":[{"person":true,"place":0,"bot":null,"name":"Zoë","token":"6c02cf2083469e72758a38be0b7c6eabe9bc58580774daf6b2cf4b6ea1469722","link":null,"replaced":false,"allows_hints":true},{"person":true,"place":1,"bot":null,"name":"علی","token":"0fb2f1196341652fb35fc800c54ce4d4ad4db18e1e1ae86100f05add9aee7d8f","link":"f03d9513cd7025724367c5982ef4625d99e9220aa9811bcad7a02ac8f232dbfe","replaced":false,"allows_hints":true},{"person":false,"place":2,"bot":"greedy","name":"","token":null,"link":null,"replaced":false,"allows_hints":false}],"invite":"9cd5fb4c090a694da1d9f6843f4615ed1b7b4c6d820940c4786d74586a394058","owner":"6c41c3e9640fc872ea0a0048693b0ddfe58a5636ed2ca0856ff5fdfc6f809a99","proposal":{"id":24,"kind":"undo","by":0,"made":1798172301.189145,"waiting":[1],"seat":null,"bot":null},"notices":[{"id":3,"kind":"joined","seat":0,"by":0,"moves":0},{"id":6,"kind":"joined","seat":1,"by":1,"moves":0},{"id":15,"kind":"undone","seat":0,"by":0,"moves":3},{"id":20,"kind":"hints_agreed","seat":0,"by":0,"moves":3},{"id":23,"kind":"link_issued","seat":1,"by":1,"moves":4}],"rematch":null}');
INSERT INTO "tables" VALUES('b9b7387f1250904bb018171a','gizmos',25,6,4,1,0,'[0,0,0]','null',1.79817230274916696553e+09,1.79817230335924744611e+09,'{"seats":[{"person":true,"place":0,"bot":null,"name":"Zoë","token":"6c02cf2083469e72758a38be0b7c6eabe9bc58580774daf6b2cf4b6ea1469722","link":null,"replaced":false,"allows_hints":true},{"person":true,"place":1,"bot":null,"name":"علی","token":"4661cafcc6fcb9cf773aeda98e1a198ecc643733917edc94edbad883ab76949c","link":"3f6102fe33fcdbccd8fb0b1f5d1790ac3236f5f1c21e7f8f8619144d6644002e","replaced":false,"allows_hints":true},{"person":false,"place":2,"bot":"greedy","name":"","token":null,"link":null,"replaced":false,"allows_hints":false}],"invite":"8920dedb29ed0f27f5c7dc028eff0dfb6cb5236c4e02b883d2a07664a9b00884","owner":"1d7474d5908efef0085deeca76a38d696239ee521d3e032c6c460dea9e2aa42f","proposal":{"id":24,"kind":"undo","by":0,"made":1798172303.4236917,"waiting":[1],"seat":null,"bot":null},"notices":[{"id":3,"kind":"joined","seat":0,"by":0,"moves":0},{"id":6,"kind":"joined","seat":1,"by":1,"moves":0},{"id":15,"kind":"undone","seat":0,"by":0,"moves":3},{"id":20,"kind":"hints_agreed","seat":0,"by":0,"moves":3},{"id":23,"kind":"link_issued","seat":1,"by":1,"moves":4}],"rematch":null}');
CREATE INDEX bots_to_move ON tables (id) WHERE bot_to_move IS 1;
COMMIT;
