# Example rules for Prometheus. They assume a scrape job called sideflow; tune the thresholds to your own traffic.
groups:
  - name: sideflow
    rules:
      - alert: SideflowDown
        expr: up{job="sideflow"} == 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: The sidecar does not answer, so no run moves and no transaction is watched.

      - alert: SideflowPaymentNeedsAttention
        expr: sideflow_runs_needing_attention{kind!="workflow"} > 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Money may or may not have moved.
          description: Run `sideflow list --attention`, and follow docs/recovery.md. Do not pay again by other means.

      - alert: SideflowWorkflowNeedsAttention
        expr: sideflow_runs_needing_attention{kind="workflow"} > 0
        for: 30m
        labels: { severity: ticket }
        annotations:
          summary: A workflow has failed.
          description: Run `sideflow list --attention`, then `sideflow get ID`, and `sideflow retry ID` once the cause is gone.

      - alert: SideflowAttemptUnsettled
        # By default a transaction expires after two hours, and is settled 30 blocks later on mainnet.
        expr: sideflow_oldest_live_attempt_age_seconds > 3 * 3600
        for: 5m
        labels: { severity: page }
        annotations:
          summary: A transaction is unsettled long after it should have landed or expired. Check the chain backend.

      - alert: SideflowBackendRefuses
        # Runs wait this out, so none fails or needs attention.
        expr: sideflow_chain_fault{cause=~"forbidden|quota|banned"} > 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: The chain backend turns the sidecar away ({{ $labels.cause }}), so nothing is paid. Run `sideflow doctor`.

      - alert: SideflowRunsFailing
        expr: sum by (instance, kind, category) (increase(sideflow_run_failures_total[15m])) > 5
        labels: { severity: ticket }
        annotations:
          summary: Runs of the kind {{ $labels.kind }} are failing in {{ $labels.category }}. The log has their ids.

      - alert: SideflowNoHost
        expr: sideflow_attached_hosts == 0 and on (instance) sum by (instance) (sideflow_runs{kind="workflow",state="RUNNING"}) > 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Workflows are running, and no host is attached.

      - alert: SideflowTimersLate
        expr: sideflow_timer_lag_seconds > 30
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: Timers fire late. The sidecar is overloaded, or cannot commit.

      - alert: SideflowCommitsSlow
        expr: histogram_quantile(0.99, rate(sideflow_commit_duration_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: Commits are slow. Check the store's disk and the sidecar's CPU.

      - alert: SideflowCallbacksSlow
        expr: histogram_quantile(0.95, sum by (instance, kind, le) (rate(sideflow_callback_duration_seconds_bucket[5m]))) > 30
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: Hosts are slow to answer {{ $labels.kind }} callbacks.
