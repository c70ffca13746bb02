# Prometheus rules. They take each scrape job for one agent's workers.
groups:
  - name: onevoice
    rules:
      - alert: OnevoiceNoWorkerReady
        expr: sum by (job) (onevoice_ready) == 0 or absent(onevoice_ready)
          or (count by (job) (max_over_time(onevoice_ready[1d])) unless on (job) onevoice_ready)
        for: 1m
        labels: {severity: page}
        annotations: {summary: No worker can take a call.}

      - alert: OnevoiceFull
        expr: sum by (job) (clamp_min(onevoice_calls_max - onevoice_calls_active, 0) * onevoice_ready) == 0
          and sum by (job) (increase(onevoice_calls_refused_total[5m])) > 0
        labels: {severity: page}
        annotations: {summary: "Every worker is full, and callers are waiting or being turned away."}

      - alert: OnevoiceJournalAway
        expr: max by (job) (onevoice_journal_away) == 1
        for: 1m
        labels: {severity: page}
        annotations: {summary: "The journal cannot be written, so tools that write are refused."}

      - alert: OnevoiceCallsFailing
        expr: sum by (job) (increase(onevoice_calls_total{reason=~"model_failed|internal_error|error|job_ended|job_shutdown"}[10m]))
          > 0.05 * sum by (job) (increase(onevoice_calls_total[10m]))
        for: 5m
        labels: {severity: page}
        annotations: {summary: Over 5% of calls end in a failure.}

      - alert: OnevoiceRateLimited
        expr: sum by (job) (increase(onevoice_repairs_total{what=~".*rate_limit.*|http_429"}[10m])) > 2
        labels: {severity: warning}
        annotations: {summary: "The provider's rate limit is making callers wait."}

      - alert: OnevoiceSlowAnswers
        expr: histogram_quantile(0.95, sum by (job, le) (rate(onevoice_answer_seconds_bucket[10m]))) > 3
        for: 10m
        labels: {severity: warning}
        annotations: {summary: Over 5% of answers take more than 3 s.}

      - alert: OnevoiceToolFailing
        expr: sum by (job, tool) (increase(onevoice_tool_calls_total{outcome="unknown"}[10m]))
          > 0.2 * sum by (job, tool) (increase(onevoice_tool_calls_total[10m]))
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.tool }} raises or times out on over 20% of its calls."}

      - alert: OnevoiceSignalsLost
        expr: sum by (job) (increase(onevoice_webhook_attempts_total{outcome="given_up"}[1h])) > 0
          or sum by (job) (increase(onevoice_signals_total{outcome=~"undelivered|rejected|too_large"}[1h])) > 3
        labels: {severity: warning}
        annotations: {summary: Signals are not reaching the webhook or the page.}

      - alert: OnevoiceMemoryHigh
        expr: process_resident_memory_bytes > 800 * 2^20 and onevoice_ready == 1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} has grown large. Replace it before its limit kills it."}

      - alert: OnevoiceTransfersFailing
        expr: sum by (job) (increase(onevoice_transfers_total{outcome=~"unavailable|bad_.*|declined|.*failed|forbidden|carrier_.*|media_refused"}[30m])) > 2
        labels: {severity: warning}
        annotations: {summary: Callers cannot be put through.}
