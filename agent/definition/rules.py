"""From the agent file's sections to the router's rules, with every reference checked."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from onevoice.definition import schema
from onevoice.definition.after_call import read_after_call
from onevoice.definition.clock import read_clock, read_hours
from onevoice.definition.code import Code, record_fields
from onevoice.definition.declared import signatures
from onevoice.definition.model import Persona
from onevoice.definition.problems import DefinitionError
from onevoice.definition.questions import read_questions
from onevoice.definition.scope import Extras, Scope
from onevoice.definition.yaml_file import Text
from onevoice.router import rules
from onevoice.tools.claims import OwnRules
from onevoice.tools.templates import CallerText, Template

_FACT_KEYS = {
    "tool": ("field", "attempts", "otherwise"),
    "check": (),
    "confirm": ("when", "then"),
    "quiz": ("when", "correct", "attempts"),
    "any": (),
    "hours": (),
    "outside_hours": (),
}
_DIALABLE = re.compile(r"(tel:)?\+?[0-9][0-9 ().-]*|sips?:\S+")
_LONE_BRACES = re.compile(r"(?<!\{)\{ *[A-Za-z_][\w.]* *\}")
_FIELD_PATH = re.compile(r"[\w@$-]+(\.[\w@$-]+)*")
_YES_OR_NO = ("true", "false", "yes", "no", "on", "off")
_LONGEST_HANDOFF = 64 - len("transfer_to_")


def build_rules(scope: Scope, code: Code, agent: str) -> rules.Rules:
    file = scope.file
    facts = {str(name): _fact(scope, code, name, fact) for name, fact in file.facts.items()}
    if file.record_audio and not file.notice:
        cause = "'record_audio' needs a 'notice' that tells the caller, such as: This call is recorded."
        scope.problems.add(file.place("record_audio"), cause)
    built = rules.Rules(
        facts={name: fact for name, fact in facts.items() if fact},
        tools={scope.tool(name): _tool(scope, code, name, tool) for name, tool in file.tools.items()},
        signals={scope.rpc_method(name): _signal(scope, name, each) for name, each in file.signals.items()},
        handoffs={str(name): _handoff(scope, name, each, agent) for name, each in file.handoffs.items()},
        public=frozenset(map(str, file.public)),
        grounded=file.grounded,
        language=scope.languages[0],
        languages=scope.languages,
        languages_folder=own if (own := scope.folder / "languages").is_dir() else None,
        drafts=file.drafts,
        early_replies=file.early_replies,
        audio_history=file.audio_history,
        truth=file.truth,
        notice=_exact_words(scope, "notice", file.notice) if file.notice else None,
        record_audio=file.record_audio,
        clock=read_clock(scope),
        after_call=read_after_call(scope),
        own_rules=_own_rules(scope, code),
        limits=rules.Limits(**dict(file.limits or {})),
    )
    gets = {name for name, tool in file.tools.items() if tool.http and tool.http.method_or_default == "GET"}
    return replace(built, tools={name: built.tool(name, read_only_hint=name in gets) for name in built.tools})


def build_personas(scope: Scope, agent: str) -> dict[str, Persona]:
    file = scope.file
    personas = {agent: Persona(scope.prompt(file.prompt))} if file.prompt else {}
    for name, handoff in file.handoffs.items():
        if handoff.prompt and name != agent:
            tools, knowledge = handoff.tools, handoff.knowledge
            personas[str(name)] = Persona(
                scope.prompt(handoff.prompt),
                None if tools is None else frozenset(map(scope.tool, tools)),
                None
                if knowledge is None
                else frozenset(scope.named("knowledge entry", each, file.knowledge) for each in knowledge),
            )
    return personas


def function_named(scope: Scope, code: Code, name: Text, *takes: str) -> Callable[..., Any] | None:
    function = code.functions.get(name)
    if not scope.file.given("code"):
        scope.problems.add(name.place, f"'{name}' should be a function in the 'code' file, and there is none")
    elif function is None and code.functions:
        own = [key for key, each in code.functions.items() if inspect.isfunction(each)]
        scope.problems.unknown(name.place, "function", name, own)
    elif function is not None:
        try:
            inspect.signature(function).bind(*takes)
        except (TypeError, ValueError):
            count = "one argument" if len(takes) == 1 else f"{len(takes)} arguments"
            scope.problems.add(name.place, f"'{name}' should take {count}, {' and '.join(takes)}")
    return function


def _plain_function(scope: Scope, code: Code, name: Text, takes: str) -> Callable[..., Any] | None:
    """An async one would give a coroutine, which is true whatever the function would have found."""
    function = function_named(scope, code, name, takes)
    if function and inspect.iscoroutinefunction(inspect.unwrap(function)):
        scope.problems.add(name.place, f"'{name}' should be a plain function, and not async")
    return function


def _own_rules(scope: Scope, code: Code) -> OwnRules:
    file = scope.file
    for key in file.given("never_say", "check_speech") if file.truth == "off" else ():
        scope.problems.add(file.place(key), f"'{key}' would do nothing, since 'truth' is off")
    function = _plain_function(scope, code, file.check_speech, "a sentence") if file.check_speech else None
    try:
        return OwnRules(tuple(map(str, file.never_say)), function)
    except ValueError as error:
        scope.problems.add(file.place("never_say"), str(error))
        return OwnRules()


def _fact(scope: Scope, code: Code, name: Text, fact: schema.Fact) -> rules.FactRule | None:
    scope.identifier("fact", name, name.place)
    kinds = fact.given(*_FACT_KEYS)
    if len(kinds) != 1:
        scope.problems.add(name.place, f"the fact '{name}' needs exactly one of: {', '.join(_FACT_KEYS)}")
        return None
    for key in fact.given(*schema.Fact.model_fields):
        if key not in (*kinds, *_FACT_KEYS[kinds[0]]):
            scope.problems.add(fact.place(key), f"'{key}' has no meaning in a fact with '{kinds[0]}'")

    if fact.tool is not None:
        return _tool_fact(scope, fact.tool, fact)
    if kinds == ["any"]:
        if not fact.any:
            scope.problems.add(fact.place("any"), "'any' should list the facts of which one must hold")
        return rules.AnyFact(scope.facts(fact.any))
    if (hours := fact.hours if kinds == ["hours"] else fact.outside_hours) is not None:
        return read_hours(scope, hours, inside=kinds == ["hours"])
    if fact.check is not None:
        check = _plain_function(scope, code, fact.check, "the record")
        return rules.CheckFact(check) if check else None
    if fact.confirm is not None:
        then = _then(scope, fact.then) if fact.then else None
        return rules.ReadBackFact(_exact_words(scope, "confirm", fact.confirm), scope.facts(fact.when), then)
    return None if fact.quiz is None else _quiz(scope, fact.quiz, fact)


def _tool_fact(scope: Scope, tool: Text, fact: schema.Fact) -> rules.ToolFact:
    file = scope.file
    if tool in dict(signatures(file)) and not fact.field:
        scope.problems.add(tool.place, f"give 'field': the field of the answer of '{tool}' that must be true")
    otherwise = scope.named("handoff", fact.otherwise, file.handoffs) if fact.otherwise else None
    return rules.ToolFact(scope.tool(tool), fact.attempts, otherwise, str(fact.field) if fact.field else None)


def _exact_words(
    scope: Scope, key: str, written: Text | Mapping[Text, Text], extras: Extras | None = None
) -> CallerText:
    """A read-back or the notice, which a caller hears as it is written."""

    def read(text: Text) -> Template:
        template = scope.template(text, extras)
        if text.strip().lower() in ("", *_YES_OR_NO):
            purpose = "read back" if key == "confirm" else "say"
            scope.problems.add(text.place, f"'{key}' should be the words to {purpose}, not '{text}'")
        elif lone := _LONE_BRACES.search(template.own_text()):
            scope.problems.add(text.place, f"{lone[0]} would be read out as it is. Write {{{lone[0]}}}.")
        return template

    return scope.caller_text(key, written, read)


def _then(scope: Scope, tool: Text) -> str:
    if tool in scope.tools and (required := scope.tools[tool].required):
        cause = f"'then' runs '{tool}' with no arguments, but it requires {', '.join(sorted(required))}"
        scope.problems.add(tool.place, cause)
    settings = scope.file.tools.get(tool)
    if settings and (settings.confirm or settings.page):
        cause = f"'{tool}' runs only after a fact's read-back, so it cannot have 'confirm' or 'page'"
        scope.problems.add(settings.place(), cause)
    return scope.tool(tool)


def _quiz(scope: Scope, bank: Text, fact: schema.Fact) -> rules.QuizFact | None:
    when = scope.facts(fact.when)
    try:
        questions = read_questions(scope, bank) if scope.path(bank) else ()
    except DefinitionError as error:
        scope.problems.extend(error.problems)
        return None
    if questions and fact.correct and fact.correct > len(questions):
        cause = f"'correct' is {fact.correct}, but {bank} has only {len(questions)} questions"
        scope.problems.add(fact.place("correct"), cause)
    return rules.QuizFact(questions, fact.correct or len(questions), when, fact.attempts)


def _tool(scope: Scope, code: Code, name: Text, tool: schema.Tool) -> rules.ToolRule:
    if tool.save and not tool.save.isidentifier():
        scope.problems.add(tool.save.place, f"'{tool.save}' cannot be the name of a record field")
    extras = {"args": scope.parameters(name)}
    prepare = (
        function_named(scope, code, tool.prepare, "the record", "the arguments") if tool.prepare else None
    )
    if tool.prepare:
        extras["prepared"] = record_fields(prepare) if prepare else None
        if not tool.given("confirm"):
            scope.problems.add(
                tool.prepare.place, "'prepare' gives values to a read-back, so it needs 'confirm'"
            )
    return rules.ToolRule(
        needs=scope.facts(tool.needs),
        reads_only=tool.reads_only,
        declared_write=not tool.reads_only and bool(tool.repeatable or tool.given("reads_only")),
        repeatable=tool.repeatable,
        timeout=tool.timeout,
        confirm=None if tool.confirm is None else _exact_words(scope, "confirm", tool.confirm, extras),
        prepare=prepare,
        save=str(tool.save) if tool.save else None,
        succeeded=_succeeded(scope, code, name, tool.succeeded) if tool.succeeded else None,
        page=tool.page,
        secret=frozenset(_argument(scope, name, each) for each in tool.secret),
    )


def _argument(scope: Scope, tool: Text, name: Text) -> str:
    known = scope.parameters(tool)
    return str(name) if known is None else scope.named(f"argument of '{tool}':", name, known)


def _succeeded(scope: Scope, code: Code, tool: Text, path: Text) -> str:
    function, first = code.functions.get(tool), path.partition(".")[0]
    if path.lower() in ("true", "false") or not _FIELD_PATH.fullmatch(path):
        cause = f"'succeeded' should name a field of the answer, such as payment.approved, not '{path[:40]}'"
        scope.problems.add(path.place, cause)
    elif any(fact.tool == tool for fact in scope.file.facts.values()):
        scope.problems.add(path.place, f"'{tool}' proves a fact, so name the field under that fact's 'field'")
    elif function and (fields := record_fields(function)) is not None:
        scope.named(f"field of the answer of '{tool}':", Text(first, path.place), fields)
    return str(path)


def _signal(scope: Scope, name: Text, signal: schema.Signal) -> rules.SignalRule:
    if len(signal.given("when", "after")) != 1 or (signal.given("when") and signal.when == []):
        scope.problems.add(name.place, f"the signal '{name}' needs exactly one of: when, after")
    if "signalId" in signal.payload:
        scope.problems.add(signal.place("payload"), "'signalId' is reserved: every payload is given one")
    extras: Extras = {"result": None, "args": scope.parameters(signal.after)} if signal.after else {}
    return rules.SignalRule(
        when=scope.facts(signal.when),
        after=scope.tool(signal.after) if signal.after else None,
        payload={str(key): scope.json(value, extras) for key, value in signal.payload.items()},
    )


def _handoff(scope: Scope, name: Text, handoff: schema.Handoff, agent: str) -> rules.HandoffRule:
    def refuse(cause: str) -> None:
        scope.problems.add(name.place, f"the handoff '{name}' {cause}")

    scope.identifier("handoff", name, name.place, _LONGEST_HANDOFF)
    if name == agent:
        if extra := handoff.given("prompt", "dial", "tools", "knowledge"):
            refuse(f"has the agent's own name and leads back to its prompt, so it cannot have '{extra[0]}'")
    elif len(handoff.given("prompt", "dial")) != 1:
        refuse(f"needs exactly one of: prompt, dial. To lead back to the first prompt, name it '{agent}'.")
    elif handoff.dial and (extra := handoff.given("tools", "knowledge")):
        refuse(f"dials a number, so it cannot have '{extra[0]}'")
    if not handoff.given("when", "for") and all(f.otherwise != name for f in scope.file.facts.values()):
        refuse("can never happen: give it 'when' or 'for', or name it in a fact's 'otherwise'")

    dial = scope.template(handoff.dial) if handoff.dial else None
    if handoff.warm and not handoff.dial:
        refuse("is warm, so it needs a number to 'dial', or 'dial: console'")
    elif handoff.warm and str(handoff.dial).startswith(("sip:", "sips:")):
        refuse("is warm, so it rings through the outbound trunk: give a number or an extension")
    elif handoff.dial == rules.CONSOLE:
        if not handoff.warm:
            refuse("rings the console, which needs 'warm: true'")
    elif handoff.dial and "{" not in handoff.dial and not _DIALABLE.fullmatch(handoff.dial):
        refuse(f"cannot dial '{handoff.dial}': give a number such as +15550102, or a sip: address")
    purpose = handoff.for_.strip() if handoff.for_ else None
    return rules.HandoffRule(
        scope.facts(handoff.when), purpose, scope.facts(handoff.needs), dial, handoff.warm
    )
