"""A clinic's tools. Each call has its own copy of a fictional diary: replace it with your system."""

import hashlib
import re
from dataclasses import dataclass, field

from livekit.agents import RunContext, ToolError, function_tool

from onevoice import Call, current_call

DIARY = {
    "tuesday-9am": "Tuesday at 9 am",
    "tuesday-2pm": "Tuesday at 2 pm",
    "wednesday-10am": "Wednesday at 10 am",
    "thursday-4pm": "Thursday at 4 pm",
}
DIARY_IN_SPANISH = {
    "tuesday-9am": "martes a las 9 de la mañana",
    "tuesday-2pm": "martes a las 2 de la tarde",
    "wednesday-10am": "miércoles a las 10 de la mañana",
    "thursday-4pm": "jueves a las 4 de la tarde",
}
# An example of a check, and not a triage protocol.
WARNING_SIGNS = re.compile(
    r"chest|breath|bleed|unconscious|faint|seizure|stroke|overdose"
    r"|pecho|respir|sangr|inconscien|desmay|convuls|derrame|sobredosis",
    re.IGNORECASE,
)


@dataclass
class Visit:
    clinic: str = "Orchard Lane Clinic"
    symptoms: list[str] = field(default_factory=list)
    slots: dict[str, dict[str, str]] = field(default_factory=dict)
    bookings: dict[str, dict[str, str]] = field(default_factory=dict)  # by reference

    @property
    def times_in_spanish(self) -> dict[str, str]:
        return {slot_id: DIARY_IN_SPANISH[slot_id] for slot_id in self.slots}


def start_visit(call: Call) -> Visit:
    return Visit()


def needs_a_nurse(visit: Visit) -> bool:
    return any(WARNING_SIGNS.search(symptom) for symptom in visit.symptoms)


def free_slots(visit: Visit) -> dict[str, str]:
    taken = {booking["slot_id"] for booking in visit.bookings.values()}
    return {slot_id: time for slot_id, time in DIARY.items() if slot_id not in taken}


@function_tool
async def find_slots(context: RunContext[Visit]) -> dict[str, dict[str, str]]:
    """Find which appointment times are free or available on any day, to see a doctor."""
    return {slot_id: {"time": time} for slot_id, time in free_slots(context.userdata).items()}


@function_tool
async def book(context: RunContext[Visit], patient: str, slot_id: str) -> dict[str, str]:
    """Book the time that the caller chose, for one patient.

    Args:
        patient: The name of the patient.
        slot_id: The id of the chosen slot, from find_slots.
    """
    visit = context.userdata
    # A retry has the same key, so it finds the first booking and makes no second one.
    key = current_call().idempotency_key or f"{patient} {slot_id}"
    reference = f"C{int(hashlib.sha256(key.encode()).hexdigest(), 16) % 1_000_000:06}"
    if reference not in visit.bookings:
        if slot_id not in free_slots(visit):
            raise ToolError("That time is not free.")
        visit.bookings[reference] = {"patient": patient, "slot_id": slot_id}
    return {"message": f"{patient} is booked for {DIARY[slot_id]}.", "reference": reference}


@function_tool
async def note_symptoms(context: RunContext[Visit], symptoms: str) -> str:
    """Note a symptom, such as pain, a fever, a cough, bleeding, an injury or trouble breathing.

    Args:
        symptoms: What is wrong, in the caller's own words.
    """
    if symptoms not in context.userdata.symptoms:
        context.userdata.symptoms.append(symptoms)
    if WARNING_SIGNS.search(symptoms):
        return "That may be urgent. If it is severe, hang up and call 911 now. The duty nurse will take over."
    return "I have made a note of that."
