"""A shop's tools. Each call has its own copy of one fictional customer: replace it with your system."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from livekit.agents import RunContext, ToolError, function_tool

from onevoice import Call
from onevoice.tools.spoken import same_code, same_digits, same_email, same_name

EMAIL, LAST_NAME, ZIP_CODE, CARD = "mia.novak@example.com", "Novak", "60614", "4417"
# Names that read the same in either language, and prices in dollars.
PRODUCTS = {
    "p1": ("Ridge Solo", Decimal("120")),
    "p2": ("Ridge Duo", Decimal("165.50")),
    "p3": ("Nimbus Lite", Decimal("40")),
    "p4": ("Nimbus Plus", Decimal("55")),
}


@dataclass
class Order:
    id: str
    status: str  # pending, shipped or cancelled
    item_ids: list[str]
    paid: Decimal = Decimal(0)


@dataclass
class Account:
    store: str = "Pine Ridge Outfitters"
    orders: list[Order] = field(default_factory=list)


def start_call(call: Call) -> Account:
    shipped = Order("K9052", "shipped", ["p4"], paid=Decimal("55"))
    return Account(orders=[Order("W2378", "pending", ["p1", "p3"]), shipped])


def pending_order(account: Account, said: str) -> Order:
    """The order whose number the caller said, however they spelled it."""
    order = next((order for order in account.orders if same_code(said, order.id)), None)
    if order is None:
        raise ToolError("There is no order with that number on this account.")
    if order.status != "pending":
        raise ToolError(f"That order has already been {order.status}.")
    return order


def names(item_ids: list[str]) -> list[str]:
    return [PRODUCTS[item_id][0] for item_id in item_ids]


def total(item_ids: list[str]) -> Decimal:
    return sum((PRODUCTS[item_id][1] for item_id in item_ids), Decimal(0))


def exchanged(order: Order, old: list[str], new: list[str]) -> list[str]:
    if not old or len(old) != len(new) or not set(new) <= PRODUCTS.keys():
        raise ToolError("Each item needs one replacement from the list of products.")
    items = list(order.item_ids)
    for item_id in old:
        if item_id not in items:
            raise ToolError("That item is not in the order.")
        items.remove(item_id)
    return items + new


def amount_due(order: Order) -> Decimal:
    if (due := total(order.item_ids) - order.paid) <= 0:
        raise ToolError("There is nothing left to pay on that order.")
    return due


# These run before a read-back. They change nothing, and a ToolError refuses before the caller is asked.


def describe_order(account: Account, arguments: dict[str, Any]) -> dict[str, Any]:
    order = pending_order(account, arguments["order_number"])
    return {"order": order.id, "products": names(order.item_ids)}


def describe_exchange(account: Account, arguments: dict[str, Any]) -> dict[str, Any]:
    old, new = arguments["item_ids"], arguments["new_item_ids"]
    items = exchanged(pending_order(account, arguments["order_number"]), old, new)
    return {"old": names(old), "new": names(new), "total": total(items)}


def describe_payment(account: Account, arguments: dict[str, Any]) -> dict[str, Any]:
    return {"due": amount_due(pending_order(account, arguments["order_number"])), "card": CARD}


@function_tool
async def verify_email(email: str) -> bool:
    """Verify who the caller is, from their email address.

    Args:
        email: The address, just as the caller said or spelled it.
    """
    return same_email(email, EMAIL)


@function_tool
async def verify_name_and_zip(last_name: str, zip_code: str) -> bool:
    """Verify who the caller is, from their last name and zip code.

    Args:
        last_name: Their last name, just as the caller said or spelled it.
        zip_code: The five digits of their zip code.
    """
    return same_name(last_name, LAST_NAME) and same_digits(zip_code, ZIP_CODE)


@function_tool
async def list_orders(context: RunContext[Account]) -> list[dict[str, Any]]:
    """List the caller's orders, with the status and the items of each."""
    return [
        {
            "order": order.id,
            "status": order.status,
            "items": {each: PRODUCTS[each][0] for each in order.item_ids},
        }
        for order in context.userdata.orders
    ]


@function_tool
async def list_products() -> dict[str, str]:
    """List the tents and sleeping mats that the shop sells, with their prices."""
    return {item_id: f"{name}, ${price}" for item_id, (name, price) in PRODUCTS.items()}


@function_tool
async def cancel_order(context: RunContext[Account], order_number: str) -> dict[str, str]:
    """Cancel an order that has not shipped.

    Args:
        order_number: The order's number, just as the caller said or spelled it.
    """
    order = pending_order(context.userdata, order_number)
    order.status = "cancelled"
    return {"message": "The order is cancelled.", "order": order.id}


@function_tool
async def exchange_items(
    context: RunContext[Account], order_number: str, item_ids: list[str], new_item_ids: list[str]
) -> dict[str, Any]:
    """Change items of an order that has not shipped to other products.

    Args:
        order_number: The order's number, just as the caller said or spelled it.
        item_ids: The ids of the items to take out, from list_orders.
        new_item_ids: The id of the replacement for each, from list_products.
    """
    order = pending_order(context.userdata, order_number)
    order.item_ids = exchanged(order, item_ids, new_item_ids)
    return {"message": "The order is changed.", "order": order.id, "item_ids": order.item_ids}


@function_tool
async def pay_order(context: RunContext[Account], order_number: str) -> str:
    """Pay what is due on an order, with the card on the caller's account.

    Args:
        order_number: The order's number, just as the caller said or spelled it.
    """
    order = pending_order(context.userdata, order_number)
    order.paid += (due := amount_due(order))
    return f"The payment of ${due} has gone through."
