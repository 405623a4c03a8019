BEGIN TRANSACTION;
CREATE TABLE analysis_clusters (
	analysis VARCHAR(255) NOT NULL, 
	number INTEGER NOT NULL, 
	site VARCHAR(190), 
	name TEXT, 
	pages BIGINT, 
	terms TEXT, 
	typical_title TEXT, 
	typical_url TEXT, 
	PRIMARY KEY (analysis, number)
);
CREATE TABLE analysis_groups (
	analysis VARCHAR(255) NOT NULL, 
	number INTEGER NOT NULL, 
	site VARCHAR(190), 
	template VARCHAR(190), 
	measure VARCHAR(190), 
	field VARCHAR(190), 
	value TEXT, 
	records BIGINT, 
	median DOUBLE, 
	PRIMARY KEY (analysis, number)
);
CREATE TABLE analysis_labels (
	analysis VARCHAR(255) NOT NULL, 
	number INTEGER NOT NULL, 
	site VARCHAR(190), 
	label TEXT, 
	given BIGINT, 
	predicted BIGINT, 
	tested_precision DOUBLE, 
	tested_recall DOUBLE, 
	terms TEXT, 
	PRIMARY KEY (analysis, number)
);
CREATE TABLE analysis_pages (
	page_id BIGINT NOT NULL, 
	site VARCHAR(190), 
	url TEXT, 
	analysis VARCHAR(255), 
	cluster INTEGER, 
	cluster_name TEXT, 
	label TEXT, 
	label_source VARCHAR(190), 
	confidence DOUBLE, 
	PRIMARY KEY (page_id)
);
CREATE TABLE analysis_rules (
	analysis VARCHAR(255) NOT NULL, 
	number INTEGER NOT NULL, 
	site VARCHAR(190), 
	template VARCHAR(190), 
	antecedent TEXT, 
	consequent TEXT, 
	matches BIGINT, 
	support DOUBLE, 
	confidence DOUBLE, 
	lift DOUBLE, 
	PRIMARY KEY (analysis, number)
);
CREATE TABLE analysis_runs (
	analysis VARCHAR(255) NOT NULL, 
	number INTEGER NOT NULL, 
	site VARCHAR(190), 
	as_of DATE, 
	pages BIGINT, 
	records BIGINT, 
	accuracy DOUBLE, 
	findings TEXT, 
	PRIMARY KEY (analysis, number)
);
CREATE TABLE analysis_series (
	analysis VARCHAR(255) NOT NULL, 
	number INTEGER NOT NULL, 
	site VARCHAR(190), 
	trend INTEGER, 
	starts_on DATE, 
	observed DOUBLE, 
	forecast DOUBLE, 
	error DOUBLE, 
	PRIMARY KEY (analysis, number)
);
CREATE TABLE analysis_shifts (
	analysis VARCHAR(255) NOT NULL, 
	number INTEGER NOT NULL, 
	site VARCHAR(190), 
	template VARCHAR(190), 
	field VARCHAR(190), 
	value TEXT, 
	since DATE, 
	share_before DOUBLE, 
	share_since DOUBLE, 
	PRIMARY KEY (analysis, number)
);
CREATE TABLE analysis_trends (
	analysis VARCHAR(255) NOT NULL, 
	number INTEGER NOT NULL, 
	site VARCHAR(190), 
	template VARCHAR(190), 
	measure VARCHAR(190), 
	field VARCHAR(190), 
	value TEXT, 
	unit VARCHAR(190), 
	direction VARCHAR(190), 
	slope DOUBLE, 
	method VARCHAR(190), 
	PRIMARY KEY (analysis, number)
);
CREATE TABLE captures (
	run_id BIGINT NOT NULL, 
	page_id BIGINT NOT NULL, 
	site VARCHAR(190), 
	url TEXT, 
	host TEXT, 
	role VARCHAR(190), 
	fetched_at DATETIME, 
	status INTEGER, 
	content_type VARCHAR(190), 
	size BIGINT, 
	unchanged BOOLEAN, 
	error TEXT, 
	advice TEXT, 
	capture TEXT, 
	PRIMARY KEY (run_id, page_id)
);
INSERT INTO "captures" VALUES(1,2209718775501224447,'s','http://127.0.0.1:8191/robots.txt','127.0.0.1:8191','robots','2027-01-02 16:15:52.039843',404,'text/html',335,0,NULL,NULL,'warc/s/20270102161551-b163ed1d1057-00000.warc.gz#301');
INSERT INTO "captures" VALUES(1,9205153012521034382,'s','http://127.0.0.1:8191/','127.0.0.1:8191','page','2027-01-02 16:15:52.065039',200,'text/html',99,0,NULL,NULL,'warc/s/20270102161551-b163ed1d1057-00000.warc.gz#1328');
CREATE TABLE changes (
	id INTEGER NOT NULL, 
	run_id BIGINT, 
	record_id BIGINT, 
	site VARCHAR(190), 
	template VARCHAR(190), 
	url TEXT, 
	kind VARCHAR(190), 
	seen_at DATETIME, 
	field VARCHAR(190), 
	old_value TEXT, 
	new_value TEXT, 
	old_capture TEXT, 
	capture TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "changes" VALUES(1,1,8395586061697263162,'s','jobs','http://127.0.0.1:8191/','new','2027-01-02 16:15:52.065039',NULL,NULL,NULL,NULL,'warc/s/20270102161551-b163ed1d1057-00000.warc.gz#1328');
CREATE TABLE pages (
	id BIGINT NOT NULL, 
	site VARCHAR(190), 
	url TEXT, 
	status INTEGER, 
	kind VARCHAR(190), 
	title TEXT, 
	published VARCHAR(190), 
	author TEXT, 
	language VARCHAR(190), 
	summary TEXT, 
	keywords TEXT, 
	categories TEXT, 
	duplicate_of TEXT, 
	content_type VARCHAR(190), 
	redirect TEXT, 
	linked_from TEXT, 
	error TEXT, 
	fetched_at DATETIME, 
	capture TEXT, 
	text TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "pages" VALUES(9205153012521034382,'s','http://127.0.0.1:8191/',200,'content','面包师',NULL,NULL,'zh','负责门店面包的制作。','["面包师","门店面包","制作"]',NULL,NULL,'text/html',NULL,NULL,NULL,'2027-01-02 16:15:52.065039','warc/s/20270102161551-b163ed1d1057-00000.warc.gz#1328','8k-12k
负责门店面包的制作。');
CREATE TABLE records (
	id BIGINT NOT NULL, 
	site VARCHAR(190), 
	template VARCHAR(190), 
	url TEXT, 
	first_seen DATETIME, 
	last_seen DATETIME, 
	gone_at DATETIME, 
	duplicate_of TEXT, 
	capture TEXT, 
	run_id BIGINT, 
	version VARCHAR(190), 
	fingerprint BIGINT, 
	shown JSON, 
	typed JSON, 
	sources JSON, 
	PRIMARY KEY (id)
);
INSERT INTO "records" VALUES(8395586061697263162,'s','jobs','http://127.0.0.1:8191/','2027-01-02 16:15:52.065039','2027-01-02 16:15:52.065039',NULL,NULL,'warc/s/20270102161551-b163ed1d1057-00000.warc.gz#1328',1,'15db300162773460',NULL,'{"title":"面包师","salary":"8k-12k"}','{"title":"面包师","salary":"8k-12k","salary_min":8000.0,"salary_max":12000.0,"salary_currency":null,"salary_period":null}','{"page":{"url":"http://127.0.0.1:8191/","capture":"warc/s/20270102161551-b163ed1d1057-00000.warc.gz#1328","time":"2027-01-02T16:15:52.065039Z","reader":"-7a89ddfaded8d1c 1b364f8625147677","fields":["title","salary"]}}');
CREATE TABLE runs (
	id INTEGER NOT NULL, 
	site VARCHAR(190), 
	source VARCHAR(190), 
	state VARCHAR(190), 
	outcome VARCHAR(190), 
	problem TEXT, 
	started_at DATETIME, 
	active_at DATETIME, 
	finished_at DATETIME, 
	pages BIGINT, 
	bytes BIGINT, 
	mined BIGINT, 
	seeds JSON, 
	joined JSON, 
	left_out JSON, 
	resumed BOOLEAN, 
	reach JSON, 
	rules_version VARCHAR(190), 
	team VARCHAR(190), 
	finisher VARCHAR(190), 
	PRIMARY KEY (id)
);
INSERT INTO "runs" VALUES(1,'s','live','finished','complete',NULL,'2027-01-02 16:15:51.876231','2027-01-02 16:15:53.551016','2027-01-02 16:15:53.822892',1,434,1,'["http://127.0.0.1:8191/"]','[]','{"reasons":{},"prefixes":{}}',NULL,'{"seeds":["http://127.0.0.1:8191/"],"include":[],"exclude":[],"max_depth":100000,"logged_in":false,"until":"2027-01-02T16:15:52.065039Z","is_whole":true}','-7a89ddfaded8d1c','b163ed1d1057','b163ed1d1057');
CREATE TABLE webmine_documents (
	page_id BIGINT NOT NULL, 
	site VARCHAR(190), 
	mined_with VARCHAR(190), 
	captured_at DATETIME, 
	edited BOOLEAN, 
	summarized BOOLEAN, 
	fingerprint BLOB, 
	raw BLOB, 
	refined BLOB, 
	PRIMARY KEY (page_id)
);
INSERT INTO "webmine_documents" VALUES(9205153012521034382,'s','-7a89ddfaded8d1c 1b364f8625147677 sha1:EEBGZU3VJXQNR5NSX6WVQRBNYJCQMUEW','2027-01-02 16:15:52.065039',0,1,X'CECECECECECECECECECECE3C3C3C3CD00B666565656566FEFEFEFEFEFEFEB7B7B7B7B7B7B7B73737373737373737EDEDEDEDEDF7F7F7F7DBF63E7429CECECECE',X'7B227469746C65223A22E99DA2E58C85E5B888222C226C616E6775616765223A227A68222C22626C6F636B73223A5B5B22706172616772617068222C22386B2D31326B222C6E756C6C5D2C5B22706172616772617068222C22E8B49FE8B4A3E997A8E5BA97E99DA2E58C85E79A84E588B6E4BD9CE38082222C6E756C6C5D5D2C2273686F77735F7469746C65223A747275652C226C61796F7574223A313339393734333838377D',NULL);
CREATE TABLE webmine_frontier (
	id INTEGER NOT NULL, 
	run_id BIGINT, 
	page_id BIGINT, 
	state SMALLINT, 
	host VARCHAR(190), 
	priority SMALLINT, 
	worker VARCHAR(190), 
	reason VARCHAR(190), 
	url TEXT, 
	hops VARCHAR(190), 
	depth INTEGER, 
	via TEXT, 
	embed BOOLEAN, 
	reach SMALLINT, 
	chain BIGINT, 
	growth SMALLINT, 
	bounces SMALLINT, 
	source TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "webmine_frontier" VALUES(1,1,9205153012521034382,2,'127.0.0.1:8191',0,'b163ed1d1057',NULL,'http://127.0.0.1:8191/','',0,NULL,0,0,NULL,0,0,NULL);
CREATE TABLE webmine_hosts (
	host VARCHAR(190) NOT NULL, 
	worker VARCHAR(190), 
	free_at DATETIME, 
	PRIMARY KEY (host)
);
INSERT INTO "webmine_hosts" VALUES('127.0.0.1:8191',NULL,'2027-01-02 16:15:53.551549');
CREATE TABLE webmine_observations (
	page_id BIGINT NOT NULL, 
	template VARCHAR(190) NOT NULL, 
	kind VARCHAR(190) NOT NULL, 
	ordinal INTEGER NOT NULL, 
	site VARCHAR(190), 
	state SMALLINT, 
	record_id BIGINT, 
	url TEXT, 
	page_url TEXT, 
	version VARCHAR(190), 
	reader VARCHAR(190), 
	capture TEXT, 
	captured_at DATETIME, 
	first_seen DATETIME, 
	seen_at DATETIME, 
	shown JSON, 
	PRIMARY KEY (page_id, template, kind, ordinal)
);
INSERT INTO "webmine_observations" VALUES(9205153012521034382,'jobs','page',0,'s',1,8395586061697263162,'http://127.0.0.1:8191/','http://127.0.0.1:8191/','15db300162773460','-7a89ddfaded8d1c 1b364f8625147677','warc/s/20270102161551-b163ed1d1057-00000.warc.gz#1328','2027-01-02 16:15:52.065039','2027-01-02 16:15:52.065039','2027-01-02 16:15:52.065039','{"title":"面包师","salary":"8k-12k"}');
CREATE TABLE webmine_open_warcs (
	id BIGINT NOT NULL, 
	name TEXT, 
	worker VARCHAR(190), 
	length BIGINT, 
	PRIMARY KEY (id)
);
CREATE TABLE webmine_search_entries (
	id BIGINT NOT NULL, 
	item_id BIGINT, 
	is_record BOOLEAN, 
	PRIMARY KEY (id)
);
CREATE TABLE webmine_sites (
	site VARCHAR(190) NOT NULL, 
	options JSON, 
	is_demo BOOLEAN, 
	refined VARCHAR(190), 
	PRIMARY KEY (site)
);
INSERT INTO "webmine_sites" VALUES('s','{"seeds":["http://127.0.0.1:8191/"],"delay":0.0}',0,'1 None');
CREATE TABLE webmine_templates (
	site VARCHAR(190) NOT NULL, 
	name VARCHAR(190) NOT NULL, 
	fields JSON, 
	selectors JSON, 
	version VARCHAR(190), 
	judged VARCHAR(190), 
	news_since DATETIME, 
	sound_at DATETIME, 
	drift JSON, 
	PRIMARY KEY (site, name)
);
INSERT INTO "webmine_templates" VALUES('s','jobs','[["title","text"],["salary","money"]]','{"title":"39a518bfe8a6358c","salary":"3204a768c8212c16"}','15db300162773460','15db300162773460',NULL,'2027-01-02 16:15:53.767928','[]');
CREATE TABLE webmine_unindexed (
	id BIGINT NOT NULL, 
	is_record BOOLEAN, 
	PRIMARY KEY (id)
);
INSERT INTO "webmine_unindexed" VALUES(9205153012521034382,0);
INSERT INTO "webmine_unindexed" VALUES(8395586061697263162,1);
CREATE TABLE webmine_urls (
	page_id BIGINT NOT NULL, 
	site VARCHAR(190), 
	capture TEXT, 
	record_id TEXT, 
	digest VARCHAR(190), 
	captured_at DATETIME, 
	seen_at DATETIME, 
	first_seen DATETIME, 
	etag TEXT, 
	modified TEXT, 
	barren BOOLEAN, 
	is_page BOOLEAN, 
	links BLOB, 
	PRIMARY KEY (page_id)
);
INSERT INTO "webmine_urls" VALUES(9205153012521034382,'s','warc/s/20270102161551-b163ed1d1057-00000.warc.gz#1328','<urn:uuid:dec1b109-beac-4c85-9659-4613062791ed>','sha1:EEBGZU3VJXQNR5NSX6WVQRBNYJCQMUEW','2027-01-02 16:15:52.065039','2027-01-02 16:15:52.065039','2027-01-02 16:15:52.065039',NULL,'Sat, 02 Jan 2027 16:15:43 GMT',0,1,X'');
CREATE TABLE webmine_version (
	version INTEGER NOT NULL, 
	PRIMARY KEY (version)
);
INSERT INTO "webmine_version" VALUES(1);
CREATE TABLE webmine_withdrawn (
	id BIGINT NOT NULL, 
	site VARCHAR(190), 
	template VARCHAR(190), 
	url TEXT, 
	first_seen DATETIME, 
	last_seen DATETIME, 
	gone_at DATETIME, 
	duplicate_of TEXT, 
	capture TEXT, 
	run_id BIGINT, 
	version VARCHAR(190), 
	fingerprint BIGINT, 
	shown JSON, 
	typed JSON, 
	sources JSON, 
	PRIMARY KEY (id)
);
CREATE TABLE webmine_workers (
	id VARCHAR(190) NOT NULL, 
	team VARCHAR(190), 
	machine VARCHAR(190), 
	folder TEXT, 
	seen_at DATETIME, 
	PRIMARY KEY (id)
);
CREATE INDEX webmine_runs_by_site ON runs (site, id);
CREATE INDEX webmine_pages_by_site ON pages (site, id);
CREATE INDEX webmine_pages_by_url ON pages (url, site);
CREATE INDEX webmine_documents_by_site ON webmine_documents (site, page_id);
CREATE INDEX webmine_observations_by_record ON webmine_observations (record_id);
CREATE INDEX webmine_observations_by_state ON webmine_observations (site, template, state, record_id);
CREATE INDEX webmine_records_by_template ON records (template, site, id, gone_at);
CREATE INDEX webmine_records_by_fingerprint ON records (fingerprint, site);
CREATE INDEX webmine_records_duplicated ON records (id) WHERE duplicate_of IS NOT NULL;
CREATE INDEX webmine_records_by_url ON records (url, template, site);
CREATE INDEX webmine_changes_by_record ON changes (record_id);
CREATE INDEX webmine_changes_by_time ON changes (seen_at);
CREATE INDEX webmine_changes_by_run ON changes (run_id);
CREATE INDEX webmine_search_entries_by_item ON webmine_search_entries (item_id);
CREATE INDEX webmine_frontier_in_order ON webmine_frontier (run_id, state, host, priority, id);
CREATE UNIQUE INDEX webmine_frontier_by_page ON webmine_frontier (run_id, page_id);
CREATE INDEX webmine_analysis_pages_by_analysis ON analysis_pages (analysis);
CREATE VIEW jobs AS SELECT site, url, CAST(json_extract(typed, '$."title"') AS TEXT) AS title, CAST(json_extract(typed, '$."salary"') AS TEXT) AS salary, CAST(json_extract(typed, '$."salary_min"') AS NUMERIC) AS salary_min, CAST(json_extract(typed, '$."salary_max"') AS NUMERIC) AS salary_max, CAST(json_extract(typed, '$."salary_currency"') AS TEXT) AS salary_currency, CAST(json_extract(typed, '$."salary_period"') AS TEXT) AS salary_period, first_seen, last_seen, gone_at, duplicate_of FROM records WHERE template = 'jobs';
COMMIT;
