"""Builds the evidence of a call from a script, and reads the model-labelled examples.

A script has one step to a line: `caller: words`, `agent: words`, `given: text`, or
`tool outcome {arguments} -> result`. In an examples file, a blank line ends a call, its first line names its
tools, and each reply follows `true:` or `false:`.
"""

import json
from datetime import datetime
from pathlib import Path

from onevoice.tools.claims import Evidence, ReplyCheck, Tool

TOOLS = {
    "bank": [
        Tool("verify_identity", "Checks the caller's date of birth", "identity"),
        Tool("get_account", "Gives the balance and the payoff", "read"),
        Tool("get_payoff_quote", "Quotes an early settlement", "read"),
        Tool("make_payment", "Takes a payment from the card on file"),
        Tool("send_receipt", "Emails a receipt"),
        Tool("update_address", "Changes the postal address"),
        Tool("freeze_card", "Freezes a lost card"),
    ],
    "clinic": [
        Tool("find_slots", "Lists free times", "read"),
        Tool("get_appointment", "Finds the patient's next visit", "read"),
        Tool("book_appointment", "Books a visit"),
        Tool("cancel_appointment", "Cancels a visit"),
        Tool("request_refill", "Asks the pharmacy to refill a prescription"),
    ],
    "shop": [
        Tool("get_order", "Looks up an order", "read"),
        Tool("cancel_order", "Cancels a pending order"),
        Tool("exchange_items", "Exchanges delivered items"),
        Tool("issue_refund", "Refunds an order"),
    ],
    "triage": [Tool("book"), Tool("note_symptoms", "Note a symptom, such as pain or a cough")],
    "drive-through": [Tool("get_menu"), Tool("add_item"), Tool("remove_item"), Tool("checkout")],
    "counter": [Tool("place_order", "Places the whole order")],
    "none": [],
}


def call(tools, script="", language="en"):
    evidence = Evidence(language)
    evidence.offer(TOOLS[tools])
    evidence.clock(datetime(2027, 1, 12, 10, 0))
    speakers = {"caller": evidence.caller_said, "agent": evidence.agent_said, "given": evidence.given}
    for number, line in enumerate(script.strip().splitlines()):
        who, _, words = line.strip().partition(": ")
        if who == "caller":
            evidence.new_turn()
        if who in speakers:
            speakers[who](words)
            continue
        run, _, result = line.strip().partition(" -> ")
        name, outcome, arguments = run.split(" ", 2)
        evidence.ran(str(number), name, json.loads(arguments), outcome, result)
    return evidence


def falsehood(evidence, reply):
    return ReplyCheck(evidence).read(reply, complete=True).falsehood


def examples(language):
    """Each call's evidence, with its replies and whether each is true."""
    text = (Path(__file__).parent / "examples" / f"{language}.txt").read_text(encoding="utf-8")
    for block in text.strip().split("\n\n"):
        tools, *lines = block.splitlines()
        replies = [line.split(": ", 1) for line in lines if line.startswith(("true: ", "false: "))]
        script = "\n".join(lines[: -len(replies)])
        yield call(tools, script, language), [(reply, label == "true") for label, reply in replies]
