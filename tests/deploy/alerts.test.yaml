rule_files: [../../deploy/alerts.yaml]
tests:
  - name: A rollout and a few failures wake nobody
    interval: 1m
    input_series:
      - {series: 'onevoice_ready{job="a",instance="old"}', values: 0x20}
      - {series: 'onevoice_ready{job="a",instance="new"}', values: 1x20}
      - {series: 'onevoice_calls_max{job="a",instance="new"}', values: 12x20}
      - {series: 'onevoice_calls_active{job="a",instance="new"}', values: 5x20}
      - {series: 'onevoice_calls_refused_total{job="a",instance="old"}', values: 0+1x20}
      - {series: 'onevoice_calls_total{job="a",reason="caller_left"}', values: 0+100x20}
      - {series: 'onevoice_calls_total{job="a",reason="model_failed"}', values: 0+1x20}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 20m, exp_samples: []}

  - name: All that can go wrong does
    interval: 1m
    input_series:
      - {series: 'onevoice_ready{job="down"}', values: 0x20}
      - {series: 'onevoice_ready{job="a"}', values: 1x20}
      - {series: 'onevoice_calls_max{job="a"}', values: 12x20}
      - {series: 'onevoice_calls_active{job="a"}', values: 12x20}
      - {series: 'onevoice_calls_refused_total{job="a"}', values: 0+1x20}
      - {series: 'process_resident_memory_bytes{job="a"}', values: 900000000x20}
      - {series: 'onevoice_journal_away{job="a"}', values: 1x20}
      - {series: 'onevoice_repairs_total{job="a",what="rate_limit_exceeded"}', values: 0+1x20}
      - {series: 'onevoice_calls_total{job="a",reason="model_failed"}', values: 0+1x20}
      - {series: 'onevoice_answer_seconds_bucket{job="a",le="3.0"}', values: 0+5x20}
      - {series: 'onevoice_answer_seconds_bucket{job="a",le="5.0"}', values: 0+10x20}
      - {series: 'onevoice_answer_seconds_bucket{job="a",le="+Inf"}', values: 0+10x20}
      - {series: 'onevoice_tool_calls_total{job="a",tool="book",outcome="unknown"}', values: 0+1x20}
      - {series: 'onevoice_webhook_attempts_total{job="a",outcome="given_up"}', values: 0x10 1x10}
      - {series: 'onevoice_transfers_total{job="a",outcome="unavailable"}', values: 0+1x20}
    promql_expr_test:
      - expr: count(count by (alertname) (ALERTS{alertstate="firing"}))
        eval_time: 20m
        exp_samples: [{labels: "{}", value: 10}]

  - name: No worker is left to scrape
    promql_expr_test:
      - expr: count(ALERTS{alertname="OnevoiceNoWorkerReady",alertstate="firing"})
        eval_time: 5m
        exp_samples: [{labels: "{}", value: 1}]

  - name: One agent's workers have all gone, and another's have not
    interval: 1m
    input_series:
      - {series: 'onevoice_ready{job="gone"}', values: 1x5 stale}
      - {series: 'onevoice_ready{job="a",instance="old"}', values: 1x5 stale}
      - {series: 'onevoice_ready{job="a",instance="new"}', values: 1x20}
    promql_expr_test:
      - expr: count by (job) (ALERTS{alertname="OnevoiceNoWorkerReady",alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{job="gone"}', value: 1}]
