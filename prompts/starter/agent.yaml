prompt: prompt.md
greeting: "Hello, this is {{ company }}. How can I help?"
code: tools.py                     # every @function_tool in it is a tool
record: load_record                # its fields fill the {{ placeholders }}

tools:
  take_message:                    # runs only after the caller agrees to this read-back
    confirm: "A message from {{ args.name }}: {{ args.message }}"

knowledge:
  faq.md: {}                       # add `needs: FACT` to keep a document behind a gate

signals:                           # RPCs to your web page
  messageTaken: {after: take_message, payload: {name: "{{ result.name }}"}}
