prompt: officer.md
greeting: "Hello, this is {{ company }}, about your loan application. To begin, what is your date of birth?"
code: loan.py
record: load_application

facts:
  verified: {tool: verify_identity, attempts: 3, otherwise: branch}
  confirmed:
    when: verified
    confirm: "A loan of {{ amount }} dollars over {{ term_months }} months"
    then: confirm_application_details

tools:
  change_term: {needs: verified, repeatable: true}
  payoff_quote: {needs: verified, reads_only: true, timeout: 4}

knowledge:
  general.md: {}
  terms.md: {needs: verified}
public: [branch_phone]

signals:
  applicationConfirmed: {when: confirmed, payload: {application: "{{ application_id }}"}}

handoffs:
  closer: {when: confirmed, prompt: closer.md}
  branch: {for: The caller asks for a person, dial: "{{ branch_phone }}"}
