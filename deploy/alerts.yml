# Sample Prometheus rules. Every web process reports the same figures, so each rule takes their maximum.
groups:
  - name: starfeed
    rules:
      - alert: StarfeedCannotBeScraped
        expr: max(up{job="starfeed"}) == 0
        for: 2m
        annotations:
          summary: No web process answers, or the database is lost.
      - alert: StarfeedWorkerStuck
        expr: max(starfeed_problems_by_kind{kind="stall"}) > 0
        for: 2m
        annotations:
          summary: No worker is running, or a queue does not move. `starfeed status` says which.
      - alert: StarfeedRelayTrouble
        expr: max(max_over_time(starfeed_problems_by_kind{kind="relay"}[5m])) > 0
        for: 10m
        annotations:
          summary: The relay is not taking mail. `starfeed status` shows its reply.
      - alert: StarfeedMailboxTrouble
        expr: max(starfeed_problems_by_kind{kind="mailbox"}) > 0
        for: 15m
        annotations:
          summary: The IMAP mailbox cannot be read, so replies and bounces wait. `starfeed status` says why.
      - alert: StarfeedDeliveriesSetAside
        expr: max(starfeed_set_aside) > 0
        annotations:
          summary: Fan-out has set deliveries aside. Mend the cause, and retry them at /admin.
      - alert: StarfeedMailLeftPaused
        expr: max(starfeed_mail_held{reason="paused"}) > 0
        for: 4h
        annotations:
          summary: Outgoing mail has been paused for four hours. Resume it at /admin.
      - alert: StarfeedBacklog
        expr: >-
          max by (queue) (starfeed_queue_oldest_seconds) > 1800
          unless on (queue) label_replace(starfeed_mail_held{reason="paused"}, "queue", "mail", "", "")
        annotations:
          summary: Work in {{ $labels.queue }} has been due for half an hour.
      - alert: StarfeedDailyQuotaNearlyUsed
        expr: max(starfeed_mail_quota_used{limit=~".*/day"} / starfeed_mail_quota_allowed) > 0.9
        annotations:
          summary: Over 90% of the day's mail quota is used.
      - alert: StarfeedDeliveriesFailing
        expr: max by (channel) (increase(starfeed_delivery_outcomes_total{state="failed"}[1h])) > 50
        annotations:
          summary: More than 50 {{ $labels.channel }} deliveries failed in an hour.
