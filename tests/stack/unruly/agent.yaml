prompt: prompt.md
greeting: Hello.
code: tools.py
record: load
truth: "off"
limits: {silence: "off"}
tools:
  clients: {reads_only: true, timeout: 60}
  blocks: {timeout: 1}
  blocks_for_good: {reads_only: true, timeout: 1}
  hangs: {reads_only: true, timeout: 1}
  spins: {reads_only: true, timeout: 1}
  refuses: {reads_only: true, timeout: 1}
  holds_gil: {timeout: 600}
  counts: {reads_only: true, timeout: 60}
  process: {reads_only: true}
  pays: {timeout: 600}
signals:
  unblocked: {after: blocks}
  paid: {after: pays, payload: {receipt: "{{ result }}", balance: "{{ balance }}"}}
