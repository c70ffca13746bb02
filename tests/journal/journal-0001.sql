-- A loan call, cut off after its handoff, as the first version stored it. Never edit this.
BEGIN TRANSACTION;
CREATE TABLE onevoice_calls (
	id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	facts TEXT NOT NULL, 
	started_at DOUBLE NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	waited DOUBLE NOT NULL, 
	turns BIGINT NOT NULL, 
	tools BIGINT NOT NULL, 
	failures BIGINT NOT NULL, 
	repairs BIGINT NOT NULL, 
	handoffs BIGINT NOT NULL, 
	resumes BIGINT NOT NULL, 
	answers BIGINT NOT NULL, 
	input_tokens BIGINT NOT NULL, 
	output_tokens BIGINT NOT NULL, 
	continues TEXT, 
	caller_number TEXT, 
	end_reason TEXT, 
	ended_at DOUBLE, 
	cost DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "onevoice_calls" VALUES('call_8885d5bb','loan','e69f58e4cb210a80da89093e16d35c5d','["verified","confirmed"]',1.79878500554128050803e+09,3.33347850055412788395e+10,2.23072767257690429687e-01,3,3,0,0,1,0,3,17438,125,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE onevoice_entries (
	call_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	turn INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (call_id, seq), 
	FOREIGN KEY(call_id) REFERENCES onevoice_calls (id) ON DELETE CASCADE
);
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',0,1.79878500565162730215e+09,0,'handoff','','{"id":"item_bd6de9feeb83","old_agent_id":null,"new_agent_id":"loan","reason":"start"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',1,1.79878500581675195698e+09,0,'item','','{"id":"e2935072abc0728a7268_2","role":"system","text":"Say: \"Hello, this is Harbor Lending, about your loan application. To begin, what is your date of birth?\"","under":[],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',2,1.79878500581779217715e+09,0,'item','loan','{"id":"e2935072abc0728a7268_3","role":"system","text":"","under":[],"interrupted":false,"lasting":true,"reference":"general.md","type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',3,1.79878500588339447973e+09,0,'speech','loan','{"id":"item_46196d85765911d61fe9","purpose":"reply"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',4,1.7987850058871195316e+09,0,'response','loan','{"id":"resp_efd8cf8811555496f1e1","purpose":"reply","status":"completed","reason":null,"asked_at":1798785005.8177922,"first_output_at":1798785005.8833945,"calls":0,"usage":{"total_tokens":1432,"input_tokens":1404,"output_tokens":28,"input_token_details":{"text_tokens":1404,"audio_tokens":0,"cached_tokens":0,"cached_tokens_details":{"text_tokens":0,"audio_tokens":0}},"output_token_details":{"text_tokens":25,"audio_tokens":3},"model":"gpt-realtime"},"cost":null}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',5,1.79878500605231976504e+09,0,'item','loan','{"id":"item_46196d85765911d61fe9","role":"assistant","text":"Hello, this is Harbor Lending, about your loan application. To begin, what is your date of birth?","under":[],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',6,1.79878500608048081397e+09,0,'item','loan','{"id":"item_cf90f714cce4c6c9e60c","role":"user","text":"","under":[],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',7,1.79878500608048081397e+09,1,'turn','loan','{"source":"voice","spoke_at":1798785006.079674}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',8,1.79878500608155536652e+09,1,'item','loan','{"id":"item_cf90f714cce4c6c9e60c","role":"user","text":"[withheld]","under":[],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',9,1.79878500609138226506e+09,1,'item','loan','{"id":"item_71bcd82231d1912b53d2","call_id":"call_0e32d914bb4651d992b8","name":"verify_identity","arguments":"{\"date_of_birth\": \"[withheld]\"}","under":[],"type":"call"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',10,1.79878500609138226506e+09,1,'tool_started','loan','{"id":"call_0e32d914bb4651d992b8","name":"verify_identity","arguments":{"date_of_birth":"[withheld]"},"key":"e2935072abc0728a7268_5","write":true,"secret":true,"queued_at":1798785006.0913823}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',11,1.79878500609639620775e+09,1,'response','loan','{"id":"resp_986ded5145a59ab827e8","purpose":"reply","status":"completed","reason":null,"asked_at":1798785006.0804808,"first_output_at":1798785006.0913823,"calls":1,"usage":{"total_tokens":1469,"input_tokens":1453,"output_tokens":16,"input_token_details":{"text_tokens":1435,"audio_tokens":18,"cached_tokens":1432,"cached_tokens_details":{"text_tokens":1429,"audio_tokens":3}},"output_token_details":{"text_tokens":16,"audio_tokens":0},"model":"gpt-realtime"},"cost":null}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',12,1.79878500611009979246e+09,1,'tool_ended','loan','{"id":"call_0e32d914bb4651d992b8","name":"verify_identity","outcome":"done","output":"Thank you, that is verified.","seconds":0.018717527389526367}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',13,1.79878500611009979246e+09,1,'item','loan','{"id":"e2935072abc0728a7268_7","call_id":"call_0e32d914bb4651d992b8","name":"verify_identity","text":"Thank you, that is verified.","under":[],"failed":false,"type":"output"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',14,1.79878500611009979246e+09,1,'fact','loan','{"name":"verified","holds":true}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',15,1.79878500611009979246e+09,1,'item','loan','{"id":"e2935072abc0728a7268_8","role":"system","text":"","under":["verified"],"interrupted":false,"lasting":true,"reference":"terms.md","type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',16,1.79878500611009979246e+09,1,'item','loan','{"id":"e2935072abc0728a7268_9","role":"system","text":"Nothing here is confirmed yet. First deal with whatever else the caller asked; if they asked for a change, call the tool for it instead of speaking. End your reply with these details, and wait for the answer.\nSay: \"To confirm: A loan of 12000 dollars over 36 months. Is that correct?\"","under":["verified"],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',17,1.79878500611766219139e+09,1,'speech','loan','{"id":"item_d60b623ab30762a32a19","purpose":"reply"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',18,1.7987850061313271523e+09,1,'response','loan','{"id":"resp_2a9bcf7eddaf5a83d822","purpose":"reply","status":"completed","reason":null,"asked_at":1798785006.1100998,"first_output_at":1798785006.1176622,"calls":0,"usage":{"total_tokens":1698,"input_tokens":1675,"output_tokens":23,"input_token_details":{"text_tokens":1657,"audio_tokens":18,"cached_tokens":1469,"cached_tokens_details":{"text_tokens":1451,"audio_tokens":18}},"output_token_details":{"text_tokens":20,"audio_tokens":3},"model":"gpt-realtime"},"cost":null}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',19,1798785006.30744,1,'item','loan','{"id":"item_d60b623ab30762a32a19","role":"assistant","text":"Thank you. To confirm: A loan of 12000 dollars over 36 months. Is that correct?","under":["verified"],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',20,1798785006.30744,1,'answered','loan','{"latency":0.03718137741088867,"responses":2}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',21,1.79878500633633232113e+09,1,'item','loan','{"id":"item_f108670a20a6f8be6bf5","role":"user","text":"","under":["verified"],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',22,1.79878500633633232113e+09,2,'turn','loan','{"source":"voice","spoke_at":1798785006.3354912}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',23,1.79878500634456896774e+09,2,'item','loan','{"id":"item_f108670a20a6f8be6bf5","role":"user","text":"Make it 48 months","under":["verified"],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',24,1.79878500634559726715e+09,2,'item','loan','{"id":"item_b3fa5a8011b4605a0df8","call_id":"call_23fbf8d3e3ebde1b5d9b","name":"record_answer","arguments":"{\"verdict\": \"no\", \"also\": \"\"}","under":["verified"],"type":"call"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',25,1.79878500634559726715e+09,2,'item','loan','{"id":"e2935072abc0728a7268_12","call_id":"call_23fbf8d3e3ebde1b5d9b","name":"record_answer","text":"Note: recorded.","under":["verified"],"failed":false,"type":"output"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',26,1.79878500634559726715e+09,2,'consent','loan','{"subject":"confirmed","decision":"no","read":"A loan of 12000 dollars over 36 months","played":"Thank you. To confirm: A loan of 12000 dollars over 36 months. Is that correct?","read_at":1798785006.30744,"said":"Make it 48 months","verdict":"no"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',27,1.79878500634559726715e+09,2,'item','loan','{"id":"e2935072abc0728a7268_13","role":"system","text":"The caller did not agree, so nothing was done. If they gave a correction, call the tool for it. Otherwise ask what they would like instead.","under":["verified"],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',28,1.79878500635253667835e+09,2,'response','loan','{"id":"resp_fb6638f37dfaefd22686","purpose":"forced","status":"completed","reason":null,"asked_at":1798785006.3363323,"first_output_at":1798785006.3455973,"calls":1,"usage":{"total_tokens":1725,"input_tokens":1714,"output_tokens":11,"input_token_details":{"text_tokens":1682,"audio_tokens":32,"cached_tokens":1698,"cached_tokens_details":{"text_tokens":1677,"audio_tokens":21}},"output_token_details":{"text_tokens":11,"audio_tokens":0},"model":"gpt-realtime"},"cost":null}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',29,1.79878500635253667835e+09,2,'draft','loan','{"used":false}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',30,1.7987850063676874637e+09,2,'response','loan','{"id":"resp_04ac9f644de2cc20edd2","purpose":"draft","status":"failed","reason":"server_error","asked_at":1798785006.3363323,"first_output_at":null,"calls":0,"usage":{"total_tokens":1784,"input_tokens":1784,"output_tokens":0,"input_token_details":{"text_tokens":1752,"audio_tokens":32,"cached_tokens":1714,"cached_tokens_details":{"text_tokens":1682,"audio_tokens":32}},"output_token_details":{"text_tokens":0,"audio_tokens":0},"model":"gpt-realtime"},"cost":null}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',31,1.79878500637804460528e+09,2,'item','loan','{"id":"item_d56ab0c7e0878cac3fc5","call_id":"call_2a935a389fe953365b26","name":"change_term","arguments":"{\"months\": 48}","under":["verified"],"type":"call"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',32,1.79878500637804460528e+09,2,'tool_started','loan','{"id":"call_2a935a389fe953365b26","name":"change_term","arguments":{"months":48},"key":"e2935072abc0728a7268_15","write":true,"secret":false,"queued_at":1798785006.3780446}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',33,1.79878500639459204674e+09,2,'response','loan','{"id":"resp_aa7c35281db79669c848","purpose":"reply","status":"completed","reason":null,"asked_at":1798785006.3525367,"first_output_at":1798785006.3780446,"calls":1,"usage":{"total_tokens":1771,"input_tokens":1764,"output_tokens":7,"input_token_details":{"text_tokens":1732,"audio_tokens":32,"cached_tokens":1725,"cached_tokens_details":{"text_tokens":1693,"audio_tokens":32}},"output_token_details":{"text_tokens":7,"audio_tokens":0},"model":"gpt-realtime"},"cost":null}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',34,1.79878500641699314117e+09,2,'tool_ended','loan','{"id":"call_2a935a389fe953365b26","name":"change_term","outcome":"done","output":"The term is now 48 months, and the monthly payment is $292.39.","seconds":0.03894853591918945}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',35,1.79878500641699314117e+09,2,'item','loan','{"id":"e2935072abc0728a7268_17","call_id":"call_2a935a389fe953365b26","name":"change_term","text":"The term is now 48 months, and the monthly payment is $292.39.","under":["verified"],"failed":false,"type":"output"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',36,1.79878500641699314117e+09,2,'item_removed','loan','{"id":"e2935072abc0728a7268_8"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',37,1.79878500641699314117e+09,2,'item','loan','{"id":"e2935072abc0728a7268_18","role":"system","text":"","under":["verified"],"interrupted":false,"lasting":true,"reference":"terms.md","type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',38,1.79878500641699314117e+09,2,'item','loan','{"id":"e2935072abc0728a7268_19","role":"system","text":"Nothing here is confirmed yet. First deal with whatever else the caller asked; if they asked for a change, call the tool for it instead of speaking. End your reply with these details, and wait for the answer.\nSay: \"To confirm: A loan of 12000 dollars over 48 months. Is that correct?\"","under":["verified"],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',39,1.79878500644584035875e+09,2,'speech','loan','{"id":"item_074581e3386952d056f1","purpose":"reply"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',40,1.79878500645803284649e+09,2,'response','loan','{"id":"resp_f7105986d104eee83fdc","purpose":"reply","status":"completed","reason":null,"asked_at":1798785006.4169931,"first_output_at":1798785006.4458404,"calls":0,"usage":{"total_tokens":1878,"input_tokens":1858,"output_tokens":20,"input_token_details":{"text_tokens":1826,"audio_tokens":32,"cached_tokens":1476,"cached_tokens_details":{"text_tokens":1458,"audio_tokens":18}},"output_token_details":{"text_tokens":17,"audio_tokens":3},"model":"gpt-realtime"},"cost":null}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',41,1.79878500661834216122e+09,2,'item','loan','{"id":"item_074581e3386952d056f1","role":"assistant","text":"To confirm: A loan of 12000 dollars over 48 months. Is that correct?","under":["verified"],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',42,1.79878500661834216122e+09,2,'answered','loan','{"latency":0.10950803756713867,"responses":4}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',43,1.79878500664839267733e+09,2,'item','loan','{"id":"item_f29b6483caadca1827eb","role":"user","text":"","under":["verified"],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',44,1.79878500664839267733e+09,3,'turn','loan','{"source":"voice","spoke_at":1798785006.6475034}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',45,1.79878500664944601054e+09,3,'item','loan','{"id":"item_f29b6483caadca1827eb","role":"user","text":"Yes","under":["verified"],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',46,1.79878500666065692902e+09,3,'item','loan','{"id":"item_7202a1c083b536520da3","call_id":"call_4b207a67c8b5995260ff","name":"record_answer","arguments":"{\"verdict\": \"yes\", \"also\": \"\"}","under":["verified"],"type":"call"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',47,1.79878500666065692902e+09,3,'item','loan','{"id":"e2935072abc0728a7268_22","call_id":"call_4b207a67c8b5995260ff","name":"record_answer","text":"Note: recorded.","under":["verified"],"failed":false,"type":"output"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',48,1.79878500666065692902e+09,3,'consent','loan','{"subject":"confirmed","decision":"yes","read":"A loan of 12000 dollars over 48 months","played":"To confirm: A loan of 12000 dollars over 48 months. Is that correct?","read_at":1798785006.6183422,"said":"Yes","verdict":"yes"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',49,1.79878500666065692902e+09,3,'tool_started','loan','{"id":"e2935072abc0728a7268_23","name":"confirm_application_details","arguments":{},"key":"e2935072abc0728a7268_24","write":true,"secret":false,"queued_at":1798785006.660657}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',50,1.7987850066647508144e+09,3,'response','loan','{"id":"resp_dde99eed8590ab9111a3","purpose":"forced","status":"completed","reason":null,"asked_at":1798785006.6483927,"first_output_at":1798785006.660657,"calls":1,"usage":{"total_tokens":1893,"input_tokens":1881,"output_tokens":12,"input_token_details":{"text_tokens":1844,"audio_tokens":37,"cached_tokens":1878,"cached_tokens_details":{"text_tokens":1843,"audio_tokens":35}},"output_token_details":{"text_tokens":12,"audio_tokens":0},"model":"gpt-realtime"},"cost":null}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',51,1.79878500668592643738e+09,3,'response','loan','{"id":"resp_a981f9d5477765e95c89","purpose":"draft","status":"failed","reason":"server_error","asked_at":1798785006.6483927,"first_output_at":null,"calls":0,"usage":{"total_tokens":1951,"input_tokens":1951,"output_tokens":0,"input_token_details":{"text_tokens":1914,"audio_tokens":37,"cached_tokens":1881,"cached_tokens_details":{"text_tokens":1844,"audio_tokens":37}},"output_token_details":{"text_tokens":0,"audio_tokens":0},"model":"gpt-realtime"},"cost":null}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',52,1.79878500670704698565e+09,3,'tool_ended','loan','{"id":"e2935072abc0728a7268_23","name":"confirm_application_details","outcome":"done","output":"Done.","seconds":0.04639005661010742}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',53,1.79878500670704698565e+09,3,'item','loan','{"id":"e2935072abc0728a7268_26","call_id":"e2935072abc0728a7268_26","name":"confirm_application_details","arguments":"{}","under":["verified"],"type":"call"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',54,1.79878500670704698565e+09,3,'item','loan','{"id":"e2935072abc0728a7268_27","call_id":"e2935072abc0728a7268_26","name":"confirm_application_details","text":"Done.","under":["verified"],"failed":false,"type":"output"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',55,1.79878500670704698565e+09,3,'item','loan','{"id":"e2935072abc0728a7268_28","role":"system","text":"The caller agreed to the details, and it has gone through. In one reply, tell them so in your own words or with these, and answer anything else that they asked.\nSay: \"That''s confirmed.\"","under":["verified"],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',56,1.79878500670704698565e+09,3,'fact','loan','{"name":"confirmed","holds":true}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',57,1.79878500670704698565e+09,3,'signal','loan','{"id":"e2935072abc0728a7268_29","name":"applicationConfirmed","payload":{"application":"LN-20417"}}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',58,1.79878500670876789093e+09,3,'signal_ended','loan','{"id":"e2935072abc0728a7268_29","outcome":"no_frontend"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',59,1.79878500670704698565e+09,3,'draft','loan','{"used":false}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',60,1.79878500672477602958e+09,3,'speech','loan','{"id":"item_9703836035ae6df8ce84","purpose":"reply"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',61,1.79878500672589898114e+09,3,'response','loan','{"id":"resp_615aff1dfe1868520c51","purpose":"reply","status":"completed","reason":null,"asked_at":1798785006.707047,"first_output_at":1798785006.724776,"calls":0,"usage":{"total_tokens":1962,"input_tokens":1954,"output_tokens":8,"input_token_details":{"text_tokens":1917,"audio_tokens":37,"cached_tokens":1893,"cached_tokens_details":{"text_tokens":1856,"audio_tokens":37}},"output_token_details":{"text_tokens":5,"audio_tokens":3},"model":"gpt-realtime"},"cost":null}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',62,1.79878500688946342468e+09,3,'item','loan','{"id":"item_9703836035ae6df8ce84","role":"assistant","text":"That''s confirmed.","under":["confirmed","verified"],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',63,1.79878500688946342468e+09,3,'answered','loan','{"latency":0.07638335227966309,"responses":3}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',64,1.79878500688946342468e+09,3,'item','loan','{"id":"e2935072abc0728a7268_31","role":"system","text":"The call has been handed to you, with its history. Carry on with what the caller asked, without making them repeat it.","under":["confirmed","verified"],"interrupted":false,"lasting":false,"reference":null,"type":"message"}');
INSERT INTO "onevoice_entries" VALUES('call_8885d5bb',65,1.79878500689284014698e+09,3,'handoff','loan','{"id":"item_fdfaf7939f22","old_agent_id":"loan","new_agent_id":"closer","reason":"confirmed"}');
CREATE TABLE onevoice_leases (
	call_id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	status TEXT NOT NULL, 
	place TEXT NOT NULL, 
	beat BIGINT NOT NULL, 
	takeovers INTEGER NOT NULL, 
	offers INTEGER NOT NULL, 
	PRIMARY KEY (call_id), 
	FOREIGN KEY(call_id) REFERENCES onevoice_calls (id) ON DELETE CASCADE
);
INSERT INTO "onevoice_leases" VALUES('call_8885d5bb','loan','e69f58e4cb210a80da89093e16d35c5d','released','{"room":"room","room_sid":"RM_1","dispatch_id":"AD_1","identity":"agent-1"}',3,0,0);
CREATE TABLE onevoice_outbox (
	call_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	body TEXT NOT NULL, 
	due_at DOUBLE NOT NULL, 
	attempts INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(call_id) REFERENCES onevoice_calls (id) ON DELETE CASCADE
);
CREATE TABLE onevoice_questions (
	call_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	agent TEXT NOT NULL, 
	question TEXT NOT NULL, 
	PRIMARY KEY (call_id, seq), 
	FOREIGN KEY(call_id) REFERENCES onevoice_calls (id) ON DELETE CASCADE
);
CREATE TABLE onevoice_states (
	call_id TEXT NOT NULL, 
	state TEXT NOT NULL, 
	PRIMARY KEY (call_id), 
	FOREIGN KEY(call_id) REFERENCES onevoice_calls (id) ON DELETE CASCADE
);
INSERT INTO "onevoice_states" VALUES('call_8885d5bb','{"checkpoint":{"agent":"closer","turn":3,"facts":["confirmed","verified"],"untold":[],"unasked":[],"withheld":[],"proved":["verified"],"attempts":{},"confirmed":{"confirmed":"7e20a09fc68512a3fdeba8292412829d"},"declined":{},"quizzes":{},"writes":{"6665d91edd7c013447b6f3075a811563":{"name":"change_term","key":"e2935072abc0728a7268_15","job_id":"call_2a935a389fe953365b26","turn":2,"state":"done","result":"The term is now 48 months, and the monthly payment is $292.39.","output_id":"e2935072abc0728a7268_17","under":["verified"],"heard_in":2,"repeats":0},"97bcb769572a12c72751f4f49bb436ed":{"name":"confirm_application_details","key":"e2935072abc0728a7268_24","job_id":"e2935072abc0728a7268_23","turn":3,"state":"done","result":"Done.","output_id":"e2935072abc0728a7268_27","under":["verified"],"heard_in":3,"repeats":0}},"held":[],"statements":[],"signals":{"applicationConfirmed":"e2935072abc0728a7268_29"},"fired":["closer"],"handoffs":1,"dialling":null,"started_at":1798785005.6401675,"ending":null},"record":[[["record","term_months"],48],[["record","monthly_payment"],292.39],[["record","total_payback"],14034.72],[["record","confirmed"],true]],"callers":[]}');
CREATE TABLE onevoice_texts (
	call_id TEXT NOT NULL, 
	started_at DOUBLE NOT NULL, 
	words TEXT NOT NULL, 
	PRIMARY KEY (call_id), 
	FOREIGN KEY(call_id) REFERENCES onevoice_calls (id) ON DELETE CASCADE
);
INSERT INTO "onevoice_texts" VALUES('call_8885d5bb',1.79878500554128050803e+09,'hello this is harbor lending about your loan application to begin what date of birth withheld verify_identity verified thank you confirm a 12000 dollars over 36 months that correct make it 48 change_term yes confirm_application_details confirmed applicationconfirmed s call_8885d5bb');
CREATE TABLE onevoice_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT onevoice_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "onevoice_version" VALUES('0001');
CREATE INDEX onevoice_calls_started ON onevoice_calls (started_at, id);
CREATE INDEX onevoice_calls_expiry ON onevoice_calls (expires_at);
CREATE INDEX onevoice_texts_started ON onevoice_texts (started_at, call_id);
CREATE INDEX onevoice_questions_asked ON onevoice_questions (at);
CREATE INDEX onevoice_outbox_due ON onevoice_outbox (due_at);
CREATE INDEX onevoice_outbox_call ON onevoice_outbox (call_id);
COMMIT;
