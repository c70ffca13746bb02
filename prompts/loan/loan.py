"""A lender's tools. The applicant is fictional: replace the two tables with your own system."""

from dataclasses import dataclass
from datetime import date

from livekit.agents import RunContext, ToolError, function_tool

from onevoice import Call
from onevoice.tools.spoken import same_date

DEMO_APPLICATION = "LN-20417"
OFFERS = {DEMO_APPLICATION: (12_000, 7.9, 36)}
# Not in the record, so no template can ever show it to the model.
BIRTH_DATES = {DEMO_APPLICATION: date(1985, 3, 4)}
SHORTEST_TERM, LONGEST_TERM = 12, 72


@dataclass
class Application:
    application_id: str
    amount: int
    apr: float
    term_months: int = 0
    monthly_payment: float = 0
    total_payback: float = 0
    confirmed: bool = False
    company: str = "Harbor Lending"
    branch_name: str = "Riverside"
    branch_phone: str = "+12025550142"


def set_term(application: Application, months: int) -> None:
    rate = application.apr / 100 / 12
    application.term_months = months
    application.monthly_payment = round(application.amount * rate / (1 - (1 + rate) ** -months), 2)
    application.total_payback = round(application.monthly_payment * months, 2)


def load_application(call: Call) -> Application:
    application_id = call.metadata.get("application_id", DEMO_APPLICATION)
    amount, apr, months = OFFERS[application_id]
    application = Application(application_id, amount, apr)
    set_term(application, months)
    return application


@function_tool
async def verify_identity(context: RunContext[Application], date_of_birth: str) -> bool:
    """Verify the caller's identity from their date of birth, the day they were born.

    Args:
        date_of_birth: The date of birth, exactly as the caller said it.
    """
    return same_date(date_of_birth, BIRTH_DATES[context.userdata.application_id])


@function_tool
async def confirm_application_details(context: RunContext[Application]) -> None:
    """Mark the application as confirmed."""
    context.userdata.confirmed = True


@function_tool
async def change_term(context: RunContext[Application], months: int) -> str:
    """Change the loan to a longer or shorter term, when the caller wants a different number of months.

    Args:
        months: The new term, as a number of months.
    """
    if not SHORTEST_TERM <= months <= LONGEST_TERM:
        raise ToolError(f"The term can be from {SHORTEST_TERM} to {LONGEST_TERM} months.")
    application = context.userdata
    if months != application.term_months:
        set_term(application, months)
        application.confirmed = False
    return f"The term is now {months} months, and the monthly payment is ${application.monthly_payment:.2f}."


@function_tool
async def payoff_quote(context: RunContext[Application], after_months: int = 12) -> str:
    """Quote the payoff: what it would cost to settle the loan and pay it off early.

    Args:
        after_months: The number of months after which the caller would pay it off.
    """
    application = context.userdata
    if not 0 <= after_months < application.term_months:
        raise ToolError(f"The loan can be paid off early only within its {application.term_months} months.")
    rate = application.apr / 100 / 12
    growth = (1 + rate) ** after_months
    balance = application.amount * growth - application.monthly_payment * (growth - 1) / rate
    return f"Paying off the loan after {after_months} months would cost ${balance:.2f}."
