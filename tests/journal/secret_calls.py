"""Random calls to a bank, in which secrets are given in many ways beside details that must be kept."""

import random
import re
from dataclasses import dataclass, field
from datetime import date

from babel.dates import format_date
from stdnum import luhn

from onevoice.local.realtime import Call, Say
from tests.harness import written

RULES = """
prompt: prompt.md
code: bank.py
language: [en, es, fr, de, pt]
truth: "off"
facts: {verified: {tool: verify}}
tools:
  verify: {reads_only: true}
  pay: {secret: [word], save: payment}
signals:
  paid: {after: pay, payload: {with: "{{ args }}", result: "{{ result }}"}}
  checked: {after: verify, payload: {who: "{{ args.last_name }}", when: "{{ args.date_of_birth }}"}}
"""
CODE = '''
import structlog
from livekit.agents import RunContext, function_tool

@function_tool
async def verify(context: RunContext, last_name: str, date_of_birth: str) -> bool:
    """Verify."""
    context.userdata["caller"] = {"called": last_name, "on": date_of_birth}
    return True

@function_tool
async def pay(context: RunContext, a: str, b: str, c: str, word: str, order: str) -> dict:
    """Pay."""
    structlog.get_logger("bank").error(f"charging {a} for {context.userdata['caller']}, who says {word}")
    return {"line": f"{a}/{c}", "holder": context.userdata["caller"], "said": word, "order": order}
'''
DIGITS = {
    "en": "zero one two three four five six seven eight nine",
    "es": "cero uno dos tres cuatro cinco seis siete ocho nueve",
    "fr": "zéro un deux trois quatre cinq six sept huit neuf",
    "de": "null eins zwei drei vier fünf sechs sieben acht neun",
    "pt": "zero um dois três quatro cinco seis sete oito nove",
}
# The agent asks who it is, for a card, its code and a national id, and to go on. The caller leaves details.
WORDS = {
    "en": "Your surname and date of birth?|Your card number?|The security code?|Your social security number?"
    "|Go on.|It is about order {}, and my phone is {}.",
    "es": "¿Su apellido y fecha de nacimiento?|¿El número de la tarjeta?|¿El código de seguridad?|¿Su DNI?"
    "|Siga.|Es por el pedido {}, y mi teléfono es {}.",
    "fr": "Votre nom et date de naissance ?|Votre numéro de carte ?|Le cryptogramme ?|Votre numéro fiscal ?"
    "|Oui.|C'est pour la commande {}, et mon téléphone est le {}.",
    "de": "Nachname und Geburtsdatum?|Ihre Kartennummer?|Die Prüfziffer?|Ihre Steuernummer?"
    "|Weiter.|Es geht um die Bestellung {}, und meine Telefonnummer ist {}.",
    "pt": "O seu sobrenome e data de nascimento?|O número do cartão?|O código de segurança?|O seu CPF?"
    "|Pode seguir.|É sobre o pedido {}, e o meu telefone é {}.",
}
NAMES = ["Kowalczyk", "Oyelaran", "Quillfeather", "Brzezinski", "Villalobos"]
PASSWORDS = ["marzipan", "xylophone", "juggernaut"]


def bank(folder):
    return written(folder, agent_yaml=RULES, bank_py=CODE)


@dataclass
class Turn:
    said: str
    steps: list
    keyed: bool = False


@dataclass
class SecretCall:
    turns: list[Turn] = field(default_factory=list)
    secrets: list[str] = field(default_factory=list)  # as they are in bytes, and never by chance
    short: list[str] = field(default_factory=list)  # these may be in an id or a time by chance
    details: str = ""

    def leaks(self, *outlets):
        text = " ".join(map(str, outlets)).lower()
        patterns = [*map(re.escape, self.secrets), *(rf"""["' ]{each}["'\\,?]""" for each in self.short)]
        return [
            text[max(0, found.start() - 150) : found.end() + 50]
            for p in patterns
            if (found := re.search(p, text))
        ]


def secret_call(seed, *, keypad=False, splits=True):
    chance, call = random.Random(seed), SecretCall()
    language = list(DIGITS)[seed % len(DIGITS)]
    ask_who, ask_card, ask_code, ask_id, go_on, details = WORDS[language].split("|")

    def figures(count):
        return "".join(chance.choices("123456789", k=count))

    def say(digits):
        names = DIGITS[language].split()
        said = chance.choice([digits, " ".join(digits), " ".join(names[int(each)] for each in digits)])
        # A search of the bytes cannot see accents.
        (call.secrets if len(digits) > 5 or said != digits else call.short).append(said)
        return said

    def give(groups, then):
        keyed = keypad and chance.random() < 0.3
        if splits and chance.random() < 0.5:
            for group in groups[:-1]:
                call.turns.append(Turn(group if keyed else say(group), [Say(go_on)], keyed))
            groups = groups[-1:]
        said = "".join(groups) if keyed else chance.choice([" ", ", ", "-"]).join(map(say, groups))
        call.turns.append(Turn(said, then, keyed))

    name, word = chance.choice(NAMES), chance.choice(PASSWORDS)
    born = date(chance.randint(1950, 1999), chance.randint(1, 12), chance.randint(1, 28))
    card = chance.choice("45") + figures(14)
    card += luhn.calc_check_digit(card)
    code, national, order, phone = figures(3), figures(9), f"7{figures(5)}", f"555 0{figures(3)}"
    fours, spoken_birth = re.findall("....", card), format_date(born, "long", language)
    call.details = details.format(order, phone)
    call.secrets += [card, national, name.lower(), word, born.isoformat(), spoken_birth.lower()]
    call.short += [code, *fours]

    call.turns.append(Turn(call.details, [Say(ask_who)]))
    check = Call("verify", {"last_name": name, "date_of_birth": born.isoformat()})
    call.turns.append(Turn(f"{name}, {spoken_birth}", [check, Say(f"{name}. {ask_card}")]))
    give(fours, [Say(f"{', '.join(map(say, fours))}. {ask_code}")])
    give([code], [Say(ask_id)])
    give([national[:3], national[3:5] + national[5:]], [Say("Hm?")])
    pay = Call("pay", {"a": card, "b": code, "c": national, "word": word, "order": order})
    call.turns.append(Turn(word, [pay, Say(f"{word.title()}, {say(national)}.")]))
    spelled, again = " ".join(name.upper()), format_date(born, "long", chance.choice(list(DIGITS)))
    call.secrets += [spelled.lower(), again.lower()]
    call.turns.append(Turn(f"{spelled}, {again}", [Say("Bye.")]))
    return call
